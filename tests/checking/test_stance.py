import pytest

from spacy_amrsum.checking.stance import stance_of


@pytest.mark.parametrize(
    ("kind", "text", "inside", "outside"),
    [
        ("negation", "Kell refused to close the school, and she left.", "close school", "Kell left"),
        ("negation", "No one died in the flood.", "died", "flood"),
        ("negation", "Kell did not deny the delay.", "", "deny delay"),
        ("negation", "The water is unsafe.", "unsafe", "water"),
        ("hedge", "The levee may fail, but the bridge held.", "fail", "held bridge"),
        ("hedge", "Kell is accused of stealing money.", "stealing money", "Kell"),
        ("hedge", "The levee failed in May.", "", "failed May"),
    ],
)
def test_a_mark_reaches_its_own_verb_and_complements(parsed, kind, text, inside, outside):
    sentence = parsed(text)[0]
    found = {sentence.texts[word] for word in stance_of(sentence, kind).in_scope}
    assert found >= set(inside.split()) and found.isdisjoint(outside.split())
