"""Precision, recall and F from counts."""

from collections import Counter
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Overlap:
    matched: float = 0
    predicted: float = 0
    gold: float = 0

    @classmethod
    def of(cls, predicted: Counter[Any], gold: Counter[Any]) -> "Overlap":
        return cls((predicted & gold).total(), predicted.total(), gold.total())

    def __add__(self, other: "Overlap") -> "Overlap":
        return Overlap(self.matched + other.matched, self.predicted + other.predicted, self.gold + other.gold)

    @property
    def precision(self) -> float:
        return self.matched / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.matched / self.gold if self.gold else 0.0

    @property
    def f(self) -> float:
        return 2 * self.matched / (self.predicted + self.gold) if self.matched else 0.0
