import pytest

from spacy_amrsum.text.scripts import count_words


@pytest.mark.parametrize(
    ("text", "count"), [("a b-c", 2), ("洪水淹没了1200所房屋。", 9), ("NASA は", 2), ("น้ำท่วมเมือง", 3)]
)
def test_what_a_word_is(text, count):
    assert count_words(text) == count
