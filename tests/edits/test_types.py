"""Each kind of edit changes the words and the graph alike, and survives being stored."""

import json

import pytest

from spacy_amrsum.amr.graph import to_one_line
from spacy_amrsum.edits.meaning import edited_graph
from spacy_amrsum.edits.types import Drop, Excerpt, Graft, Rename, edit_from_plain, edit_to_plain
from spacy_amrsum.edits.wording import Wording, text_of_pieces

RESIGNED = (
    """Mayor/NNP/Kell/compound Ann/NNP/Kell/compound/PERSON Kell/NNP/resigned/nsubj/PERSON resigned/VBD/resigned/ROOT
    on/IN/resigned/prep Tuesday/NNP/on/pobj/DATE .""",
    """(r / resign-01~3 :ARG0 (p / person~1,2 :name "Ann Kell"~1,2 :mod (m / mayor~0))
    :time (d / date-entity~5 :weekday (t / tuesday~5)))""",
)
LEFT = (
    "She/PRP/left/nsubj left/VBD/left/ROOT in/IN/left/prep tears/NNS/in/pobj .",
    "(l / leave-11~1 :ARG0 (s / she~0) :manner (t / tear~3))",
)
KELL = '(p / person :mod (m / mayor) :name (n / name :op1 "Ann" :op2 "Kell"))'
TUESDAY = ":time (d / date-entity :weekday (t / tuesday))"


@pytest.mark.parametrize(
    ("sentence", "edit", "text", "graph"),
    [
        (0, Drop(4, 6), "Mayor Ann Kell resigned.", f"(r / resign-01 :ARG0 {KELL})"),
        (
            0,
            Rename(0, 3, 2, (Excerpt(0, 2, 3),)),
            "Kell resigned on Tuesday.",
            f'(r / resign-01 :ARG0 (p / person :name (n / name :op1 "Kell")) {TUESDAY})',
        ),
        (
            0,
            Rename(4, 6, 5, ("on", "March", "3"), attributes=(("month", "3"), ("day", "3"))),
            "Mayor Ann Kell resigned on March 3.",
            f"(r / resign-01 :ARG0 {KELL} :time (d / date-entity :day 3 :month 3))",
        ),
        (
            0,
            Rename(5, 6, 5, ("Election", "Day")),
            "Mayor Ann Kell resigned on Election Day.",
            f'(r / resign-01 :ARG0 {KELL} :time (d / date-entity :name (n2 / name :op1 "Election" :op2 "Day")))',
        ),
        (
            1,
            Rename(0, 1, 0, (Excerpt(0, 0, 3),), evidence=(0,)),
            "Mayor Ann Kell left in tears.",
            f"(l / leave-11 :ARG0 {KELL} :manner (t / tear))",
        ),
        (
            1,
            Graft(4, 1, (Excerpt(0, 4, 6),), 0, 3),
            "She left in tears on Tuesday.",
            "(l / leave-11 :ARG0 (s / she) :manner (t / tear) :time (d / date-entity :weekday (t2 / tuesday)))",
        ),
    ],
)
def test_an_edit(by_hand, sentence, edit, text, graph):
    parsed = by_hand(RESIGNED, LEFT).parsed
    assert text_of_pieces(Wording(parsed)(sentence, [edit])) == text
    assert to_one_line(edited_graph(parsed, sentence, [edit])) == graph
    assert edit_from_plain(json.loads(json.dumps(edit_to_plain(edit)))) == edit
