import io
import json
import sys

import pytest

from spacy_amrsum import AmrsumError
from spacy_amrsum.formats import files
from spacy_amrsum.formats.decoding import STANDARD_INPUT, decode
from spacy_amrsum.formats.topics import read_topics

TEXTS = {
    "cp1250": "Rzeka wylała w poniedziałek wieczorem i zalała południową część miasta.",
    "cp1251": "Река вышла из берегов в понедельник вечером.",
    "cp1252": "It was 40° in the café on Monday, and ½ of the “guests” fled.",
    "cp1254": "Nehir pazartesi akşamı taştı ve şehrin güneyini sular altında bıraktı.",
    "shift_jis": "川が月曜日の夜に氾濫し、町の南部が浸水した。",
    "utf-16-le": "The café closed on Monday.",
}


@pytest.mark.parametrize("encoding", TEXTS)
def test_every_command_decodes_alike(read, tmp_path, encoding):
    text = TEXTS[encoding]
    assert read("a.txt", text.encode(encoding))[0]["text"] == text
    assert read("a.tsv", f"id\ttext\n1\t{text}".encode(encoding))[0]["text"] == text
    (tmp_path / "topics").write_bytes(json.dumps({"sources": [text]}, ensure_ascii=False).encode(encoding))
    assert next(read_topics(tmp_path / "topics")).fields == {"sources": [text]}


@pytest.mark.parametrize(("charset", "text"), [("iso-8859-2", "Wałęsa śpi."), ("iso-8859-15", "It cost €5.")])
def test_a_declared_charset(read, charset, text):
    page = f"<html><head><meta charset='{charset}'></head><body><p>{text}</p></body></html>"
    feed = f"<?xml version='1.0' encoding='{charset}'?><rss><channel><item><title>{text}</title></item></channel></rss>"
    assert read("a.html", page.encode(charset))[0]["text"] == read("a.rss", feed.encode(charset))[0]["text"] == text


def test_a_given_encoding(read):
    assert read("a.txt", "The café shut.".encode("mac-roman"), encoding="mac-roman")[0]["text"] == "The café shut."
    with pytest.raises(AmrsumError, match=r"a.txt, line 2: not UTF-8.*--encoding"):
        read("a.txt", "Rain.\nThe café shut.".encode("cp1252"), encoding="utf8")
    for name in ("klingon", "zip"):
        with pytest.raises(AmrsumError, match="no known encoding"):
            read("a.txt", "Rain.", encoding=name)


def test_one_stray_byte_does_not_garble_a_file():
    good = "The café “shut”.\n".encode() * 20
    with pytest.raises(AmrsumError, match="a, line 21: not UTF-8"):
        decode(good + b"caf\xe9 \n" + good, "a")


def test_what_is_far_into_a_file_counts():
    text = "It rained. " * 30_000 + "The café shut."
    assert decode(text.encode(), "a") == decode(text.encode("cp1252"), "a") == text


def test_terminal_colours_become_spaces():
    assert decode(b"\x1b[31mRain\x1b[0m fell.", "a") == "     Rain     fell."


def test_a_text_that_fits_no_topic_is_refused_unread(tmp_path, monkeypatch):
    with (tmp_path / "a.txt").open("wb") as file:
        file.write(b"It rained. " * 1000)
        file.truncate(400_000_000)
    with pytest.raises(AmrsumError, match=r"a.txt .*MAX_TEXT_BYTES"):
        files.read_file(tmp_path / "a.txt")
    monkeypatch.setattr(files, "MAX_TEXT_BYTES", 10_000)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"It rained. " * 1_000_000)))
    with pytest.raises(AmrsumError, match="MAX_TEXT_BYTES"):
        files.read_file(STANDARD_INPUT)
    assert sys.stdin.buffer.tell() < 2_000_000
