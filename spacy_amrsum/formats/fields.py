"""Records from JSON, a table or a data frame as sources: which field is the text, the title, the date and the URL."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.captions import Cue, are_cues, joined
from spacy_amrsum.formats.excerpts import note_cuts, plain, whole_sentences
from spacy_amrsum.formats.reading import Reading, Record, article
from spacy_amrsum.text.dates import day_comes_first, readings

NAMES = {
    "text": """text fulltext maintext body articlebody content contentencoded contenthtml contenttext postcontent
        article articletext rawtext story reviewtext review transcript""",
    "id": "id articleid docid",
    "title": "title headline posttitle",
    "date": """date published publishedat publisheddate publishdate datepublished datepublish publicationdate pubdate
        postdate""",
    "url": "url link permalink",
    "teaser": "description summary excerpt postexcerpt",
}
"""For each role, the usual names and those of NewsAPI, news-please, WordPress and JSON Feed, the likeliest first."""


@lru_cache(maxsize=10_000)
def _folded(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def named(keys: Sequence[str], role: str, chosen: str | None = None) -> str | None:
    return next(iter(_all_named(tuple(keys), role, chosen)), None)


@lru_cache(maxsize=1000)  # A file's rows mostly have the same keys.
def _all_named(keys: tuple[str, ...], role: str, chosen: str | None) -> list[str]:
    folded = {_folded(key): key for key in reversed(keys)}
    names = [_folded(chosen)] if chosen else NAMES[role].split()
    return [key for key in keys if key == chosen] or [folded[name] for name in names if name in folded]


def _text_key(file: Reading, rows: Sequence[Record]) -> str:
    """The field with the usual name, or else the only one that holds prose."""
    keys = list(dict.fromkeys(key for row in rows for key in row))
    if usual := named(keys, "text", file.text_field):
        return usual
    words = Counter({key: sum(len(row[key]) for row in rows if isinstance(row.get(key), str)) for key in keys})
    (longest, most), *others = [*words.most_common(2), ("", 0)]
    if not file.text_field and most > max(2 * others[0][1] if others else 0, 30 * len(rows)):
        return longest
    problem = f"has no field {file.text_field!r}" if file.text_field else "does not say which field is the text"
    remedy = "pass --text-field with" if file.is_file else "give the name 'text' to"
    raise AmrsumError(f"{file.name} {problem}: {remedy} one of {', '.join(map(repr, keys[:20]))}")


def sources_in(file: Reading, rows: Sequence[Record]) -> list[Record]:
    if not rows:
        raise AmrsumError(f"{file.name} holds no records")
    # WordPress wraps its text: {"title": {"rendered": "..."}}.
    rows = [
        {key: own.get("rendered", own) if isinstance(own, dict) else own for key, own in row.items()} for row in rows
    ]
    text_key = _text_key(file, rows)
    if transcript := _transcript(rows, text_key, file):
        return article(transcript)
    sources, cut = [], []
    for number, row in enumerate(rows, 1):
        keys = tuple(row)
        candidates = _all_named(keys, "text", text_key) + _all_named(keys, "text", file.text_field)
        own_text = next((key for key in candidates if row[key] is not None), next(iter(candidates), None))
        if own_text is None or not isinstance(row[own_text], str | None):
            raise AmrsumError(f"{file.name}, record {number}: its {text_key!r} must be a string")
        text, is_cut = whole_sentences(plain(row[own_text] or "", file.name))
        # NewsAPI gives 200 characters or none, so its description may be the only whole sentence.
        teaser = row.get(named(keys, "teaser") or "")
        if not text and isinstance(teaser, str) and not file.text_field and (is_cut or _folded(own_text) != "text"):
            text = whole_sentences(plain(teaser, file.name), is_teaser=True)[0]
        cut += [number] * is_cut
        others = {"source_text" if key == "text" else key: value for key, value in row.items() if key != own_text}
        sources.append(_with_roles(others, file) | {"text": text})
    note_cuts(file, cut)
    settle_dates(sources)
    return sources


def _transcript(rows: Sequence[Record], text_key: str, file: Reading) -> str | None:
    if any(named(list(rows[0]), role) for role in ("title", "date", "url")):
        return None
    folded = [{_folded(key): value for key, value in row.items()} for row in rows]
    if not are_cues(folded):
        return None
    texts = (plain(str(row.get(_folded(text_key)) or ""), file.name) for row in folded)
    return joined(Cue(text, _speaker(row.get("speaker"))) for text, row in zip(texts, folded, strict=True))


def _speaker(value: object) -> str | None:
    """Transcription services number their speakers, or give them letters."""
    return None if value in (None, "") else f"Speaker {value}" if len(str(value)) < 3 else str(value)


def _with_roles(source: Record, file: Reading) -> Record:
    for role in ("id", "title", "date", "url"):
        key = named(list(source), role)
        if key and _folded(key) == role:
            source[role] = source.pop(key)
        elif key and (role != "date" or readings(source[key])):  # "published" may well be true or false
            source[role] = source[key]
    if isinstance(source.get("title"), str):
        source["title"] = plain(source["title"], file.name)
    return source


def settle_dates(sources: Sequence[Record]) -> None:
    """02/03/2026 is the second of March in a file that also has 13/03/2026."""
    day_first = day_comes_first(source.get("date") for source in sources)
    for source in sources if day_first is not None else ():
        if (days := readings(source.get("date"))) and days[0] != days[1]:
            source["date"] = days[bool(day_first)].isoformat()
