"""A job for worker processes to import, whose topics misbehave as their ids say."""

import os
import time
from pathlib import Path

from spacy_amrsum.batch.job import Job


class FaultyJob(Job):
    def row(self, line):
        if line.id == "hangs":
            time.sleep(600)
        if line.id == "crashes":
            os._exit(9)
        if line.id == "is killed once" and not (marker := Path(line.fields["marker"])).exists():
            marker.touch()
            os.kill(os.getpid(), 9)
        return super().row(line)
