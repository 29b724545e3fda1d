import json

import pytest

CUES = ["The café will not shut unless", "Kell & Tull leave. It opens", "in May."]


def each(template):
    return "".join(template.format(n=n, next=n + 1, text=text) for n, text in enumerate(CUES))


def timed(**keys):
    return [{"text": text, **{key: make(n) for key, make in keys.items()}} for n, text in enumerate(CUES)]


SRT = each("{next}\n00:00:0{n},000 --> 00:00:0{next},000\n<i>{text}</i>\n\n")
VTT = "WEBVTT\n\nNOTE Kell was arrested.\n\n" + each("cue-{n}\n00:0{n}.000 --> 00:0{next}.000 line:0\n{text}\n\n")
ROLLING = "WEBVTT\nKind: captions\n\n" + "".join(
    f"00:00:0{n}.000 --> 00:00:0{n + 1}.000\n{above}\n<00:00:0{n}.500><c>{text}</c>\n\n"
    for n, (above, text) in enumerate(zip([" ", *CUES], [*CUES, "[Music]"], strict=True))
)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.srt", SRT),
        ("a.txt", SRT),
        ("a.vtt", VTT.replace("&", "&amp;")),
        ("a", VTT),
        ("a.vtt", ROLLING),
        ("a.sbv", each("0:00:0{n}.000,0:00:0{next}.000\n{text}\n\n")),
        ("a.txt", each("0:0{n}\n{text}\n")),
        ("a.txt", each("[00:00:0{n}] {text}\n")),
        ("a.txt", each("[00:0{n}.000 --> 00:0{next}.000]  {text}\n")),
        ("a.json", json.dumps(timed(start=float, duration=lambda _: 1))),
        ("a.json", json.dumps({"segments": timed(id=int, start=float, end=lambda n: n + 1)})),
        ("a.json", json.dumps({"chunks": timed(timestamp=lambda n: [n, n + 1])})),
        ("a.json", json.dumps(timed(start=[0, None, 2].__getitem__)).replace("in May", "<i>in May</i>")),
        ("a.tsv", "start\tend\ttext\n" + each("{n}000\t{next}000\t{text}\n")),
    ],
    ids=lambda value: value[:12],
)
def test_cues_are_joined(read_all, save, name, text):
    (source,), notes, _ = read_all(name, save(text))
    assert (source["text"], notes) == (" ".join(CUES), [])


@pytest.mark.parametrize("label", ["<v {}>", "{}: ", ">> {}: "])
def test_a_turn_is_a_paragraph(read, label):
    cues = [label.format("Maria Kell") + "We stay until...", "...it falls.", label.format("Tull") + "We go."]
    text = "WEBVTT\n\n" + "".join(f"00:0{n}.000 --> 00:0{n + 1}.000\n{cue}\n\n" for n, cue in enumerate(cues))
    assert read("a.vtt", text)[0]["text"] == "Maria Kell: We stay until it falls.\n\nTull: We go."


def test_sounds_go_and_gaps_stay(read):
    text = "0:01 [Music] We will [inaudible]\n0:02 leave the snow-\n0:03 capped hills. (APPLAUSE)\n"
    assert read("a.txt", text)[0]["text"] == "We will [inaudible] leave the snow-capped hills."


def test_a_damaged_cue_is_noted(read_all):
    assert "1 empty or damaged" in read_all("a.srt", SRT.replace("00:00:01,000 -->", "soon -->")).notes[0]


def test_a_live_blog_and_dated_posts_are_no_captions(read):
    blog = "10:05 The levee broke.\n10:20 Kell spoke.\n11:00 It was mended.\n"
    assert read("a.txt", blog)[0]["text"] == blog
    assert len(read("a.json", json.dumps(timed(timestamp=lambda n: 1772445600 + n)))) == 3
