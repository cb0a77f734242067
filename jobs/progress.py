"""How far a job has come, and how long the rest will take at the rate so far.

>>> progress = Progress().advance(0, 100, "Reading", now=10.0).advance(20, 100, "Reading", now=14.0)
>>> progress.seconds_left
16

A new total, or a count that starts again, begins a new estimate.

>>> print(progress.advance(0, 5, "Learning", now=15.0).seconds_left)
None
"""

from dataclasses import dataclass
from math import ceil

# An estimate beyond this says only that the start was slow.
_LONGEST_ESTIMATE = 30 * 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class Progress:
    done: int = 0
    total: int = 0
    step: str = ""
    at: float = 0.0
    first_done: int = 0
    first_at: float = 0.0

    def advance(self, done: int, total: int, step: str, now: float) -> "Progress":
        if total != self.total or done < self.done:
            return Progress(done, total, step, now, done, now)
        return Progress(done, total, step, now, self.first_done, self.first_at)

    @property
    def seconds_left(self) -> int | None:
        if not self.first_done < self.done < self.total:
            return None
        seconds = (self.at - self.first_at) * (self.total - self.done) / (self.done - self.first_done)
        return ceil(seconds) if seconds < _LONGEST_ESTIMATE else None
