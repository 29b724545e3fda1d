"""Captions and timed transcripts. A cue ends where the screen is full, so the cues are joined into running text.

>>> joined([Cue("Kell: We will not raise it unless"), Cue("Kell: the grant ends."), Cue("Tull: Good.")])
'Kell: We will not raise it unless the grant ends.\\n\\nTull: Good.'
"""

import html
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.reading import Reading, Record, article

_CLOCK = r"(?:\d{1,2}:)?\d{1,3}:\d\d(?:[.,]\d{1,3})?"
_TIMED_LINE = re.compile(rf"(?m)^[ \t]*[\[(]?({_CLOCK})(?: ?(?:-->|-|–) ?{_CLOCK})?[\])]?(?:[ \t]+(?:[-–] )?|$)")
_SPEAKER = re.compile(r"((?:[^\W\d_a-z][\w.'’-]*)(?:,? [^\Wa-z][\w.'’-]*){0,3}): +")
_NEW_SPEAKER = re.compile(r">>+ ?|[-–] ?(?=[^\W\d_a-z])")
_BRACKETS = r"(?:\[(?!(?i:inaudible|unintelligible|indistinct|crosstalk))[^\]\d]{1,30}\]|\([A-Z ]{3,30}\))"
_SOUND = re.compile(rf"^\s*{_BRACKETS}|{_BRACKETS}\s*$|[♪♫]+|\{{\\[^}}]*\}}")
"""[Music], (APPLAUSE), and SubRip's codes for a caption's place. A mark for words that were not heard must stay."""
_RUNS_ON = re.compile(r"(?:\.\.\.|…) (?:\.\.\.|…) ?|(?:\.\.\.|…) (?=[a-z])| (?:\.\.\.|…)(?=[a-z])")
_LATEST_START = 60
"""Seconds. A recording's clock starts near 0, where a live blog's lines have the time of day."""
_FEWEST_CUES = 3
_STARTS = "start", "starttime", "startms", "offset", "begin", "timestamp", "timestamps"
_ENDS = "end", "endtime", "endms", "duration", "dur"


class Cue(NamedTuple):
    text: str
    speaker: str | None = None


def read_captions(file: Reading) -> list[Record]:
    import webvtt

    lines = file.text.strip().splitlines() or [""]
    form = "vtt" if lines[0].startswith("WEBVTT") else "srt" if lines[0].strip().isdigit() else "sbv"
    with file.opened_as("captions"):
        # YouTube puts a line with one space inside a cue, which the library would take for the cue's end.
        kept = [
            line.strip()
            for line, above in zip(lines, ["", *lines], strict=False)
            if line.strip() or not line or "-->" not in above
        ]
        captions = webvtt.from_buffer(kept, format=form).captions
    if (lost := sum("-->" in line for line in lines) - len(captions)) > 0:
        file.notes.append(f"{file.name} has {lost} empty or damaged cues, which were not read")
    if not captions:
        raise AmrsumError(f"{file.name} holds no captions")
    return article(joined(Cue(line, own.voice) for own in captions for line in own.text.splitlines()))


def timed_lines(text: str) -> str | None:
    """The running text of a transcript whose lines open with the time, or None for any other text."""
    if not _TIMED_LINE.search(text[:500]):
        return None
    title, *parts = _TIMED_LINE.split(text)
    times, cues = [_seconds(clock) for clock in parts[::2]], parts[1::2]
    is_dense = sum(bool(line.strip()) for cue in cues for line in cue.splitlines()) <= 3 * len(cues)
    if len(times) < _FEWEST_CUES or not is_dense or times != sorted(times) or times[0] >= _LATEST_START:
        return None
    return f"{title.strip()}\n\n{joined(Cue(line) for cue in cues for line in cue.splitlines())}".strip()


def are_cues(rows: Sequence[dict[str, object]]) -> bool:
    """Whether records with folded keys are the timed parts of one recording, as Whisper and YouTube give them."""
    start = next((key for key in _STARTS if key in rows[0]), "")
    values = [row.get(start) for row in rows]
    # Hugging Face and whisper.cpp give both ends in one value.
    pairs = [[*own.values()] if isinstance(own, dict) else own for own in values if isinstance(own, list | dict)]
    times = [str(own) for own in ([pair[0] for pair in pairs if pair] or values)]
    # A transcriber may fail to time a cue here and there.
    seconds = [_seconds(time) for time in times if re.fullmatch(rf"{_CLOCK}|\d{{1,8}}(?:\.\d+)?", time)]
    if 2 * len(seconds) <= len(rows):
        return False
    is_timed = bool(pairs) or any(key in rows[0] for key in _ENDS) or seconds[0] < _LATEST_START
    return len(seconds) > 1 and is_timed and seconds == sorted(seconds) and seconds[0] < seconds[-1]


def _seconds(clock: str) -> float:
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(clock.replace(",", ".").split(":"))))


def joined(cues: Iterable[Cue]) -> str:
    """A paragraph for each turn, which opens with its speaker's name."""
    turns: list[list[str]] = [[]]
    speaker, previous = None, None
    for cue in cues:
        text = " ".join(_SOUND.sub(" ", html.unescape(cue.text)).split())
        # Rolling captions show each line again above the next.
        if not text or (text, cue.speaker) == previous:
            continue
        previous, name = (text, cue.speaker), cue.speaker
        if change := _NEW_SPEAKER.match(text):
            text = text[change.end() :]
        if not name and (label := _SPEAKER.match(text)):
            name, text = label[1], text[label.end() :]
        if change or (name and name != speaker):
            turns.append([f"{name}:"] if name else [])
            speaker = name
        # A line may end at the hyphen of "snow-capped".
        if turns[-1] and re.search(r"\w-\Z", turns[-1][-1]) and not text[:1].isupper():
            text = turns[-1].pop() + text
        turns[-1].append(text)
    return "\n\n".join(_RUNS_ON.sub(" ", " ".join(turn)) for turn in turns if turn)
