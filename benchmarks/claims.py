"""How many true sentences `cite` leaves alone, and how many false ones it flags.

python benchmarks/claims.py TOPICS.jsonl CLAIMS.jsonl [--half development|held-out] [--show]

CLAIMS has a line for each sentence: its topic's `id`, its `text`, whether it is `supported`, and if not, the `kind` of
its fault. Of the topics in the order of their ids, the first, third and so on are the development half, on which the
thresholds were set.
"""

import json
from collections import defaultdict
from enum import StrEnum
from pathlib import Path

import typer

from spacy_amrsum import cite
from spacy_amrsum.formats.topics import read_topics


class Half(StrEnum):
    DEVELOPMENT = "development"
    HELD_OUT = "held-out"


def main(topics: Path, claims: Path, half: Half = Half.HELD_OUT, show: bool = False):
    texts = defaultdict(list)
    for claim in map(json.loads, claims.read_text("utf-8").splitlines()):
        texts[claim["id"]].append(claim)
    wanted, flags, cited = sorted(texts)[half == Half.HELD_OUT :: 2], defaultdict(list), []
    for topic in (topic for topic in read_topics(topics) if topic.id in wanted):
        # Each sentence is checked on its own, so one call serves all of a topic's.
        sentences = iter(
            cite("\n\n".join(claim["text"] for claim in texts[topic.id]), topic.fields["sources"]).sentences
        )
        for claim in texts[topic.id]:
            own = [next(sentences)]
            while len(" ".join(sentence.text for sentence in own)) < len(claim["text"]):
                own.append(next(sentences))
            assert " ".join(sentence.text for sentence in own) == claim["text"], claim["text"]
            doubted = [words for sentence in own for words in sentence.unsupported]
            for group in ["true"] if claim["supported"] else ["false", claim["kind"]]:
                flags[group].append(bool(doubted))
            cited += [all(sentence.citations for sentence in own)] * claim["supported"]
            if show and bool(doubted) == claim["supported"]:
                print(claim.get("kind", "true"), claim["text"], doubted, sep="\t")
    for group, own in sorted(flags.items(), key=lambda item: -len(item[1])):
        print(f"{group}: {sum(own)} of {len(own)} flagged, {sum(own) / len(own):.1%}")
    print(f"true, with a citation: {sum(cited)} of {len(cited)}")


if __name__ == "__main__":
    typer.run(main)
