import textwrap
import unicodedata

import pytest

from spacy_amrsum import join_sources, summarize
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
        ["Okonde et al. [2016] found salt.", "Marn et al. (2011) did not.", "So say Tull et al.", "The wells differ."],
        ["The tenant sued under Averne Code Ann. § 12-4-7.", "Art. IV of the charter applies."],
        ["The court relied on Marn v. Tull, 212 F. Supp. 2d 118 (9th Cir. 1999), and Fed. R. Civ. P. 12.", "It erred."],
        ["Kell cites Cal. Civ. Code § 1950 and Mass. Gen. Laws ch. 93.", "Tull cites U.S. Const. art. I, § 8."],
        ["Sec. 4 and Tab. 2 are on pp. 10 and 11.", "Deputy Dist. Atty. Ann Kell read them."],
        ["The crew flew to Rome.", "12 of them stayed."],
        ["He wore it to the prom.", '"I liked it," he said.'],
        ["The plant is the largest in the U.S.", "Hundreds work there."],
        ["The family moved to the U.S.", "Ilka Brandvold said that she would stay."],
        ["Kell said that members of the U.S. Senate agreed.", "She said J.R. Brandvold was wrong."],
        ["Mail was late, as the U.S. Postal Service had warned.", "Asked why, the U.S. Olympian said little."],
        ["Three heaters exploded in the U.S.", "Maria Kell, the chief executive, apologized."],
        ["Rain fell in the U.S. Midwest on Monday.", "The U.S. Senate met with George H.W. Bush."],
        ["The fire started at about 7 p.m.", "Police said that nobody was hurt."],
        ["The vote is at 7 p.m. Eastern time.", "At 9 p.m. Mayor Kell will speak."],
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
    "sentences",
    [
        ["The vote is at 7 p.m.", "Mayor Kell expects to win."],
        ["She moved to the U.S.", "The house was sold."],
        ["She joined the FBI.", "It was her first job."],
        ["The vote is at 7 p.m.Monday in the hall."],
        ["The site runs on ASP.Net servers."],
    ],
)
def test_a_missing_space_after_an_abbreviation(blank, sentences):
    assert split(blank, "".join(sentences)) == sentences


def test_another_languages_short_words_are_no_abbreviations(blank):
    sentences = ["Der Fluss stieg in der Nacht bis ans Tor.", "Viele Familien verließen ihre Häuser."]
    assert split(blank, " ".join(sentences)) == sentences


@pytest.mark.parametrize("mark", ["[4]", "[2][13]", "[4, 5]", "[4–6]", " [4]", "[a]", "[citation needed]", "¹²"])
@pytest.mark.parametrize(
    "first", ["It lies in the hills.", "It filled in 1924.", 'It is "a gem."', "It is old (very)."]
)
def test_footnote_marks_are_left_out(blank, first, mark):
    topic = Topic.of(join_sources(blank, f"{first}{mark} The dam is high.{mark}"))
    assert [sentence.words.text for sentence in topic.sentences] == [first, "The dam is high."]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("The dam[3] rose to 11[2] metres,[4] Kell's[5] note says.", ["The dam rose to 11 metres, Kell's note says."]),
        ("It lies in the U.S.[1]The dam is high.", ["It lies in the U.S.", "The dam is high."]),
        ('As in [4], x[1] is 5 m², and "[t]he dam stand[s] firm" [sic] [2016].', None),
    ],
)
def test_only_footnote_marks_are_left_out(blank, text, sentences):
    assert split(blank, text) == (sentences or [text])


def test_a_citation_keeps_its_offsets_among_footnote_marks():
    text = "The lake lies in the hills.[1] The dam[2] supplies three towns.[3][4] Anglers fish there."
    summary = summarize(text, ratio=1.0)
    assert summary.text == "The lake lies in the hills. The dam supplies three towns. Anglers fish there."
    assert summary.sentences[1].citations[0].text == "The dam[2] supplies three towns."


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
