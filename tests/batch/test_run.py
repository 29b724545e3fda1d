import json
import os
import resource
import signal
import subprocess
import sys
import time

import psutil
import pytest
from distributed import Client, LocalCluster
from faulty import DoomedJob, FaultyJob, LightJob

from spacy_amrsum import AmrsumError, summarize
from spacy_amrsum.batch import workers as pools
from spacy_amrsum.batch.cluster import dask_workers
from spacy_amrsum.batch.job import Job
from spacy_amrsum.batch.journal import identity, open_journal
from spacy_amrsum.batch.run import run_batch
from spacy_amrsum.batch.workers import local_workers, rows_in_order
from spacy_amrsum.formats.topics import TopicLine, read_topics, to_line
from spacy_amrsum.pipeline import build
from spacy_amrsum.summary.budget import Budget

JOB = Job(Budget(40))


def write(path, topics):
    path.write_text("".join(map(to_line, topics)), "utf-8")
    return path


@pytest.fixture(scope="module")
def corpus(topics, tmp_path_factory):
    many = [{"id": number, "sources": topics[number % 3]["sources"][number % 2 :]} for number in range(30)]
    return write(tmp_path_factory.mktemp("batch") / "in.jsonl", many)


@pytest.fixture(scope="module")
def expected(corpus):
    return "".join(to_line({"id": t.id, **summarize(t.fields["sources"], 40).to_dict()}) for t in read_topics(corpus))


def faulty(corpus, folder, *names):
    topics = [line.fields for line in read_topics(corpus)]
    for place, name in enumerate(names, 1):
        topics.insert(4 * place, topics[0] | {"id": name, "marker": str(folder / "killed")})
    return write(folder / "faulty.jsonl", topics)


def check_faulty(rows, expected):
    by_id = {row["id"]: row for row in rows}
    assert "".join(to_line(row) for row in rows if isinstance(row["id"], int)) == expected
    assert by_id["is killed once"] == by_id[0] | {"id": "is killed once"}
    assert "time" in by_id["hangs"]["error"] and "worker died" in by_id["crashes"]["error"]


def test_two_workers_survive_bad_topics(corpus, expected, tmp_path):
    topics = faulty(corpus, tmp_path, "hangs", "crashes", "is killed once")
    tally = run_batch(FaultyJob(Budget(40)), topics, tmp_path / "out.jsonl", workers=2, timeout=5)
    check_faulty(list(map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())), expected)
    assert (tally.topics, tally.failed) == (33, 2)


def test_a_dask_cluster_listens_on_loopback_and_survives_bad_topics(corpus, expected, tmp_path):
    topics = faulty(corpus, tmp_path, "is killed once", "hangs", "crashes")
    with dask_workers(FaultyJob(Budget(40)), "local", 2, 5) as workers:
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        listening = [own.laddr.ip for p in processes for own in p.net_connections() if own.status == "LISTEN"]
        assert set(listening) == {"127.0.0.1"}
        (cluster,) = (own for own in LocalCluster._instances if own.status.name == "running")
        with pytest.raises((TypeError, OSError)):
            Client(cluster.scheduler_address, timeout=1)
        assert cluster.security.require_encryption
        check_faulty(list(rows_in_order(workers, read_topics(topics))), expected)


def test_a_stopped_command_finishes_when_it_is_run_again(corpus, expected, tmp_path):
    output = tmp_path / "out.jsonl"
    command = [sys.executable, "-m", "spacy_amrsum", "batch", corpus, "-o", output, "--words", "40"]

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    def hear_ctrl_c():  # a test run in the background ignores it
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    full = subprocess.run(command, preexec_fn=fill_the_disk, capture_output=True, text=True)
    assert full.returncode == 1 and "File too large" in full.stderr and output.read_text("utf-8").endswith("}\n")
    for stop in (signal.SIGINT, signal.SIGKILL):
        size = output.stat().st_size
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True, preexec_fn=hear_ctrl_c)
        while output.stat().st_size == size and process.poll() is None:
            time.sleep(0.005)
        os.killpg(process.pid, stop)
        assert process.wait() != 0
    with output.open("a") as file:
        file.write('{"id": 99, "summ')
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert output.read_text("utf-8") == expected and "0 of 30 topics failed" in done.stderr.splitlines()[-1]


def test_another_jobs_output_is_never_continued_or_destroyed(corpus, tmp_path):
    output, other = tmp_path / "out.jsonl", write(tmp_path / "other.jsonl", [{"sources": []}])

    def append(job, topics, overwrite=False):
        with open_journal(output, identity(job, topics), overwrite) as journal:
            journal.append({"id": len(list(journal.rows()))})

    output.write_text("precious")
    with pytest.raises(AmrsumError, match="nothing records"):
        append(JOB, corpus)
    assert output.read_text() == "precious"
    append(JOB, corpus, overwrite=True)
    append(JOB, corpus)
    for job, topics, message in [(Job(Budget(41)), corpus, "budget"), (JOB, other, "input")]:
        with pytest.raises(AmrsumError, match=f"another {message}"):
            append(job, topics)
    with open_journal(output, identity(JOB, corpus), False), pytest.raises(AmrsumError, match="another amrsum"):
        append(JOB, corpus)
    assert output.read_text() == '{"id": 0}\n{"id": 1}\n'


def test_a_long_job_does_not_keep_every_word(monkeypatch):
    monkeypatch.setattr(build, "_MOST_NEW_STRINGS", 100)
    job = Job(Budget(), method="extractive")
    job.summarize({"sources": [" ".join(f"word{number}" for number in range(200))]})
    assert "word7" not in job.nlp.vocab.strings


@pytest.mark.parametrize("record", ["", "{", "[1]", "null"])
def test_a_damaged_record_is_refused(corpus, tmp_path, record):
    output = write(tmp_path / "out.jsonl", [{"id": 0}])
    (tmp_path / ".out.jsonl.job").write_text(record)
    with pytest.raises(AmrsumError, match="nothing records"), open_journal(output, identity(JOB, corpus), False):
        pass


def test_the_record_tells_seen_sources_and_kept_fields_apart_and_holds_no_text(corpus):
    jobs = [Job(Budget(), seen=[{"text": text}]) for text in ("Rain fell.", "Snow fell.")]
    records = [json.dumps(identity(job, corpus)) for job in [*jobs, Job(Budget()), Job(Budget(), keep_fields=["a"])]]
    assert len(set(records)) == 4 and "fell" not in "".join(records)
    one, other = (identity(Job(Budget(), keep_fields=names), corpus) for names in (("b", "a"), ["a", "b"]))
    assert json.loads(json.dumps(one)) == other


def test_deep_nesting_gives_an_error_row():
    nested = []
    for _ in range(900):
        nested = [nested]
    lines = [TopicLine(1, "a", {"sources": [{"more": nested}]}), TopicLine(2, nested, {}), TopicLine(3, "c", {})]
    with local_workers(LightJob(Budget()), 1, 60) as workers:
        rows = list(rows_in_order(workers, lines))
    assert [(row["id"], "nested" in row.get("error", "")) for row in rows] == [("a", True), (2, True), ("c", False)]


@pytest.mark.parametrize("pause", [0, 0.5])
def test_a_worker_that_dies_between_topics_is_replaced(pause):
    # The topics are larger than a pipe, so some are still in the pool's queue when it breaks.
    lines = [TopicLine(number, number, {"sources": ["word " * 50_000]}) for number in range(5)]
    with local_workers(LightJob(Budget()), 1, 60) as workers:
        (first,) = rows_in_order(workers, lines[:1])
        os.kill(first["process"], signal.SIGKILL)
        time.sleep(pause)
        rows = list(rows_in_order(workers, lines))
    assert [row["id"] for row in rows if row["process"] != first["process"]] == list(range(5))


@pytest.mark.parametrize("dask", [None, "local"])
def test_a_worker_that_dies_while_loading_is_one_error(corpus, dask):
    with pytest.raises(AmrsumError, match="died while it loaded"):
        run_batch(DoomedJob(Budget()), corpus, None, 1, dask)


def test_a_pool_whose_thread_never_wakes_is_left_behind(monkeypatch):
    monkeypatch.setattr(pools, "_LONGEST_STOP", 2)
    with local_workers(LightJob(Budget()), 1, 60) as workers:
        (row,) = rows_in_order(workers, [TopicLine(1, 1, {})])
        monkeypatch.setattr("queue.Queue.put", lambda *_: None)
    assert not psutil.pid_exists(row["process"])
