import sys
import unicodedata

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum import AmrsumError, join_sources, summarize
from spacy_amrsum.pipeline.build import blank
from spacy_amrsum.text.scripts import count_words

# In each language, the first sentence of each source tells the main event.
TEXTS = {
    "de": [
        ["Der Fluss Arle hat am 2. März die Stadt Dunmere überflutet.", "Der Deich stammt von 1931.", "Es war kalt."],
        ["Die Stadt Dunmere ist vom Fluss Arle überflutet worden.", "Dr. Kell öffnete z. B. zwei Schulen."],
    ],
    "es": [
        ["El río Arle inundó la ciudad de Dunmere el lunes.", "¿Quién tiene la culpa?", "El Sr. Pratt no habló."],
        ["La ciudad de Dunmere quedó inundada por el río Arle.", "Dos escuelas sirven de refugio."],
    ],
    "zh": [
        ["阿尔河周一决堤，洪水淹没了丹米尔镇。", "“我们没有准备。”镇长说。", "天气很冷。"],
        ["洪水淹没了丹米尔镇的1200所房屋。", "两所学校成为避难所。"],
    ],
    "ja": [
        ["アール川が氾濫し、ダンミア町が浸水した。", "町長は「準備がなかった。」と話した。", "夜は寒かった。"],
        ["ダンミア町では1200戸が浸水した。", "二つの学校が避難所になった。"],
    ],
    "vi": [
        ["Sông Arle vỡ đê, làm ngập thị trấn Dunmere ngày 2/3.", "TS. Nguyễn Văn An đến từ TP. Huế.", "Trời rất lạnh."],
        ["Nước sông Arle làm ngập 1.200 ngôi nhà ở thị trấn Dunmere.", "Hai trường học trở thành nơi trú ẩn."],
    ],
}


def sources(lang):
    return [("" if lang in ("zh", "ja") else " ").join(sentences) for sentences in TEXTS[lang]]


@pytest.mark.parametrize("lang", TEXTS)
def test_the_main_event_within_the_budget(lang):
    budget = 20 if lang in ("zh", "ja") else 13
    summary = summarize(sources(lang), budget, lang=lang)
    assert summary.method == "extractive" and count_words(summary.text) <= budget
    assert summary.sentences[0].text in [sentences[0] for sentences in TEXTS[lang]]
    assert all(s.text == sources(lang)[c.source][c.start : c.end] for s in summary.sentences for c in s.citations)


@pytest.mark.parametrize("lang", ["de", "es", "ja", "vi"])
def test_sentence_boundaries(lang):
    found = [sentence.text for sentence in summarize(sources(lang), ratio=1.0, lang=lang).sentences]
    assert found == [sentence for sentences in TEXTS[lang] for sentence in sentences]


def test_no_spaces_are_added_to_chinese():
    assert " " not in summarize(sources("zh"), 60, lang="zh").text


@pytest.mark.parametrize(("lang", "query", "wanted"), [("zh", "学校", "学校"), ("vi", "trường học", "trường học")])
def test_a_query_steers(lang, query, wanted):
    assert wanted in summarize(sources(lang), max_sentences=1, lang=lang, query=query).text


def test_a_long_japanese_source():
    assert summarize("".join(TEXTS["ja"][0]) * 500, 40, lang="ja").text.startswith("アール川")


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_vietnamese_is_the_same_in_any_form_and_with_any_tokenizer(form):
    texts = [unicodedata.normalize(form, text) for text in sources("vi")]
    nlp = spacy.blank("vi")
    nlp.add_pipe("amr_summarizer", config={"max_words": 25})
    for summary in (summarize(texts, 25, lang="vi"), nlp(join_sources(nlp, texts))._.summary):
        assert summary.text == summarize(sources("vi"), 25, lang="vi").text and "_" not in summary.text
        for sentence in summary.sentences:
            (citation,) = sentence.citations
            assert unicodedata.normalize("NFC", texts[citation.source][citation.start : citation.end]) == sentence.text


@given(st.sampled_from(["vi", "zh", "ja", "de"]), st.lists(st.text(max_size=60), max_size=3))
def test_any_text_in_any_language(lang, texts):
    summary = summarize(texts, 15, lang=lang)
    assert count_words(summary.text) <= 15
    assert all(texts[c.source][c.start : c.end] == c.text for s in summary.sentences for c in s.citations)


@pytest.mark.parametrize("lang", ["de", "es", "vi", "zh"])
def test_english_settings_on_another_language_say_so(lang):
    (note, *_) = summarize(sources(lang)).notes
    assert f"--lang {lang}" in note


def test_terse_english_is_still_english():
    assert not any(
        "--lang" in note for note in summarize("Flood hits Dunmere. Levee fails. Crews rescue families.").notes
    )


def test_amr_is_for_english():
    with pytest.raises(AmrsumError, match="for English"):
        summarize(sources("de"), lang="de", method="amr")


def test_a_missing_tokenizer_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "sudachipy", None)
    with pytest.raises(AmrsumError, match="sudachipy"):
        blank("ja")
