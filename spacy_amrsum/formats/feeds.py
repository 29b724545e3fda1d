"""RSS and Atom feeds, and WordPress's export, which is RSS too. No link in them is followed."""

import io
from datetime import UTC, datetime
from typing import Any

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.excerpts import from_html, note_cuts, plain, whole_sentences
from spacy_amrsum.formats.reading import Reading, Record, article, listing
from spacy_amrsum.text.dates import stamps


def read_feed(file: Reading) -> list[Record]:
    import feedparser

    with file.opened_as("a feed"):
        feed = feedparser.parse(
            io.BytesIO(file.markup.lstrip().encode()),  # Given a string, feedparser would take it for a URL or a path.
            response_headers={"content-type": "application/xml; charset=utf-8"},
            sanitize_html=False,  # which would remove the styles that hide text, and leave the text
            resolve_relative_uris=False,
        )
    entries = [entry for entry in feed.entries if _is_published(entry)]
    if not entries:
        raise AmrsumError(f"{file.name} holds no RSS or Atom entries")
    # A download that stopped early ends inside an entry, and perhaps inside a sentence.
    is_broken_off = feed.bozo and not file.markup.rstrip().lower().endswith(("</rss>", "feed>", "rdf>", "-->"))
    if is_broken_off:
        file.notes.append(f"{file.name} ends before its feed does: its last entries are missing")
    records, cut, undated = [], [], []
    for number, entry in enumerate(entries, 1):
        title = " ".join(_text_of(entry.get("title_detail"), file).split())
        details = [*entry.get("content", ()), entry.get("summary_detail")]
        versions = [whole_sentences(_text_of(detail, file), is_teaser=True) for detail in details]
        text = max((text for text, _ in versions), key=len)
        if any(is_cut for own, is_cut in versions if own == text):
            cut.append(number)
        # Asked for a missing "updated", feedparser's own lookup would warn and give "published".
        key = "published" if "published" in entry else "updated"
        date = _date(dict.get(entry, key), dict.get(entry, f"{key}_parsed"))
        if dict.get(entry, key) and not date:
            undated.append(number)
        # Some feeds hold nothing but headlines.
        records += article(text or title, id=entry.get("id"), title=title, date=date, url=_url(entry))
    note_cuts(file, cut)
    if undated:
        file.notes.append(f"{file.name}: the date of article {listing(undated)} cannot be read, and was left out")
    return records


def _is_published(entry: Any) -> bool:
    """WordPress exports its drafts, menus and pictures too."""
    return entry.get("wp_post_type", "post") in ("post", "page") and entry.get("wp_status", "publish") == "publish"


def _text_of(detail: Any, file: Reading) -> str:
    if not detail:
        return ""
    return from_html(detail.value, file.name) if "html" in detail.type else plain(detail.value, file.name).strip()


def _url(entry: Any) -> str | None:
    """feedparser gives an entry's id where it has no link, though an id is often no address."""
    link: str = entry.get("link", "")
    return link if link != entry.get("id") or link.startswith(("http://", "https://")) else None


def _date(written: str | None, in_utc: Any) -> str | None:
    """Our own reading keeps the time zone, which tells on what day an article's "yesterday" was."""
    found = stamps(written) if written else None
    if found and found[0] == found[1] and found[0].fields >= {"year", "month", "day"}:
        return (found[0].moment if "hour" in found[0].fields else found[0].moment.date()).isoformat()
    return datetime(*in_utc[:6], tzinfo=UTC).isoformat() if in_utc and not found else None  # type: ignore[misc]
