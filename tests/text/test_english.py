import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_amrsum.text.english import QuickEnglish

QUICK, USUAL = QuickEnglish(), spacy.blank("en")
PIECES = [*"cannot gonna dont Dr U.S. a.m km US 5 n't 's é www.a.org :) -- . , ( ) \" $ / -".split(), " ", " ", "\n"]
PIECES += "US$ °C + % … — © : ’s Mb".split()


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text("abIms", max_size=4), max_size=12).map("".join))
def test_the_tokens_are_those_of_spacys_english(text):
    quick, usual = ([(token.text_with_ws, token.norm_) for token in nlp(text)] for nlp in (QUICK, USUAL))
    assert quick == usual


@settings(derandomize=True, deadline=None)
@given(st.text(min_size=1, max_size=5) | st.sampled_from(PIECES))
def test_a_word_has_the_attributes_that_spacy_gives_it(word):
    quick, usual = ({name: get(word) for name, get in nlp.vocab.lex_attr_getters.items()} for nlp in (QUICK, USUAL))
    assert quick == usual


def test_a_saved_pipeline_opens_as_spacys_english(tmp_path):
    QUICK.to_disk(tmp_path)
    assert [token.text for token in spacy.load(tmp_path)("We cannot wait.")] == ["We", "can", "not", "wait", "."]
