"""How long a summary may be."""

from dataclasses import dataclass
from numbers import Integral, Real

from spacy_amrsum.errors import AmrsumError

DEFAULT_WORDS = 100
_WORDS_A_SENTENCE = 25


@dataclass(frozen=True)
class Budget:
    """At most one of the three is set. With none, the budget is 100 words."""

    max_words: int | None = None
    max_sentences: int | None = None
    ratio: float | None = None

    def __post_init__(self) -> None:
        if len(self.given()) > 1:
            raise AmrsumError(f"give one budget, not {' and '.join(self.given())}")
        for name, value in self.given().items():
            if name == "ratio":
                if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) <= 1:
                    raise AmrsumError(f"ratio must be above 0 and at most 1, not {value!r}")
            elif isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
                raise AmrsumError(f"{name} must be a whole number of at least 1, not {value!r}")

    def given(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def words(self, source_words: int) -> int:
        """The limit in words. For a budget in sentences it is only a guess at the length."""
        if self.ratio is not None:
            return max(int(self.ratio * source_words), 1)
        if self.max_sentences is not None:
            return self.max_sentences * _WORDS_A_SENTENCE
        return self.max_words or DEFAULT_WORDS

    @property
    def keeps_everything(self) -> bool:
        return self.ratio == 1
