"""A job for worker processes to import, whose topics misbehave as their ids say."""

import os
import time
from pathlib import Path

from spacy_amrsum.batch.job import Job


class DoomedJob(Job):
    def check(self):
        os._exit(9)


class LightJob(Job):
    """It loads no pipeline, and a row tells which process made it."""

    def check(self):
        pass

    def row(self, line):
        return {"id": line.id, "error": line.error} if line.error else {"id": line.id, "process": os.getpid()}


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
