"""Large and odd topics, in a process with a cap on its memory and its CPU time."""

import resource
import subprocess
import sys

from plain_install import PLAIN

CODE = """
import json, random, sys
from spacy_amrsum import summarize

texts = [source["text"] for line in open(sys.argv[1], encoding="utf-8") for source in json.loads(line)["sources"]]
words, shuffler = " ".join(texts).replace("\\n", " ").split(" "), random.Random(0)

def article(size):
    starts = (shuffler.randrange(len(words) - 12) for _ in range(size // 12))
    return " ".join(word for start in starts for word in words[start : start + 12])

for sources in (
    [article(150) for _ in range(1000)],
    [article(360_000)[:2_000_000]],
    [texts[0]] * 1000,
    [" ".join(shuffler.choices([word for word in words if word.isalpha()], k=100_000))],
    [", ".join(shuffler.choices([word for word in words if word.isalpha()], k=100_000)) + "."],
    ["x" * 1_000_000, "." * 100_000, '"(' * 50_000],
):
    print(len(summarize(sources).text.split()))
"""


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (2_000_000_000,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (150,) * 2)


def test_large_topics(root):
    command = [sys.executable, "-c", PLAIN + CODE, root / "assets/topics.jsonl"]
    done = subprocess.run(command, preexec_fn=cap, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    lengths = list(map(int, done.stdout.split()))
    assert len(lengths) == 6 and max(lengths) <= 100 and min(lengths[:4]) > 50
