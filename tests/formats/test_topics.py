import json

import pytest

from spacy_amrsum import AmrsumError
from spacy_amrsum.formats.topics import count_topics, read_topics, to_line, with_plain_text

TOPICS = [{"id": "a", "sources": ["The café closed on Monday."]}, {"id": "b", "sources": [{"text": "It rained."}]}]


@pytest.fixture
def lines(tmp_path):
    def read(data):
        (path := tmp_path / "topics").write_bytes(data.encode() if isinstance(data, str) else data)
        found = list(read_topics(path))
        assert count_topics(path) == len(found)
        return found

    return read


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("as_array", [False, True])
def test_lines_and_arrays(lines, save, indent, as_array):
    values = [TOPICS] if as_array else TOPICS
    text = "\n".join(json.dumps(value, indent=indent, ensure_ascii=False) for value in values)
    assert [line.fields for line in lines(save(text))] == TOPICS


def test_faults_in_an_array(lines):
    assert lines(json.dumps([TOPICS[0], 7]))[1].error.endswith("topic 2: not a JSON object")
    with pytest.raises(AmrsumError, match="line 2: not JSON"):
        lines('[\n{"id": }]')


@pytest.mark.parametrize("depth", [101, 900, 100_000])
def test_deep_metadata_fails_only_its_topic(lines, depth):
    deep = '{"sources": [{"text": "Rain.", "meta": ' + "[" * depth + "]" * depth + "}]}"
    bad, good = lines(deep + "\n" + json.dumps(TOPICS[0]))
    assert (bad.fields, good.fields) == ({}, TOPICS[0]) and "line 1: nested too deeply" in bad.error


def test_a_damaged_line_fails_only_its_topic(lines):
    line = json.dumps(TOPICS[0], ensure_ascii=False).encode() + b"\n"
    good, bad = lines(line + line.replace(b"Monday", "“x”".encode() + b"\xe9 y"))
    assert good.fields == TOPICS[0] and "line 2: not UTF-8" in bad.error


def test_html_and_cuts_in_a_topic():
    sources, (note,) = with_plain_text(["<p>It rained.</p>", {"id": 1, "text": "It sank. No one… [+20 chars]"}, 7])
    assert sources == ["It rained.", {"id": 1, "text": "It sank."}, 7] and "article 2" in note


def test_one_date_shows_the_order_of_the_others():
    sources, _ = with_plain_text([{"text": "Rain.", "date": date} for date in ("02/03/2026", "13/03/2026")])
    assert sources[0]["date"] == "2026-03-02"


def test_control_codes_are_escaped():
    assert to_line({"id": "\x9b\x7f"}) == '{"id": "\\u009b\\u007f"}\n'
