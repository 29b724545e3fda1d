"""Whether two amounts differ, once their units and their rounding are allowed for.

>>> from spacy_amrsum.facts.quantities import quantities_in
>>> def amount(text):
...     return in_base_unit(text.split(), next(quantities_in(0, text.split())))
>>> amount("25 miles").is_near(amount("40 km")), amount("25 miles").is_near(amount("25 km"))
(True, False)
"""

from collections.abc import Sequence
from typing import NamedTuple

from spacy_amrsum.facts.quantities import Quantity

_SIZES: dict[str, dict[str, float]] = {
    "length": {
        "meter metre m": 1,
        "kilometer kilometre km": 1e3,
        "centimeter centimetre cm": 0.01,
        "millimeter millimetre mm": 1e-3,
        "mile": 1609.34,
        "yard": 0.9144,
        "foot feet ft": 0.3048,
        "inch inches": 0.0254,
    },
    "area": {"hectare ha": 1e4, "acre": 4046.86},
    "mass": {"kilogram kilo kg": 1, "gram": 1e-3, "tonne ton": 1e3, "pound lb": 0.4536, "ounce": 0.02835},
    "volume": {"liter litre": 1, "gallon": 3.785, "barrel": 159},
    "speed": {"kph km/h": 1, "mph": 1.609, "knot": 1.852},
    "time": {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
    | {"month": 2.63e6, "year": 3.156e7, "decade": 3.156e8},
    "share": {"% percent pct": 1},
    "dollars": {"$ us$ dollar": 1},
    "euros": {"€ euro": 1},
    "sterling": {"£": 1},
    "yen": {"¥ yen": 1},
}
_UNITS = {
    name + ending: (dimension, size)
    for dimension, sizes in _SIZES.items()
    for names, size in sizes.items()
    for name in names.split()
    for ending in ("", "s")
}
_POWERS = {"square": ("area", 2), "cubic": ("volume", 3)}
_CONVERSION_SLACK = 0.1
"""Writers round when they convert, as in "12 miles (20 kilometers)". By judgment."""


class Amount(NamedTuple):
    quantity: Quantity
    dimension: str
    """Empty for a count of things."""
    size: float
    """Its unit, in the dimension's base unit."""
    end: int
    """The word after it and its unit."""

    @property
    def value(self) -> float:
        return self.quantity.value * self.size

    def in_unit_of(self, other: "Amount") -> Quantity:
        return self.quantity._replace(value=self.value / other.size)

    def allows(self, other: "Amount") -> bool:
        """Whether both can be true at once. 32 allows 32.4, which it may be the rounding of."""
        if self.size != other.size:
            (low, high), (other_low, other_high) = (
                [end * own.size for end in own.quantity.range] for own in (self, other)
            )
            return max(low, other_low) <= min(high, other_high) * (1 + _CONVERSION_SLACK)
        is_rounded = abs(self.quantity.value - other.quantity.value) <= 0.5 and any(
            own.quantity.value.is_integer() and own.quantity.value > 10 for own in (self, other)
        )
        return is_rounded or self.quantity.allows(other.quantity)

    def is_near(self, other: "Amount") -> bool:
        """Whether a reader would take them for one figure."""
        return self.allows(other) and abs(self.value - other.value) <= _CONVERSION_SLACK * max(self.value, other.value)


def in_base_unit(texts: Sequence[str], quantity: Quantity) -> Amount:
    places = [w for w in range(quantity.end, min(quantity.end + 5, len(texts))) if texts[w] not in ("-", "US", "U.S.")]
    after = [texts[word].lower() for word in places]
    if quantity.is_money or not after:
        return Amount(quantity, *_UNITS.get(quantity.unit, ("", 1)), quantity.end)
    (dimension, size), words = _UNITS.get(after[0], ("", 1)), 1
    if after[:2] == ["per", "cent"]:
        dimension, words = "share", 2
    elif after[0] in _POWERS and (length := _UNITS.get("".join(after[1:2]))):
        dimension, power = _POWERS[after[0]]
        size, words = length[1] ** power * (1e3 if dimension == "volume" else 1), 2
    elif dimension == "length" and after[1:3] in (["per", "hour"], ["an", "hour"]):
        dimension, size, words = "speed", size / 1e3, 3
    return Amount(quantity, dimension, size, places[words - 1] + 1 if dimension else quantity.end)
