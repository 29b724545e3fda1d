"""Each test runs a new process, whose environment has no switch set and whose home is an empty folder."""

import os
import shutil
import subprocess
import sys

import pytest

# Stops the process before ONNX Runtime can load with its telemetry on, so that a failing test sends nothing.
GUARD = """import os, sys
def guard(event, arguments):
    if event == "import" and arguments[0].startswith("onnxruntime") and os.environ.get("ORT_DISABLE_TELEMETRY") != "1":
        os._exit(7)
sys.addaudithook(guard)
"""
SUMMARY = "from spacy_amrsum import summarize; print(summarize('The river flooded the town.'))"


def run(home, code, *wrapper):
    switches = ("TELEMETRY", "DO_NOT_TRACK", "XDG_")
    environment = {name: value for name, value in os.environ.items() if not any(part in name for part in switches)}
    environment |= {"HOME": str(home), "TMPDIR": str(home), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [*wrapper, sys.executable, "-c", GUARD + code]
    return subprocess.run(command, cwd=home, env=environment, capture_output=True, text=True, check=True).stdout


def test_a_summary_opens_no_connection_and_writes_no_file(tmp_path):
    home, log = tmp_path / "home", tmp_path / "calls"
    home.mkdir()
    if not shutil.which("strace"):
        pytest.skip("needs strace, which also sees what compiled libraries do")
    trace = ["strace", "-f", "--seccomp-bpf", "-o", log, "-e", "trace=connect,sendto,sendmsg,sendmmsg"]
    assert "flooded" in run(home, SUMMARY, *trace)
    assert "AF_INET" not in log.read_text()
    assert [path for path in home.rglob("*") if path.is_file()] == []


@pytest.mark.parametrize("module", ["amr.parser.export", "batch.cluster"])
def test_training_and_workers_turn_it_off_first(tmp_path, module):
    run(tmp_path, f"import spacy_amrsum.{module}, onnxruntime")


def test_libraries_that_were_imported_first_are_switched_off(tmp_path):
    code = """import types, huggingface_hub.constants as hub
sys.modules["onnxruntime"] = types.SimpleNamespace(disable_telemetry_events=lambda: print("switched"))
before = hub.HF_HUB_DISABLE_TELEMETRY
import spacy_amrsum
print(before, hub.HF_HUB_DISABLE_TELEMETRY)"""
    assert run(tmp_path, code).split() == ["switched", "False", "True"]
