"""Keeping a source's control characters from a terminal, which would obey them."""

import re

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Every control character but tab and newline is spelled out as JSON would, so valid JSON keeps its meaning."""
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)
