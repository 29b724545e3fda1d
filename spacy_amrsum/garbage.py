"""Keeps Python's search for reference cycles from running over and over while a topic is worked on.

A topic makes tens of thousands of small objects, which all go by themselves when it is done. By default they set off
a search of everything in the process every few topics. That finds nothing, and takes a tenth of the time.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

NEW_OBJECTS = 200_000
"""How many may be made between two searches: several ordinary topics' worth, and some tens of megabytes."""


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """The setting is the whole process's, so only the block that raised it puts it back. Blocks may overlap."""
    before = gc.get_threshold()[0]
    is_raised = 0 < before < NEW_OBJECTS  # 0 means never
    if is_raised:
        gc.set_threshold(NEW_OBJECTS)
    try:
        yield
    finally:
        if is_raised:
            gc.set_threshold(before)
