import pytest


@pytest.mark.parametrize(
    ("sentence", "alone"),
    [
        ("But the river rose again.", "The river rose again."),
        ("Meanwhile, the river began to fall.", "The river began to fall."),
        ("In addition, the town closed two schools.", "The town closed two schools."),
        ("The town, however, closed two schools.", "The town closed two schools."),
        ("The town also closed two schools.", "The town closed two schools."),
        ("So far the town has closed two schools.", None),
        ("The flood not only closed the schools but also destroyed the bridge.", None),
        ('"But the town also closed two schools," Maria Kell said.', None),
    ],
)
def test_a_connective_goes_even_without_compress(texts_of, sentence, alone):
    assert texts_of(sentence, compress=False) == {alone or sentence}
