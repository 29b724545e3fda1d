"""E-mail: one message, or a mailbox. A message is a source, with its subject for a title."""

import codecs
import re
import tempfile
from contextlib import closing
from email import message_from_bytes, policy
from email.message import EmailMessage
from mailbox import mbox
from pathlib import Path

from spacy_amrsum.errors import AmrsumError
from spacy_amrsum.formats.decoding import decode
from spacy_amrsum.formats.prose import paragraphs_of, parse_html, tidy
from spacy_amrsum.formats.reading import Reading, Record, article, listing

_BYTE_ORDER_MARKS = codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
_REPLY = re.compile(r"(?i)\s*(?:\[[^]]*\]\s*)?(?:re|aw|sv):")
_QUOTED_HTML = (
    "//blockquote[@type='cite'] | //*[contains(@class, 'gmail_quote') or contains(@class, 'moz-cite-prefix')]"
)
_QUOTED_LINES = re.compile(r"(?m)^(?:On .{1,200}(?:\n.{0,200})?wrote:|>.*)$")
_EARLIER_MESSAGE = re.compile(r"(?m)^(?:-+ ?Original Message ?-+$|From: .+\s+Sent: )")
"""Outlook sets the message that is answered below this, with no quotation marks."""
_UNESCAPED_FROM = re.compile(rb"(?m)(?<=\n)From (?!.*\n[\w-]+:)")
"""Some programs do not escape a line of text that opens as a message does. No header follows such a line."""
_SIGNATURE = re.compile(r"(?m)^-- $")


def read_mail(file: Reading) -> list[Record]:
    # Each part names its own charset, unless an editor has saved the whole file again.
    data = (file.text.encode() if file.data.startswith(_BYTE_ORDER_MARKS) else file.data).lstrip()
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    records, attached = [], []
    with file.opened_as("e-mail"):
        for number, own in enumerate(_split(data) if data.startswith(b"From ") else [data], 1):
            message = message_from_bytes(own, policy=policy.default)
            if not any(name in message for name in ("From", "Subject", "Date", "Content-Type")):
                raise AmrsumError(f"{file.name} is not e-mail: message {number} has no headers")
            sent = getattr(message["Date"], "datetime", None)
            subject = str(message["Subject"] or "")
            text = _text_of(message, f"{file.name}, message {number}", file.encoding)
            records += article(text, title=subject, date=sent and sent.isoformat())
            attached += [part.get_filename() or "a message" for part in message.walk() if part.is_attachment()]
    if attached:
        file.notes.append(f"{file.name} has attachments, which were not read: {listing(attached)}")
    return records


def _split(data: bytes) -> list[bytes]:
    """The library reads a mailbox only from a path, which standard input lacks."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mbox")
        path.write_bytes(_UNESCAPED_FROM.sub(b">From ", data))
        with closing(mbox(path, create=False)) as box:
            return [re.sub(rb"(?m)^>(>*From )", rb"\1", box.get_bytes(key)) for key in box.iterkeys()]


def _text_of(message: EmailMessage, name: str, encoding: str | None) -> str:
    """The writer's own words. What a reply quotes would count twice, and with the later date."""
    # Only the HTML version shows what is struck out or raised.
    part = message.get_body(("html", "plain"))
    if part is None:
        return ""
    payload, charset = part.get_payload(decode=True), part.get_content_charset()
    assert isinstance(payload, bytes)
    # Mailers write their default on any text, and these three are easily told apart by the bytes.
    declared = charset if charset not in ("us-ascii", "iso-8859-1", "utf-8") and _is_codec(charset) else None
    text = decode(payload, name, encoding or declared, is_markup=True).replace("\r\n", "\n")
    is_reply = _REPLY.match(str(message["Subject"] or ""))
    if part.get_content_subtype() == "html":
        tree = parse_html(text, name)
        for quoted in tree.xpath(_QUOTED_HTML) if is_reply else ():
            quoted.drop_tree()
        text = "\n\n".join(paragraphs_of(tidy(tree)))
    else:
        text = _SIGNATURE.split(text)[0]
        if str(part.get_param("format", "")).lower() == "flowed":  # RFC 3676: a line that ends in a space goes on
            text = re.sub(r" \n>* ?(?=\S)", " " * (str(part.get_param("delsp", "")).lower() != "yes"), text)
    if is_reply:
        return _QUOTED_LINES.sub("", _EARLIER_MESSAGE.split(text)[0]).strip()
    return re.sub(r"(?m)^(?:> ?)+", "", text).strip()


def _is_codec(name: str | None) -> bool:
    try:
        return bool(name and codecs.lookup(name))
    except LookupError:
        return False
