"""Lets `nlp.pipe(n_process=2)` fork a process in which torch has run. Import this beside torch."""

import os

import torch

# The child lacks its parent's threads, and OpenMP would wait for them for ever. Windows does not fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))
