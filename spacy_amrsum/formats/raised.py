"""Raised and lowered text. Set on the line, it would join its neighbour: 11 with the footnote mark 2 would be 112.

>>> "10" + superscript("6", "leaked 10"), "rose." + superscript("2", "the toll rose.")
('10⁶', 'rose.')
"""

import re

_RAISED = dict(
    zip("0123456789+-−–=()abcdefghijklmnoprstuvwxyz,. ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ˒· ", strict=True)
)
_LOWERED = dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))
_ALWAYS_A_MARK = re.compile(r"(?:\[[^]]*\][,\s]*)+|[*†‡§¶#]+")
_MARK = re.compile(r"\(?(?:\d{1,3}(?:\s*[,–-]\s*\d{1,3})*|[a-z]|[ivx]+)\)?,?")
_ENDS_IN_PROSE = re.compile(r"""(?:[.,;:!?%”’"']|[^\W\d_]{4}\)?)\Z""")
"""Punctuation, or a word too long to be a unit or a variable, such as "km" or "x"."""
_ENDS_IN_MEASURE = re.compile(r"\d ?(?:\w*met(?:er|re)s?|miles?|inch(?:es)?|feet|yards?)\Z")
_ORDINAL_ENDINGS = frozenset("st nd rd th er re ème".split())
CONTEXT = 30
"""The most characters before raised text that are looked at."""


def superscript(text: str, before: str) -> str:
    """Nothing for a footnote mark. After a number a mark may be a power, so there it stays raised, as printed."""
    core, before = text.strip(), before[-CONTEXT:]
    is_power = core in ("2", "3") and _ENDS_IN_MEASURE.search(before)
    if _ALWAYS_A_MARK.fullmatch(core) or (_MARK.fullmatch(core) and _ENDS_IN_PROSE.search(before) and not is_power):
        return text[len(text.rstrip()) :]
    if core.lower() in _ORDINAL_ENDINGS or not (before[-1:].isdigit() or any(map(str.isdigit, core)) or len(core) == 1):
        return text
    return _shifted(text, _RAISED, "^")


def subscript(text: str, before: str) -> str:
    """After a letter it is set on the line, as most sources write CO2."""
    return text if before[-1:].isalpha() else _shifted(text, _LOWERED, "_")


def _shifted(text: str, forms: dict[str, str], sign: str) -> str:
    core = text.strip()
    if not any(character.isalnum() for character in core):
        return text
    has_forms = all(character in forms for character in core)
    return text.replace(core, "".join(map(forms.__getitem__, core)) if has_forms else f"{sign}({core})")
