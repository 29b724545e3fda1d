"""The parses and the matches are written by hand, and the judge accepts everything, so only the rules refuse."""

import pytest

from spacy_amrsum.amr.graph import to_one_line
from spacy_amrsum.edits.judge import LearnedJudge
from spacy_amrsum.facts.facts import Claim, Facts
from spacy_amrsum.facts.survey import Survey
from spacy_amrsum.salience.phrases import Phrases
from spacy_amrsum.selection.candidates import Chosen
from spacy_amrsum.selection.variants import EditedSentences
from spacy_amrsum.writing.realize import write


def hit(words="", graph=""):
    return (
        f"Floods/NNS/hit/nsubj hit/VBD/hit/ROOT farms/NNS/hit/dobj {words} .",
        f"(h / hit-01~1 :ARG0 (f / flood~0) :ARG1 (m / farm~2) {graph})",
    )


def on(day, preposition="on"):
    return hit(f"{preposition}/IN/hit/prep {day}/NNP/3/pobj/DATE", ":time (d / date-entity~4)")


PLACE = hit("in/IN/hit/prep Dunmere/NNP/in/pobj/GPE", ':location (c / city~4 :name "Dunmere"~4)')
TOLL = hit(
    ", killing/VBG/hit/advcl 80/CD/cows/nummod cows/NNS/killing/dobj",
    ":ARG0-of (k / kill-01~4 :ARG1 (c / cow~6 :quant 80~5))",
)
WEDNESDAY = "2026-03-04"


@pytest.fixture
def fused(by_hand):
    """The first sentence with each graft, as written. All the main verbs are one fact, with this `chance`."""

    def written(*sentences, chance=1.0, dates=None, fuse=True):
        entities = by_hand(*sentences, dates=dates or [WEDNESDAY] * len(sentences))
        survey, numbers = Survey(Phrases(entities.topic)), list(entities.parsed)
        claims = [Claim(n, own.root, tuple(range(own.size)), (), True) for n, own in entities.parsed.items()]
        facts = Facts(claims, [numbers], [(0, other, chance) for other in numbers[1:]], [1.0])
        variants = EditedSentences(entities, survey, LearnedJudge(threshold=0), facts, compress=False, fuse=fuse)
        _, *others = variants.candidates([0], lambda index: [1.0] * 20)
        return {own.text: write([Chosen(own, 1.0)], survey, entities)[0] for own in others}

    return written


@pytest.mark.parametrize(
    ("donor", "text", "in_graph", "taken"),
    [
        (on("Monday"), "On March 2, 2026, floods hit farms.", "date-entity :day 2 :month 3 :year 2026", []),
        (PLACE, "Floods hit farms in Dunmere.", ':location (c / city :name (n / name :op1 "Dunmere"))', [(17, 27)]),
        (TOLL, "Floods hit farms, killing 80 cows.", "(k / kill-01 :ARG1 (c / cow :quant 80))", [(18, 33)]),
    ],
)
def test_an_event_takes_its_date_place_or_toll_from_the_same_fact(fused, donor, text, in_graph, taken):
    sentence = fused(hit(), donor)[text]
    assert in_graph in to_one_line(sentence.graph)
    assert [(source, kept) for source, _, _, kept in sentence.citations[1:]] == [(1, taken)]
    assert not fused(hit(), donor, chance=0.5)
    assert not fused(hit(), donor, fuse=False)
    assert not fused(donor, donor)
    assert not fused(hit("never/RB/hit/neg"), donor)


def test_a_date_must_be_sure(fused):
    assert not fused(hit(), on("Monday"), on("Tuesday"))
    assert not fused(hit(), on("Monday", "since"))
    assert not fused(hit(), on("Monday"), dates=["2026-03-01", WEDNESDAY])
    assert not fused(hit(), on("Monday"), dates=["2026-09-01", WEDNESDAY])


def ann(verb, noun, role=None, title=None):
    """ "[title] Ann Kell[, a role,] verb the noun." """
    before = f"{title}/NNP/Kell/compound" if title else ""
    after = f", a/DT/{role}/det {role}/NN/Kell/appos ," if role else ""
    at, description = int(bool(title)), ":mod (d / role~0)" if title else ":mod (d / role~4)" if role else ""
    return (
        f"""{before} Ann/NNP/Kell/compound/PERSON Kell/NNP/{verb}/nsubj/PERSON {after} {verb}/VBD/{verb}/ROOT
        the/DT/{noun}/det {noun}/NN/{verb}/dobj .""",
        f'(v / {verb} :ARG0 (p / person~{at},{at + 1} :name "Ann Kell"~{at},{at + 1} {description}))',
    )


def test_a_person_is_described_from_the_same_story(fused):
    host = ann("won", "prize")
    assert set(fused(host, ann("took", "prize", role="teacher"))) == {"Ann Kell, a teacher, won the prize."}
    assert set(fused(host, ann("took", "prize", title="Mayor"))) == {"Mayor Ann Kell won the prize."}


def test_but_not_by_the_name_alone_nor_where_descriptions_conflict(fused):
    host = ann("won", "prize")
    assert not fused(host, ann("fled", "prison", role="murderer"))
    assert not fused(host, ann("took", "prize", role="teacher"), ann("took", "prize", role="murderer"))


def test_two_people_with_one_name_are_not_fused(texts_of, lenient):
    prize = "John Smith won the Port Ansel teaching prize."
    assert texts_of(prize, "John Smith, a convicted murderer, escaped from prison.", judge=lenient) == {prize}
