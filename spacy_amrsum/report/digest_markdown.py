r"""A digest as Markdown.

>>> print(escaped("1. *Win* [now](https://a.example) <b>"))
1\. \*Win\* \[now\](https\://a.example) \<b\>
"""

import re
from collections.abc import Iterator
from urllib.parse import quote

from spacy_amrsum.report.outline import Cited, Outline, Reference, closing, one_line, overview
from spacy_amrsum.report.safety import is_web_address
from spacy_amrsum.report.stories import Briefing

_ENTITY = r"&(?=#?\w+;)"
# Only what some reader of Markdown acts on is escaped, since the file is also read as it is.
_MARKUP = re.compile(
    rf"""[\\`*_\[\]<>~$@] | {_ENTITY.replace("#", "[#]")}  # anywhere; $ opens a formula, and @ calls a user
    | :(?=//) | (?<=\bwww)\.                                # a bare address
    | ^[-+=|:\#] | \#$                                      # a list, a table or a heading""",
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)](?: |$))")


def escaped(line: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", line))


def markdown(briefing: Briefing) -> str:
    blocks = [f"# {escaped(one_line(briefing.title))}", escaped(overview(briefing))]
    for story in briefing.stories:
        blocks += filter(None, _story(Outline(story)))
    return "\n\n".join([*blocks, escaped(closing(briefing))]) + "\n"


def _story(outline: Outline) -> Iterator[str]:
    yield f"## {_cited(outline.headline)}"
    yield f"*{outline.facts}*"
    yield " ".join(map(_cited, outline.sentences))
    yield "\n".join(f"- **{label}:** {''.join(map(_cited, pieces))}" for label, pieces in outline.differences)
    yield "\n".join(
        f"{own.number}. {_link(escaped(own.name), own)}" + f" · {escaped(own.details)}" * bool(own.details)
        for own in outline.references
    )
    if further := outline.further_references:
        links = (_link(escaped(own.details or own.name) if own.url else escaped(own.name), own) for own in further)
        yield f"And {len(further):,} more: {'; '.join(links)}"


def _cited(own: Cited) -> str:
    markers = "".join(f"[{number}]" for number in own.numbers)
    doubts = f"*(not found in the sources: {escaped(', '.join(own.doubts))})*" * bool(own.doubts)
    return " ".join(filter(None, [escaped(own.text), markers, doubts]))


def _link(text: str, reference: Reference) -> str:
    if not is_web_address(reference.url):
        return text
    address = re.sub(_ENTITY, r"\\&", quote(reference.url, safe="%/:?#[]@!$&'*+,;=~"))
    return f"[{text}]({address})"
