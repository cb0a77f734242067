"""Splitting a step of a long job among workers: `in_parts` is a `map` that any worker can help with.

The job stores a split with a row for each part, calls for help, and works through the parts itself.
It waits only for parts that another worker is running, so no number of jobs and slots can deadlock.
All that a part is given and gives back goes through the database.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, TypeVar

from django.db.models import Avg

from jobs.helping import Codec, PartAttempt, PartRun, claim_part
from jobs.messages import call_for_help
from jobs.models import Part, Split, State
from jobs.recovery import recover_parts, requeue_parts
from jobs.running import Run

WAIT_SECONDS = 0.2

Shared = TypeVar("Shared")
Piece = TypeVar("Piece")
Result = TypeVar("Result")


def in_parts(
    run: Run,
    work: Callable[[PartRun, Shared, Piece], Result],
    shared: Shared,
    pieces: Sequence[Piece],
    *,
    step: str,
    total: int = 100,
    worth_splitting: bool = True,
) -> list[Result]:
    """What `work` gives for each piece, in their order. Meanwhile the job's progress counts up to `total`.

    `work` is a module's own function, whose annotations say how its values are stored: see `Codec`.
    It may be run again for a piece, and it writes to the database only within `PartRun.writing`.
    """

    def report(share: float) -> None:
        run.progress(round(share * total), total, step)

    report(0)
    if len(pieces) < 2 or not worth_splitting:
        turns = (_Turn(run, report, number, len(pieces)) for number in range(len(pieces)))
        return [work(turn, shared, piece) for turn, piece in zip(turns, pieces, strict=True)]
    codec = Codec(work)
    split = _plan(run, codec, shared, pieces)
    _Lead(run, split, report).see_through(codec, shared)
    return _merge(run, codec, split)


@dataclass(frozen=True)
class _Turn:
    """One of the pieces of a step that is not split."""

    run: Run
    report: Callable[[float], None]
    number: int
    count: int

    def progress(self, done: int, total: int) -> None:
        self.report((self.number + done / max(total, 1)) / self.count)

    def log(self, text: str) -> None:
        self.run.log(text)

    def writing(self) -> AbstractContextManager[None]:
        return self.run.writing()


def _plan(run: Run, codec: Codec, shared: Any, pieces: Sequence[Any]) -> Split:
    """An attempt that plans just what a lost one did takes over its finished parts."""
    content, contents = codec.encode(shared), [codec.encode(piece) for piece in pieces]
    digest = sha256(codec.encode([codec.name, content, contents])).hexdigest()
    fields = {"work": codec.name, "shared": content, "attempt": run.job.attempt}
    with run.writing():
        split, created = Split.objects.update_or_create(job=run.job, digest=digest, defaults=fields)
        if created:
            Part.objects.bulk_create(
                Part(split=split, number=number, piece=piece) for number, piece in enumerate(contents)
            )
        requeue_parts(split.parts.filter(state=State.RUNNING), lost_attempts=0)
    call_for_help(split.pk, len(pieces) - 1)
    return split


@dataclass
class _Lead:
    """The job's own slot, while its parts are under way."""

    run: Run
    split: Split
    report: Callable[[float], None]
    own: PartAttempt | None = None

    def see_through(self, codec: Codec, shared: Any) -> None:
        with self.run.at_each_beat(self.follow):
            while self.split.parts.exclude(state=State.DONE).exists():
                self.own = claim_part(self.split.pk, self.run.job.worker)
                if self.own:
                    self.own.perform(codec, shared)
                else:
                    time.sleep(WAIT_SECONDS)
                self.run.beat()
                self.run.check()

    def follow(self) -> None:
        if own := self.own:
            own.beat()
        recover_parts(self.split)
        self.report(self.split.parts.aggregate(share=Avg("share", default=0))["share"])


def _merge(run: Run, codec: Codec, split: Split) -> list[Any]:
    with run.writing():
        ended = list(split.parts.order_by("number").values_list("log", "result", "worker"))
        Split.objects.filter(pk=split.pk).only("pk").delete()
    for log, _, _ in ended:
        run.log(log)
    workers = sorted({worker or "this process" for _, _, worker in ended})
    run.log(f"{len(ended)} parts were done by {', '.join(workers)}.")
    return [codec.decode_result(result or b"") for _, result, _ in ended]
