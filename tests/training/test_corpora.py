import pytest

from spacy_amrsum import AmrsumError
from spacy_amrsum.formats.topics import read_corpus
from spacy_amrsum.training.__main__ import check, convert
from spacy_amrsum.training.amr_corpus import read_trees


def test_faulty_corpora_name_the_line(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"sources": ["It rained."], "references": ["Rain."]}\n{"sources": []}')
    with pytest.raises(AmrsumError, match="line 2: 'references'"):
        read_corpus(tmp_path / "a.jsonl")
    (tmp_path / "a.amr").write_text("# ::snt It rained.\n(r / rain-01 :time / )")
    with pytest.raises(AmrsumError, match="line 2: not PENMAN"):
        list(read_trees(tmp_path / "a.amr"))


def test_a_bad_source_is_refused_before_training(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"sources": [{"text": "It rained.", "date": "soon"}], "references": ["Rain."]}')
    with pytest.raises(AmrsumError, match=r"line 1: .* unclear date"):
        check([tmp_path / "a.jsonl"])


def test_duc_and_tac_folders_are_converted(tmp_path):
    files = {
        "docs/d30099t/HWR20260302.0001": "<DOC><DOCNO>HWR20260302.0001</DOCNO><TEXT>It rained.</TEXT></DOC>",
        "docs/D1099A/D1099A-B/one": "It snowed.",
        "models/D30099.M.100.T.A": "Rain.",
        "models/D30099.P.10.T.A.HWR20260302.0001": "A headline",
        "models/D1099-A.M.100.A.C": "Sun.",
        "models/D1099-B.M.100.A.C": "Snow.",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    convert(tmp_path / "docs", tmp_path / "out.jsonl", str(tmp_path / "models"))
    topics = read_corpus(tmp_path / "out.jsonl")
    found = [(t.id, t.fields["sources"][0]["text"], t.fields["references"]) for t in topics]
    assert found == [("D1099A-B", "It snowed.", ["Snow."]), ("d30099t", "It rained.", ["Rain."])]
