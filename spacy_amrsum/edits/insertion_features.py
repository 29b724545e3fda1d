"""What the judge sees of a renaming or a graft: where the new words go, and where they come from."""

from collections.abc import Iterator, Mapping

from spacy_amrsum.amr.parsed import Parsed
from spacy_amrsum.edits.drop_features import word_form
from spacy_amrsum.edits.types import Graft, Rename, excerpts


def insertion_features(parsed: Mapping[int, Parsed], index: int, edit: Rename | Graft) -> dict[str, float]:
    sentence, anchor = parsed[index], edit.anchor
    governor = sentence.heads[anchor]
    what = "date" if edit.attributes else "name" if isinstance(edit, Rename) else sentence.tags[anchor][0]
    kind = f"{type(edit).__name__} {what}"
    labels = [
        "",
        f"anchor {sentence.tags[anchor]} {sentence.ents[anchor][2:]}",
        f"anchor {sentence.deps[anchor]}",
        f"anchor {sentence.deps[anchor]} of {word_form(sentence, governor)}",
        f"before {word_form(sentence, edit.start - 1)}",
        f"after {word_form(sentence, edit.end)}",
        *(f"anchor has {sentence.deps[child]}" for child in sentence.below[anchor]),
        *(f"under {sentence.deps[above]} {sentence.tags[above]}" for above in sentence.ancestors(anchor)),
        *(f"writes {part}" for part in edit.text if isinstance(part, str) and part.islower()),
        *_borrowed(parsed, index, edit),
    ]
    features = {f"{kind}: {label}": 1.0 for label in labels}
    features[f"{kind}: confidence"] = 4 * (sentence.confidence[anchor] - 1)
    for own, start, end in excerpts(edit.text):
        features[f"{kind}: donor's confidence"] = 4 * (min(parsed[own].confidence[start:end]) - 1)
    return features


def _borrowed(parsed: Mapping[int, Parsed], index: int, edit: Rename | Graft) -> Iterator[str]:
    known = set(parsed[index].lowers[: edit.start] + parsed[index].lowers[edit.end :])
    for own, start, end in excerpts(edit.text):
        donor = parsed[own]
        yield from (f"donor before {word_form(donor, start - 1)}", f"donor after {word_form(donor, end)}")
        yield from (f"opens {word_form(donor, start)}", f"length {min((end - start) // 2, 5)}")
        for word in range(start, end):
            yield from (f"borrows {word_form(donor, word)}", f"borrows {donor.ents[word]}")
            yield from ["borrows a word that it has"] * (donor.tags[word][0] in "NJC" and donor.lowers[word] in known)
