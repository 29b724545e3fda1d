import pytest

from spacy_amrsum.amr.graph import to_one_line
from spacy_amrsum.selection.candidates import Chosen
from spacy_amrsum.selection.variants import EditedSentences
from spacy_amrsum.writing.realize import write


def test_two_people_with_one_name_are_not_fused(texts_of):
    prize = "John Smith won the Port Ansel teaching prize."
    assert texts_of(prize, "John Smith, a convicted murderer, escaped from prison.") == {prize}


WORDS = "Police/NNS/arrested/nsubj arrested/VBD/arrested/ROOT Kell/NNP/arrested/dobj/PERSON {} ."
GRAPH = '(a / arrest-01~1 :ARG0 (p / police~0) :ARG1 (k / person~2 :name "Kell"~2) {})'
ARRESTED = WORDS.format(""), GRAPH.format("")
IN_PORT_ANSEL = (
    WORDS.format("in/IN/arrested/prep Port/NNP/Ansel/compound/GPE Ansel/NNP/in/pobj/GPE"),
    GRAPH.format(':location (c / city~4,5 :name "Port Ansel"~4,5)'),
)


def variants(entities, **settings):
    candidates = EditedSentences(entities, **settings).candidates([0], lambda index: [1.0] * 9)
    return {candidate.text: candidate for candidate in candidates}


def test_an_event_takes_its_place_from_another_source(by_hand):
    entities = by_hand(ARRESTED, IN_PORT_ANSEL)
    (sentence,) = write(
        [Chosen(variants(entities)["Police arrested Kell in Port Ansel."], 1.0)], entities.topic, entities
    )
    assert ':location (c / city :name (n2 / name :op1 "Port" :op2 "Ansel"))' in to_one_line(sentence.graph)
    assert [(source, kept) for source, _, _, kept in sentence.citations] == [(0, [(0, 21)]), (1, [(21, 34)])]


@pytest.mark.parametrize(
    ("topic", "settings"), [({"days": [1, 2]}, {}), ({"sources": [0, 0]}, {}), ({}, {"fuse": False})]
)
def test_but_not_from_another_day_or_its_own_source_or_unasked(by_hand, topic, settings):
    assert list(variants(by_hand(ARRESTED, IN_PORT_ANSEL, **topic), **settings)) == ["Police arrested Kell."]
