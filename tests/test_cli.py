import io
import json
import sys

import penman
import pytest

from spacy_amrsum import cli, summarize
from spacy_amrsum.formats.topics import read_topics

TEXT = "The café in São Arle flooded on Monday. “It’s ruined,” said the owner, Zoë Kell.\nCrews pumped out the café."


@pytest.fixture
def amrsum(monkeypatch, capsys):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["amrsum", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_summarize_a_folder(amrsum, root):
    files = sorted((root / "assets/flood").iterdir())
    summary = summarize([file.read_text("utf-8") for file in files], 60)
    assert amrsum("summarize", root / "assets/flood", "--words", 60) == (0, summary.text + "\n", "")
    row = json.loads(amrsum("summarize", *files, "--words", 60, "--format", "json")[1])
    assert row["summary"] == summary.text and row["sentences"][0]["citations"][0]["source"].endswith(".txt")
    cited = amrsum("summarize", *files, "--words", 60, "--cite")[1]
    assert cited.startswith(f"{summary.sentences[0].text} [1]")
    assert f"\n[1] {files[summary.sentences[0].citations[0].source]}" in cited


def test_support_is_in_json_and_in_the_citations(amrsum, tmp_path):
    wire = "The Arle River flooded 300 homes in Dunmere. Crews opened two schools as shelters for the town."
    other = "The swollen Arle River flooded 300 homes in Dunmere, officials said. Insurers expect heavy claims."
    for name, text in {"a.txt": wire, "b.txt": wire, "c.txt": other}.items():
        (tmp_path / name).write_text(text)
    support = json.loads(amrsum("summarize", tmp_path, "--format", "json")[1])["sentences"][0]["support"]
    assert len(support) == 2 and str(tmp_path / "c.txt") in support
    assert f"\nSentence 1 is supported by {', '.join(support)}\n" in amrsum("summarize", tmp_path, "--cite")[1]


def test_fewer_sentences_than_asked_for_are_noted(amrsum):
    code, out, note = amrsum("summarize", "-", "--sentences", 9, stdin=TEXT.encode())
    assert code == 0 and "café" in out and "of the 9 sentences" in note


@pytest.mark.parametrize("command", ["summarize", "group", "batch", "parse"])
def test_a_named_encoding(amrsum, tmp_path, command):
    text = "The café in Dunmere closed on Monday."
    content = json.dumps([{"sources": [text]}], ensure_ascii=False) if command == "batch" else text
    (tmp_path / "a").write_bytes(content.encode("mac-roman"))
    assert text in amrsum(command, tmp_path / "a", "--encoding", "mac-roman")[1]


def test_cite_reads_the_summary_in_the_named_encoding_too(amrsum, tmp_path):
    for name in "ab":
        (tmp_path / name).write_bytes("The café in Dunmere closed.".encode("mac-roman"))
    assert "The café" in amrsum("cite", tmp_path / "a", tmp_path / "b", "--encoding", "mac-roman")[1]


def test_batch_reads_html_and_cuts_as_summarize_does(amrsum, tmp_path):
    (tmp_path / "a").write_text(json.dumps({"sources": ["<p>The ferry sank on Monday. Nobody was… [+90 chars]</p>"]}))
    row = json.loads(amrsum("batch", tmp_path / "a")[1])
    assert row["summary"] == "The ferry sank on Monday." and "only the start" in row["notes"][0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_standard_input(amrsum, encoding):
    assert amrsum("summarize", "-", stdin=TEXT.encode(encoding))[1] == summarize(TEXT).text + "\n"


def test_hidden_files_are_ignored_and_inputs_are_safe(amrsum, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT, "utf-8")
    (tmp_path / ".DS_Store").write_bytes(b"\0\1\2")
    assert amrsum("summarize", tmp_path)[0] == 0
    assert "is an input" in amrsum("summarize", tmp_path, "-o", tmp_path / "a.txt")[0]
    assert (tmp_path / "a.txt").read_text("utf-8") == TEXT


def test_a_failure_leaves_the_old_output(amrsum, tmp_path):
    (tmp_path / "out.txt").write_text("old")
    assert amrsum("summarize", tmp_path / "missing.txt", "-o", tmp_path / "out.txt")[0]
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.txt", "old")]


def test_empty_text(amrsum):
    assert amrsum("summarize", "-") == (0, "", "amrsum: the sources hold no sentences\n")


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["summarize", "missing.txt"], b"", "missing.txt: No such file"),
        (["batch", "missing.jsonl"], b"", "missing.jsonl: No such file"),
        (["summarize", "-", "--words", 0], b"", "at least 1"),
        (["summarize", "-", "--words", 9, "--ratio", 0.5], b"", "one budget"),
        (["summarize", "-", "--lang", "klingon"], b"", "'klingon'"),
        (["summarize", "-", "--amrlib-parser", "nowhere"], b"", "amrlib-models"),
        (["summarize", "-", "--encoder", "folder"], b"", "for the method ranker"),
        (["summarize", "-", "--pipeline", "nowhere"], b"", "nowhere is neither"),
        (["summarize", "-"], b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "not plain text"),
    ],
)
def test_bad_input_is_one_line(amrsum, arguments, stdin, message):
    code, out, _ = amrsum(*arguments, stdin=stdin)
    assert message in code and "\n" not in code and not out


def test_batch_goes_on_after_bad_topics(amrsum, topics, tmp_path):
    lines = [json.dumps(topics[1]), "{broken", "", '{"id": "x", "sources": [7]}', '{"id": "y"}', json.dumps(topics[0])]
    (tmp_path / "in.jsonl").write_text("\r\n".join(lines), "utf-8-sig")
    code, out, progress = amrsum("batch", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text("utf-8").splitlines()]
    assert [(row["id"], "error" in row) for row in rows] == [
        ("recall", False),
        (2, True),
        ("x", True),
        ("y", True),
        ("flood", False),
    ]
    assert rows[-1] == {"id": "flood", **summarize(topics[0]["sources"]).to_dict()}
    assert "3 of 5 topics failed" in code and "line 2" in code and "5/5" in progress and not out


def test_a_feed_is_grouped_for_batch(amrsum, topics, tmp_path):
    articles = [source | {"id": "same", "desk": 3} for topic in topics for source in topic["sources"]]
    del articles[0]["id"]
    (tmp_path / "feed.jsonl").write_text("\n".join(map(json.dumps, articles)))
    code, _, message = amrsum("group", tmp_path / "feed.jsonl", "-o", tmp_path / "topics.jsonl")
    found = [line.fields["sources"] for line in read_topics(tmp_path / "topics.jsonl")]
    assert code == 0 and "in 3 topics" in message and [source for own in found for source in own] == articles


def test_a_sources_private_fields_are_written_only_if_asked_for(amrsum, tmp_path):
    public = {"title": "Flood", "date": "2026-03-02", "url": "https://news.example/a"}
    source = {"id": "a", "text": TEXT, "contact": "zoe@news.example", "desk": "Metro desk", **public}
    (tmp_path / "a.json").write_text(json.dumps([source]))
    (tmp_path / "topics.jsonl").write_text(json.dumps({"sources": [source]}))
    for command in (["summarize", tmp_path / "a.json", "--format", "json"], ["batch", tmp_path / "topics.jsonl"]):
        out = amrsum(*command, "--keep-field", "desk")[1]
        citation = json.loads(out)["sentences"][0]["citations"][0]
        assert citation.items() >= (public | {"source": "a", "desk": "Metro desk"}).items() and "zoe@" not in out
    for options in (["--format", "json"], ["--format", "html"], ["--cite"]):
        out = amrsum("summarize", tmp_path / "a.json", *options)[1]
        assert public["url"] in out and "zoe@" not in out and "Metro" not in out
    assert summarize([source]).sentences[0].citations[0].meta["contact"] == "zoe@news.example"


@pytest.mark.parametrize("code", ["\x1b]0;title\x07", "\x9b2J", "\x08\x7f"])
def test_terminal_codes_are_not_printed(amrsum, tmp_path, code):
    source = {"id": f"a{code}", "title": f"Flood{code}", "text": TEXT.replace("Monday", f"Monday{code}")}
    (tmp_path / "a.json").write_text(json.dumps([source]))
    as_json = amrsum("summarize", tmp_path / "a.json", "--format", "json")
    assert json.loads(as_json[1])["sentences"][0]["citations"][0]["title"] == source["title"]
    cited, missing = amrsum("summarize", tmp_path / "a.json", "--cite"), amrsum("summarize", tmp_path / f"b{code}.txt")
    assert "Flood" in cited[1] and "No such file" in missing[0]
    assert "".join(map(str, [*cited, *missing])).replace("\n", "").isprintable()


def test_html(amrsum, root):
    assert amrsum("summarize", root / "assets/flood", "--format", "html")[1].startswith("<!doctype html>")


def test_evaluate(amrsum, root, tmp_path):
    corpus, output = root / "assets/topics.jsonl", tmp_path / "out.jsonl"
    amrsum("batch", corpus, "-o", output)
    scores = json.loads(amrsum("evaluate", corpus)[1])
    assert scores == json.loads(amrsum("evaluate", corpus, "--summaries", output)[1])
    assert 100 > scores["rouge-1"] > scores["rouge-2"] > 15
    output.write_text("")
    assert "no summary for the topic 'flood'" in amrsum("evaluate", corpus, "--summaries", output)[0]


def test_a_saved_pipeline(amrsum, nlp, blank, tmp_path):
    for name, pipeline in {"ours": nlp, "theirs": blank}.items():
        pipeline.to_disk(tmp_path / name)
        assert (
            amrsum("summarize", "-", "--pipeline", tmp_path / name, stdin=TEXT.encode())[1]
            == summarize(TEXT).text + "\n"
        )


def test_parse_matches_the_annotator(amrsum, parser):
    lines = ["The boy wants to go.", "Maria Kell did not open the schools."]
    out = amrsum("parse", "-", stdin="\n\n".join(lines).encode())[1]
    assert penman.loads(out) == [parser(line)[:]._.amr for line in lines]
    assert "want-01~e.2" in amrsum("parse", "-", "--alignments", stdin=lines[0].encode())[1]


def test_parse_keeps_each_line_as_it_was_given(amrsum):
    lines = ["``It is over ,'' said Kell _ the  mayor .", "The lake is deep.[4]"]
    for options in ([], ["--alignments"]):
        _, out, messages = amrsum("parse", "-", *options, stdin="\n".join(lines).encode())
        assert [graph.metadata["snt"] for graph in penman.loads(out)] == lines and not messages


def test_parse_warns_of_another_language(amrsum):
    _, out, warning = amrsum("parse", "-", stdin="Der Fluss überflutete am Montag die ganze Altstadt.".encode())
    assert "reads English" in warning and "'de'" in warning and len(penman.loads(out)) == 1


def test_seen_sources_in_each_command(amrsum, root, tmp_path):
    files = sorted((root / "assets/flood").iterdir())
    texts = [file.read_text("utf-8") for file in files]
    update = summarize(texts[2:], seen=texts[:2]).text
    assert update != summarize(texts[2:]).text
    assert amrsum("summarize", *files[2:], "--seen", files[0], "--seen", files[1])[1] == update + "\n"
    code, out, err = amrsum("summarize", *files, "--seen", root / "assets/flood")
    assert (code, out) == (0, "") and "nothing is new" in err
    topics = [{"sources": texts[2:], "seen": texts[:2]}, {"sources": texts[2:3]}]
    (tmp_path / "topics.jsonl").write_text("\n".join(map(json.dumps, topics)))
    rows = amrsum("batch", tmp_path / "topics.jsonl", "--seen", files[2])[1].splitlines()
    assert [json.loads(row)["summary"] for row in rows] == [update, ""]


def test_a_seen_file_is_never_overwritten(amrsum, root, tmp_path):
    (tmp_path / "seen.txt").write_text(TEXT)
    for command in (["summarize", root / "assets/flood"], ["batch", root / "assets/topics.jsonl", "--overwrite"]):
        assert "is an input" in amrsum(*command, "--seen", tmp_path / "seen.txt", "-o", tmp_path / "seen.txt")[0]
    assert (tmp_path / "seen.txt").read_text() == TEXT
