import os
import random
import signal
import subprocess
import sys

import pytest

from spacy_amrsum.selection.solver import Program


def test_ctrl_c_during_a_search_reaches_python():
    chance, program = random.Random(0), Program(1000)
    flags = [program.flag(chance.uniform(1, 1.1)) for _ in range(60)]
    for _ in range(15):
        program.at_most(15, [(flag, chance.random()) for flag in flags])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    # A thread could not send it, since the solver keeps Python's lock.
    code = f"import os, time; input(); time.sleep(0.05); os.kill({os.getpid()}, {int(signal.SIGINT)})"
    with subprocess.Popen([sys.executable, "-S", "-c", code], stdin=subprocess.PIPE) as sender:
        try:
            with pytest.raises(KeyboardInterrupt):
                sender.stdin.write(b"\n")
                sender.stdin.flush()
                while sender.poll() is None:
                    program.number(1)  # a change, so that it is solved anew
                    program.solve(flags)
        finally:
            signal.signal(signal.SIGINT, before)
