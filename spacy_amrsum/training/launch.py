"""Runs a step of `project.yml`: `python -m spacy_amrsum.training.launch MODULE ARGUMENT...`.

Its scripts quote every path, since one may hold a space. They run without a shell, and on Windows spaCy splits them
with `shlex.split(posix=False)`, which leaves quotes of either kind on the arguments. They are taken off here.
"""

import logging
import os
import runpy
import sys


def unquoted(argument: str) -> str:
    return argument[1:-1] if len(argument) > 1 and argument[0] == argument[-1] == "'" else argument


if __name__ == "__main__":
    # Exporting a network to ONNX prints advice from torch and from ONNX Runtime, on which a user cannot act.
    os.environ.setdefault("TORCH_CPP_LOG_LEVEL", "ERROR")
    logging.getLogger().addFilter(lambda record: "pre-processing before quantization" not in str(record.msg))
    sys.argv = [unquoted(argument) for argument in sys.argv[1:]]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
