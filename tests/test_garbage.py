import gc

import pytest

from spacy_amrsum.garbage import NEW_OBJECTS, collecting_seldom


@pytest.fixture
def restored():
    before = gc.get_threshold()
    yield
    gc.set_threshold(*before)


@pytest.mark.parametrize(("own", "inside"), [(700, NEW_OBJECTS), (0, 0), (10**6, 10**6)])
def test_the_programs_setting_comes_back_after_an_error(restored, own, inside):
    gc.set_threshold(own, 7)
    with pytest.raises(KeyError), collecting_seldom():
        assert gc.get_threshold()[0] == inside
        raise KeyError
    assert gc.get_threshold()[:2] == (own, 7)


def test_it_comes_back_when_two_threads_blocks_overlap(restored):
    gc.set_threshold(700)
    one, other = collecting_seldom(), collecting_seldom()
    one.__enter__()
    other.__enter__()
    one.__exit__(None, None, None)
    other.__exit__(None, None, None)
    assert gc.get_threshold()[0] == 700
