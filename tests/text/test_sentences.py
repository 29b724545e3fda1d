import textwrap
import unicodedata

import pytest

from spacy_amrsum import join_sources
from spacy_amrsum.text.plain import sentences_of, words_of
from spacy_amrsum.text.topic import Topic


def split(nlp, text):
    return [sentence.words.text for sentence in sentences_of(nlp, text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Marsh met Lt. Gov. Oduya on Jan. 5.", "They talked."],
        ["J. R. Alder joined Voltane Corp. in May.", "He left."],
        ["The U.S. Navy sailed at 5 p.m. Monday.", "It returned."],
        ["She moved to the U.S.", "The house was sold."],
        ['"It broke. We ran," Kell said.', "Nobody was hurt."],
        ['He said, "We ran."', "Then it rained."],
        ['"Why now?" Kell asked.', "Nobody knew."],
        ["It cost $3.5 million.", "2026 was worse!", "Why?"],
        ["The team is No. 1 in the league.", "Fans cheered."],
        ["these boots are great.", "they keep water out."],
    ],
)
def test_sentence_boundaries(blank, sentences):
    assert split(blank, " ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "first", ["The river rose.", "It rose in 2026.", "It rose!", "It rose (again).", 'He said "run."']
)
@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_missing_space_and_a_sentence_a_line(blank, first, gap):
    topic = Topic.of(join_sources(blank, first + gap + "The town flooded."))
    assert [sentence.words.text for sentence in topic.sentences] == [first, "The town flooded."]


@pytest.mark.parametrize(
    "opening",
    [
        "DUNMERE (AP) _ ",
        "PORT ANSEL, Skerry -- ",
        "DUNMERE, March 2 (Reuters) - ",
        "(CNN) ",
        "Dec 17 (Reuters) - ",
        "NEW DUNMERE — ",
        "By Tomas Reed\n",
        "By Tomas Reed and Ann Kell, Harbor Wire\n\n",
        "- ",
        "DUNMERE, Ill. --",
        "EDITOR'S NOTE: An old story.\n",
        "DUNMERE >> ",
        "DUNMERE (Westmark), March 5 (Harbor Wire) -- ",
        "A: ",
        "2/18 ",
    ],
)
def test_datelines_and_bylines_stay_out(blank, opening):
    assert split(blank, opening + "The river rose.") == ["The river rose."]


@pytest.mark.parametrize(
    "text", ["NASA — the space agency — said no.", "By Monday, the river rose.", "Sign makers sold cookies."]
)
def test_prose_that_looks_like_debris_stays(blank, text):
    assert split(blank, text) == [text]


@pytest.mark.parametrize(
    "debris",
    [
        "Subscribe to our newsletter.",
        "We use cookies to improve this site.",
        "Photo by Ann Kell",
        "___",
        "Ann Kell contributed to this report.",
        "Crews at work. (AP Photo/Ann Kell)"[15:],
        "© 2026 Harbor Wire",
    ],
)
def test_debris_is_no_candidate(blank, debris):
    assert split(blank, f"The river rose.\n{debris}") == ["The river rose."]


def test_wire_punctuation(blank):
    text = "``It is over ,'' said Kell _ the mayor _ on Monday ."
    assert words_of(blank, text).text == '"It is over," said Kell — the mayor — on Monday.'


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\n\n\n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace(" the ", "\u00a0the  "),
        lambda text: "\n\n".join(textwrap.fill(line, 60) for line in text.splitlines()),
        lambda text: "\r\n\r\n".join(textwrap.fill(line, 72).replace("\n", "\r\n") for line in text.splitlines()),
    ],
)
def test_text_as_people_save_it(blank, flood, save):
    text = flood[4]["text"].replace("Maria", "María")
    assert split(blank, save(text)) == split(blank, text)
