from hypothesis import given
from hypothesis import strategies as st

from spacy_amrsum import join_sources
from spacy_amrsum.pipeline.functions import source_windows
from spacy_amrsum.ranker.windows import windows
from spacy_amrsum.text.topic import Topic


@given(st.lists(st.text(st.sampled_from(list("ab. \nC")), max_size=150), max_size=4), st.integers(12, 60))
def test_windows_hold_every_word_once_and_never_cross_sources(blank, sources, size):
    doc = join_sources(blank, sources)
    topic = Topic.of(doc)
    found = list(windows(topic, range(len(topic.sentences)), size))
    assert all(len({topic.sentences[index].source for index, _, _ in window}) == 1 for window in found)
    words = [(index, word) for window in found for index, start, end in window for word in range(start, end)]
    assert words == [(index, word) for index, own in enumerate(topic.sentences) for word in range(len(own.words))]
    (spans,) = source_windows(size)([doc])
    assert [token.i for span in spans for token in span] == list(range(len(doc)))
    assert not any(span.start < source.start < span.end for span in spans for source in doc.spans["sources"])
