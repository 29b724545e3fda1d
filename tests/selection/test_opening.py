from spacy_amrsum.edits.types import Rename
from spacy_amrsum.edits.wording import added
from spacy_amrsum.selection.candidates import Candidate
from spacy_amrsum.selection.clarity import Reading
from spacy_amrsum.selection.opening import openers


def candidate(sentence, opening, length=10, leans=False, needs=(), edits=()):
    return Candidate(sentence, edits, [added("word")] * length, Reading(0.0, leans, opening), needs)


def opening(*candidates):
    return openers(candidates, range(len(candidates)), 100)


def test_an_opener_tells_the_main_event_and_stands_alone():
    others = candidate(1, 0.05), candidate(2, 0.9, leans=True), candidate(3, 0.9, needs=[7])
    assert opening(candidate(0, 0.8), *others, candidate(4, 0.79)) == [0, 4]
    assert opening(candidate(0, 0.0)) == []


def test_of_its_variants_those_open_that_are_dated_and_not_too_long():
    dated = (Rename(0, 1, 0, ("May", "2"), (("month", "5"), ("day", "2"))),)
    assert opening(candidate(0, 0.9), candidate(0, 0.9, edits=dated)) == [1]
    assert opening(candidate(0, 0.9, length=90), candidate(0, 0.9)) == [1]
    assert opening(candidate(0, 0.9, length=90)) == [0]
