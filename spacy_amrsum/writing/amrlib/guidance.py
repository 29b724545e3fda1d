"""Holding a generator to a wording's own chunks. Left free, it drops, repeats and swaps words."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from spacy_amrsum.writing.amrlib.chunks import MARKS, Chunk


class _State(NamedTuple):
    unused: tuple[int, ...]
    pending: tuple[int, ...]
    """The tokens that finish the chunk in hand."""


class Guide:
    """The tokens that can come next, if each chunk is written at most once, and each needed one before the end."""

    def __init__(self, chunks: Sequence[Chunk], tokenizer: Any) -> None:
        def ids(text: str) -> tuple[int, ...]:
            return tuple(tokenizer(text, add_special_tokens=False)["input_ids"])

        def inside(text: str) -> tuple[int, ...]:
            return ids(f"a{text}" if text in (*MARKS, ".") else f"a {text}")[len(ids("a")) :]

        kinds = list(dict.fromkeys(chunks))
        self._end = tokenizer.eos_token_id
        self._openers = [] if tokenizer.bos_token_id is None else [tokenizer.bos_token_id]
        self._needed = {number for number, chunk in enumerate(kinds) if chunk.is_needed}
        self._first = [() if text in MARKS else ids(text[0].upper() + text[1:]) for text, _ in kinds]
        self._later = [inside(text) for text, _ in kinds]
        self._endings = [(*inside("."), self._end)]
        if any(chunk.text.endswith((".", "!", "?")) for chunk in chunks):
            self._endings.append((self._end,))
        start = _State(tuple(sorted(map(kinds.index, chunks))), ())
        self._states: dict[tuple[int, ...], set[_State]] = {(): set(self._going_on(start, self._first))}

    def __call__(self, written: Sequence[int]) -> list[int]:
        """`written` has the tokens so far, after the one that starts every output."""
        own = tuple(token for token in written if token not in self._openers)
        allowed = {state.pending[0] for state in self._after(own)}
        # Beam search also carries beams that are finished, or that had no allowed token to take.
        return sorted(allowed or [self._end]) + ([] if written else self._openers)

    def _after(self, written: tuple[int, ...]) -> set[_State]:
        """Every reading of these tokens, since one chunk's tokens can begin another's."""
        if written not in self._states:
            before = self._after(written[:-1])
            states = [_State(s.unused, s.pending[1:]) for s in before if s.pending[0] == written[-1]]
            self._states[written] = {new for state in states for new in self._going_on(state, self._later)}
        return self._states[written]

    def _going_on(self, state: _State, forms: Sequence[tuple[int, ...]]) -> Iterator[_State]:
        if state.pending:
            yield state
            return
        for place, number in enumerate(state.unused):
            if forms[number]:
                yield _State(state.unused[:place] + state.unused[place + 1 :], forms[number])
        if forms is self._later and self._needed.isdisjoint(state.unused):
            yield from (_State((), ending) for ending in self._endings)


def constraint(guides: Sequence[Guide]) -> Callable[[int, Any], list[int]]:
    """transformers' `prefix_allowed_tokens_fn` for a batch."""
    return lambda row, tokens: guides[row](tokens.tolist()[1:])
