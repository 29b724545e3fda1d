import pytest

from spacy_amrsum import join_sources
from spacy_amrsum.edits.wording import whole
from spacy_amrsum.selection.antecedents import unprepared
from spacy_amrsum.selection.candidates import Candidate
from spacy_amrsum.text.topic import Topic


@pytest.mark.parametrize(
    ("earlier", "noun", "introduces"),
    [
        ("Police came.", "policy", False),
        ("A contractor came.", "contrast", False),
        ("Two policies failed.", "policy", True),
        ("The town was flooded.", "flood", True),
        ("A hurricane came.", "storm", True),
    ],
)
def test_only_the_same_word_or_kind_of_thing_introduces_a_noun(blank, earlier, noun, introduces):
    topic = Topic.of(join_sources(blank, f"{earlier} The {noun} was bad."))
    first = Candidate(0, (), whole(0, topic.sentences[0]))
    second = Candidate(1, (), whole(1, topic.sentences[1]), needs=[(noun, False)])
    assert list(unprepared(topic, [first, second])) == ([] if introduces else [second])
