"""Sentence boundaries for a transcript, which has no punctuation to go by."""

from collections.abc import Collection

from spacy_amrsum.text.words import Words

_SHORTEST_RUN = 45
_WORDS_A_MARK = 30
_SHORTEST, _USUAL, _LONGEST = 4, 16, 40
_PRONOUNS = frozenset("i we he she they there i'm we're it's".split())
_WEAK_PRONOUNS = frozenset("it you this".split())
_OPENERS = frozenset("so but now okay ok well meanwhile however finally anyway um uh".split())
_DETERMINERS = frozenset("the a an our my their his her some many several more about".split())
_SUBJECTS = frozenset("police officials people residents everyone nobody".split())
_UNFINISHED = frozenset(
    """the a an of to in on at by for from with into over under about after before than as and or but so
    that which who whose when where while because if unless whether until not no never n't is are was were be
    been am has have had will would can could may might must should do does did 's 'm 're 've 'll 'd my our your
    his their its i we he she they said say says told think thinks thought know believe hope denied denies
    claimed claims warned fear feared mr mrs ms dr very now well um uh mean means what how why all some""".split()
)
"""No sentence ends with one of these, and a cut there could lose a negation, a condition or a speaker."""
_CONTINUING = frozenset(
    """of to in on at by for from with into than as or that which who whose when where while because if unless
    whether until except not n't is are was were be been has have had will would can could may might must should
    's 'm 're 've 'll 'd said says according""".split()
)
_VERBS = frozenset("is are was were has have had will would can could should said 's 're".split())
_CONDITIONS = frozenset("if unless when whether although".split())


def lacks_punctuation(words: Words) -> bool:
    # A long sentence that has its full stop needs no guesses.
    if len(words) < _SHORTEST_RUN * (1 + 2 * (not words.texts[-1][-1].isalnum())):
        return False
    return _WORDS_A_MARK * sum(text in ",.;:!?、，。" for text in words.texts) < len(words)


def guessed_starts(words: Words, line_starts: Collection[int]) -> list[int]:
    """The likeliest first words, in pieces of a sentence's length. `line_starts` are the words that open a line."""
    lowers = [text.lower().replace("’", "'") for text in words.texts]
    size = len(lowers)
    # Lines of uneven length were broken by their writer, and not to fit a width.
    gaps = [after - before for before, after in zip(sorted(line_starts), sorted(line_starts)[1:], strict=False)]
    line_cue = 6.0 if gaps and max(gaps) > 1.6 * min(gaps) else 0.5
    cues = [0.0, *(_cue(words, lowers, word) + line_cue * (word in line_starts) for word in range(1, size)), 0.0]
    costs = [abs(length - _USUAL) / 8 + 1 for length in range(_LONGEST + 1)]
    best, previous = [0.0] + [-1e9] * size, [0] * (size + 1)
    for end in range(_SHORTEST, size + 1):
        score, previous[end] = max(
            [(best[start] - costs[end - start], start) for start in range(max(end - _LONGEST, 0), end - _SHORTEST + 1)]
        )
        best[end] = score + cues[end]
    starts = [previous[size]]
    while starts[-1]:
        starts.append(previous[starts[-1]])
    return starts[::-1]


def _cue(words: Words, lowers: list[str], word: int) -> float:
    """The evidence that a sentence starts at this word."""
    before, lower, following = lowers[word - 1], lowers[word], "".join(lowers[word + 1 : word + 2])
    if before in _UNFINISHED or lower in _CONTINUING or not lower[0].isalnum() or before == "-":
        return -20.0
    # "If it rains | we will cancel" is one claim.
    score = -6.0 * (not _CONDITIONS.isdisjoint(lowers[max(word - 9, 0) : word]))
    opens_clause = (
        following in _PRONOUNS or following in _CONDITIONS or following in _WEAK_PRONOUNS or following in _DETERMINERS
    )
    if lower in _OPENERS or lower == "and":
        score += (3.5 if lower != "and" else 2.0 * (following not in _DETERMINERS)) if opens_clause else lower != "and"
    elif lower in _PRONOUNS:
        score += 3.0
    elif lower in _WEAK_PRONOUNS or lower in _SUBJECTS:
        score += 2.5 if following in _VERBS else 0.5
    elif lower in _DETERMINERS and not before.endswith(("ed", "ing")):
        score += 1.2 + 1.3 * (not _VERBS.isdisjoint(lowers[word + 2 : word + 4]))
    is_capitalized = words.texts[word].istitle() and lower in _PRONOUNS | _OPENERS | _DETERMINERS | _WEAK_PRONOUNS
    return score + 3.0 * (is_capitalized and lower != "i")
