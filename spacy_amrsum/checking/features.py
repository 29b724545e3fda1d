"""What the network that doubts a term is told about it. Each group of features looks for one sign of a fault."""

import numpy as np

from spacy_amrsum.checking.alignment import Alignment
from spacy_amrsum.checking.index import ROUNDED
from spacy_amrsum.checking.stance import STANCES
from spacy_amrsum.checking.terms import KINDS, NAMES, ROLES
from spacy_amrsum.classifier import Table
from spacy_amrsum.salience.phrases import Floats

Columns = dict[str, Floats]
_ROLE_GROUPS = {"syntax": ROLES[:4], "graph": ROLES[4:7], "other": ROLES[7:]}
_PRODUCT_SCALE = 3
"""Brings the product of two unit vectors nearer to the size of the other features."""
_LIKE = 0.6
"""The likeness from which a word is taken for a rewording, and not for a chance resemblance. By judgment."""


def term_features(aligned: Alignment) -> Table:
    """A row for each term. The vectors are its own, and what it shares with the words that it likely stands for."""
    groups = [_of_the_term, _of_its_places, _of_its_meaning, _of_its_pairs, _of_its_anchors, _of_its_neighbours]
    groups += [_of_its_rivals, _of_its_roles, _of_its_swaps, _of_its_phrase]
    columns = {name: column for group in groups for name, column in group(aligned).items()}
    columns |= {f"{kind}: {name}": own for kind in STANCES for name, own in _of_its_stance(aligned, kind).items()}
    ours, theirs = aligned.terms.vectors, aligned.slots @ np.vstack([own.vectors for own in aligned.sources])
    return Table.of_columns(columns, np.hstack([ours, _PRODUCT_SCALE * ours * theirs]).astype(np.float32))


def _of_the_term(aligned: Alignment) -> Columns:
    terms = aligned.terms
    return {f"is {kind}": terms.kinds == number for number, kind in enumerate(KINDS)} | {
        "is a small count": np.array([bool(term.quantity and term.quantity.value < 10) for term in terms.all]),
        "is one": np.array([term.states == {"1"} for term in terms.all]),
        "is in the sources": aligned.holders > 0,
        "surprise": aligned.surprise / 5,
        "likest word": aligned.cover.max(1),
    }


def _of_its_places(aligned: Alignment) -> Columns:
    """How well the places fit that have the term, or a word like it."""
    columns = {"support": aligned.support.max(1), "likeness at its place": aligned.likeness_at_its_place}
    for name, fit in aligned.fits.items():
        columns[f"{name}: fit of the like"] = (aligned.likeness * fit).max(1)
        columns[f"{name}: best fit"] = fit.max(1)
    return columns


def _of_its_meaning(aligned: Alignment) -> Columns:
    """Whether the sentences that mean most nearly what its clause does have it. This sees through a rewording."""
    cosines = aligned.clause_cosines
    columns = {"meaning: best": cosines.max(1)}
    for name, has_it in aligned.reaches.items():
        with_it = (cosines * has_it).max(1)
        columns |= {
            f"meaning: where the {name} has it": with_it,
            f"meaning: lost in the {name}": cosines.max(1) - with_it,
        }
    return columns


def _of_its_swaps(aligned: Alignment) -> Columns:
    """Whether it and another term would each fit better in the other's place."""
    terms, columns = aligned.terms, {}
    groups = np.where(terms.kinds < len(NAMES), KINDS.index("noun"), terms.kinds)
    can_swap = (groups[:, None] == groups) & ~terms.are_one_name
    is_same = aligned.likeness >= _LIKE
    for name, fit in {"fit": aligned.fit, "phrase": aligned.fits["phrase"], "evidence": aligned.evidence / 5}.items():
        at_places_of = np.array([(own * is_same).max(1) for own in fit])
        gains = at_places_of - at_places_of.diagonal()[:, None]
        columns[f"swap: both gain in {name}"] = np.tanh(2 * (np.minimum(gains, gains.T) * can_swap).max(1))
        columns[f"swap: gain in {name}"] = np.tanh(((gains + gains.T) * can_swap).max(1))
    return columns


def _of_its_pairs(aligned: Alignment) -> Columns:
    """Whether a term and each neighbour ever meet. Unlike a fit, this allows for a sentence fused from several."""
    terms, found = aligned.terms, aligned.cover.max(1)
    meets = {name: (own[:, None] * aligned.reaches["sentence"]).max(2) for name, own in aligned.reaches.items()}
    meets["phrase"] = np.array([(own * aligned.near).max(1) for own in aligned.likeness])
    weights = terms.closeness**2 * aligned.surprise * found**2
    total = weights.sum(1).clip(min=1e-6)
    columns = {"pairs: weight": np.log1p(total) / 2}
    for name, own in meets.items():
        met = (own / found.clip(min=0.1)).clip(max=1)
        columns[f"pairs: meet in a {name}"] = (weights * met).sum(1) / total
        columns[f"pairs: best in a {name}"] = (weights * met).max(1) / 4
    # "John Harris" is not borne out by a John here and a Harris there.
    mates = terms.are_one_name & ~np.eye(len(terms), dtype=bool)
    together = (mates @ aligned.cover) / mates.sum(1, keepdims=True).clip(min=1)
    columns["name is never whole"] = mates.any(1) * (1 - (together * aligned.cover).max(1))
    columns["support of its name"] = (mates * aligned.support.max(1)).max(1)
    return columns


def _of_its_anchors(aligned: Alignment) -> Columns:
    """A term's rare neighbours tell which sentence it was taken from. Does that one have it?"""
    at_sentences, best = aligned.anchoring, aligned.anchoring.max(1).clip(min=0.1)
    written_then = np.array([aligned.index.written_then(term)[aligned.read] for term in aligned.terms.all])
    columns = {"anchor: evidence": np.log1p(best) / 2}
    for name, has_it in (aligned.reaches | {"date": written_then}).items():
        columns[f"anchor: its {name} has it"] = (aligned.anchors * has_it).sum(1)
        columns[f"anchor: share, where the {name} has it"] = (at_sentences * has_it).max(1) / best
    return columns | {"anchor: share of its place": (aligned.evidence * aligned.likeness).max(1) / best}


def _of_its_neighbours(aligned: Alignment) -> Columns:
    """A word that the sources lack means more in a sentence that otherwise keeps to their words."""
    terms, best = aligned.terms, aligned.support.max(1)
    others = ~np.eye(len(terms), dtype=bool) / max(len(terms) - 1, 1)
    return {
        "neighbours' support": aligned.company @ best,
        "best close support": (terms.closeness * best).max(1),
        "others' support": others @ best,
        "others' likeness": others @ aligned.likeness_at_its_place,
    }


def _of_its_rivals(aligned: Alignment) -> Columns:
    """A rival is another term of the same kind, in the place where this one should be."""
    support, rows, rivalry = aligned.support, np.arange(len(aligned.terms)), aligned.rivalry
    # A place that another term of the sentence is at home in is explained. After a swap, it is not at home there.
    at_home = (support / support.max(1, keepdims=True).clip(min=1e-9) * aligned.likeness).max(0)
    free = rivalry * (1 - (support.max(0) > aligned.fit) * at_home)
    best = (free * aligned.fit).argmax(1)
    columns = {
        "rival: cosine": aligned.cosines[rows, best],
        "rival: is in the sentence too": aligned.likeness.max(0)[best],
        "rival: its sentence has the term": aligned.cover[rows, aligned.sentences[best]],
    }
    for name, fit in {"fit": aligned.fit, "phrase": aligned.fits["phrase"], "evidence": aligned.evidence / 5}.items():
        own = (aligned.likeness * fit).max(1)
        columns[f"rival: lead in {name}"] = np.tanh((rivalry * fit).max(1) - own)
        columns[f"free rival: lead in {name}"] = np.tanh((free * fit).max(1) - own)
    return columns


def _of_its_roles(aligned: Alignment) -> Columns:
    """For each link of a term, whether the sources have that link, the pair in another role, or another filler."""
    ours, like, size = aligned.terms.links, aligned.likeness, len(aligned.terms)
    shifted = zip(aligned.sources, aligned.starts, strict=True)
    theirs = np.vstack([own.links + np.array([start, start, 0]) for own, start in shifted])
    columns: Columns = {}
    for group, roles in _ROLE_GROUPS.items():
        numbers = [ROLES.index(role) for role in roles]
        fillers, heads, own = ours[np.isin(ours[:, 2], numbers)].T
        others, tops, given = theirs[np.isin(theirs[:, 2], numbers)].T
        same_filler, same_head, same_role = like[fillers][:, others], like[heads][:, tops], own[:, None] == given
        rival = aligned.rivalry[fillers][:, others] * aligned.fit[heads][:, tops]
        kept = (same_filler * same_head * same_role).max(1, initial=0)
        scores = {
            "kept": kept,
            "changed": (same_filler * same_head * ~same_role).max(1, initial=0) * (1 - kept),
            "taken": (rival * same_head * same_role).max(1, initial=0) * (1 - kept),
        }
        for name, values in scores.items():
            np.maximum.at(columns.setdefault(f"{group} role: {name}", np.zeros(size)), fillers, values)
    return columns


def _of_its_phrase(aligned: Alignment) -> Columns:
    """One new word is most often a rewording. Several together, with nothing like them, are an addition."""
    terms, sentence = aligned.terms, aligned.terms.sentence
    # The sentences that some term was surely taken from.
    is_evidence = (aligned.anchors * (aligned.reaches["sentence"] >= ROUNDED)).max(0) ** 0.5
    paths = [{head, *sentence.ancestors(head)} for head in terms.heads]
    below = np.array([[head in path for path in paths] for head in terms.heads])
    columns = {
        "is a modifier": np.array([sentence.deps[head] in ("amod", "compound", "nmod") for head in terms.heads]),
        "follows a preposition": np.array([sentence.deps[head] == "pobj" for head in terms.heads]),
        "terms below it": np.log(below.sum(1)) / 2,
    }
    for name, has_it in aligned.reaches.items():
        found = (has_it * is_evidence).max(1)
        missing = (1 - found / _LIKE).clip(min=0)
        columns |= {
            f"evidence's {name}: has it": found,
            f"evidence's {name}: lacks the next term too": np.maximum(np.r_[0, missing[:-1]], np.r_[missing[1:], 0]),
            f"evidence's {name}: lacks close terms": np.tanh(terms.closeness**2 @ missing),
            f"evidence's {name}: lacks all below it": below @ missing / below.sum(1),
            f"evidence's {name}: lacks of the rest": (~below) @ missing / (~below).sum(1).clip(min=1),
        }
    return columns


def _of_its_stance(aligned: Alignment, kind: str) -> Columns:
    """Whether the places that it was most likely taken from are denied, or hedged, as it is."""
    terms, slots = aligned.terms, aligned.slots
    in_scope, in_clause, is_odd = terms.stances[kind]
    their_scope, their_clause, their_odd = np.hstack([own.stances[kind] for own in aligned.sources])
    differences = {
        "flipped": (in_scope[:, None] != their_scope) & (is_odd[:, None] != their_odd),
        "left out": ~in_clause[:, None] & their_scope,
        "put in": in_scope[:, None] & ~their_clause,
        "clause lost it": ~in_clause[:, None] & their_clause,
    }
    columns = {"in scope": in_scope, "in clause": in_clause, "slot's likeness": (slots * aligned.likeness).sum(1)}
    scores = aligned.fit * (0.3 * aligned.are_of_a_kind + 0.7 * aligned.likeness)
    for name, differs in differences.items():
        chance = (slots * differs).sum(1)
        lead = ((scores * differs).max(1) - (scores * ~differs).max(1)).clip(min=0)
        columns |= {
            f"{name}: chance": chance,
            f"{name}: chance, in its own words": (slots * differs * aligned.likeness * aligned.fit).sum(1),
            f"{name}: chance nearby": (terms.closeness**2 * chance).max(1),
            f"{name}: lead": 2 * lead,
            f"{name}: lead nearby": 2 * (terms.closeness**2 * lead).max(1),
        }
    return columns
