"""What CSS does to the meaning of text: it can hide it, strike it out, raise it or lower it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

_EFFECTS = {
    "display": {"none": "template"},
    "visibility": {"hidden": "template", "collapse": "template"},
    "mso-hide": {"all": "template"},
    "font-size": {"0": "template", "0px": "template"},
    "text-decoration": {"line-through": "del"},
    "text-decoration-line": {"line-through": "del"},
    "vertical-align": {"super": "sup", "sub": "sub"},
}
"""For each property and value, the HTML element that has the same effect."""
_SCREEN_READER_CLASSES = "sr-only visually-hidden visuallyhidden screen-reader-text".split()
"""Bootstrap's, HTML5 Boilerplate's and WordPress's. Their rules are in a sheet that the page only links to."""
_DEEPEST_RULE = 5
"""A rule under @layer, @supports and @media at once is at 3."""

Effects = dict[str, str | None]
"""The properties that a rule sets, each with the element that it acts as, if any."""


@lru_cache(maxsize=1000)
def inline_effects(style: str) -> Effects:
    return _effects(style) if any(name in style.lower() for name in _EFFECTS) else {}


def class_effects(sheets: Iterable[str]) -> dict[str, Effects]:
    """For rules that name one class and nothing else. A property that another rule may override is left out."""
    found: dict[str, Effects] = {name: {"display": "template"} for name in _SCREEN_READER_CLASSES}
    for sheet in sheets:
        for name, is_certain, effects in _class_rules(sheet):
            own = found.setdefault(name, {})
            for key, effect in effects.items():
                if effect is None or is_certain:
                    own[key] = effect if own.get(key, effect) == effect else None
    return found


@lru_cache(maxsize=20)  # A site's pages share their sheets.
def _class_rules(sheet: str) -> list[tuple[str, bool, Effects]]:
    import tinycss2

    return list(_rules_in(tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True)))


def _rules_in(rules: list[Any], depth: int = 0) -> Iterator[tuple[str, bool, Effects]]:
    import tinycss2

    for rule in rules:
        if rule.type == "at-rule" and rule.content and depth < _DEEPEST_RULE:
            yield from _rules_in(tinycss2.parse_rule_list(rule.content), depth + 1)
        elif rule.type == "qualified-rule" and (effects := _effects(rule.content)):
            for selector in tinycss2.serialize(rule.prelude).split(","):
                context, _, name = selector.strip().rpartition(".")
                yield name, depth == 0 and context in ("", "span"), effects


def _effects(declarations: object) -> Effects:
    import tinycss2

    effects: Effects = {}
    for own in tinycss2.parse_blocks_contents(declarations):
        if own.type == "declaration" and (known := _EFFECTS.get(own.lower_name)):
            values = tinycss2.serialize(own.value).lower().split()
            effects[own.lower_name] = next((known[value] for value in values if value in known), None)
    return effects
