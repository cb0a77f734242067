"""One attempt at a job, from its claim to its end."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from jobs.kinds import check_preconditions, find_kind
from jobs.models import ACTIVE, Job, State
from jobs.outages import outage_behind, outlasting_outages
from jobs.progress import Progress
from treebank.errors import WorkbenchError

HEARTBEAT_SECONDS = 1.0
LOG_LINES = 1000

logger = logging.getLogger(__name__)


class Stopped(Exception):
    """The job was cancelled, or has been given to another attempt."""


class Attempt:
    """A worker's hold on the row of a job or a part. `owned` matches that row for as long as the hold lasts.

    Progress and log touch no database, so any thread may note them, as often as it likes.
    The heartbeat carries the notes to the row, and brings back word of a cancel.
    """

    def __init__(self, owned: QuerySet[Any], log: str = "") -> None:
        self._owned = owned
        self._log = deque(log.splitlines(keepends=True), maxlen=LOG_LINES)
        self._stopped = False

    def log(self, text: str) -> None:
        self._log.extend(f"{line}\n" for line in text.splitlines())

    def check(self) -> None:
        """Raises `Stopped` if the last heartbeat found the hold gone."""
        if self._stopped:
            raise Stopped

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A short transaction, which raises `Stopped` instead once the hold is gone."""
        with transaction.atomic():
            # The update locks the row, so whatever takes it away comes wholly before this or wholly after.
            if not self._owned.update(heartbeat_at=Now()):
                raise Stopped
            yield

    def beat(self) -> None:
        if not self._owned.update(heartbeat_at=Now(), **self._notes()):
            self._stopped = True

    def _notes(self) -> dict[str, Any]:
        raise NotImplementedError


class Run(Attempt):
    """What a kind of job works with."""

    def __init__(self, job: Job) -> None:
        super().__init__(Job.objects.filter(pk=job.pk, attempt=job.attempt, state=State.RUNNING), job.log)
        self.job = job
        self.parameters: dict[str, Any] = job.parameters
        self._progress = Progress()
        self._follow: Callable[[], None] | None = None

    def __str__(self) -> str:
        return str(self.job)

    def progress(self, done: int, total: int, step: str = "") -> None:
        """Notes how far the work is; a total of 0 means unknown. Raises `Stopped` after a cancel."""
        self.check()
        self._progress = self._progress.advance(done, total, step or self._progress.step, time.monotonic())

    @contextmanager
    def publishing(self) -> Iterator[dict[str, Any]]:
        """A short transaction that makes the work visible, stores the yielded result and ends the job.

        It happens at most once for a job, and never after a cancel.
        """
        with self.writing():
            result: dict[str, Any] = {}
            yield result
            self._end(State.DONE, result=storable(result))

    @contextmanager
    def at_each_beat(self, follow: Callable[[], None]) -> Iterator[None]:
        self._follow = follow
        try:
            yield
        finally:
            self._follow = None

    def beat(self) -> None:
        if follow := self._follow:
            with suppress(Stopped):
                follow()
        super().beat()

    def perform(self) -> None:
        try:
            if (kind := find_kind(self.job.kind)) is None:
                raise WorkbenchError(f"This worker does not know jobs of the kind {self.job.kind!r}.")
            check_preconditions(self.job)
            result = kind.work(self)
            with self.publishing() as published:
                published.update(result or {})
        except Stopped:
            logger.info("Attempt %s at %s has ended", self.job.attempt, self.job)
        except Exception as error:
            outlasting_outages(partial(self._end, State.FAILED, error=reason_for(error, self)))
        # What was logged after publishing, or since the last heartbeat before a cancel.
        ended = Job.objects.filter(pk=self.job.pk, attempt=self.job.attempt).exclude(state__in=ACTIVE)
        ended.update(log=self._notes()["log"])

    def _end(self, state: State, **outcome: Any) -> None:
        notes = self._notes() | {"seconds_left": None}
        if state == State.DONE:
            notes["done"] = notes["total"]
        self._owned.update(state=state, finished_at=timezone.now(), **notes, **outcome)

    def _notes(self) -> dict[str, Any]:
        progress = self._progress
        return {
            "done": progress.done,
            "total": progress.total,
            "step": storable(progress.step),
            "seconds_left": progress.seconds_left,
            "log": storable("".join(self._log.copy())),
        }


def run_job(job_id: int, worker: str = "") -> None:
    """Runs the job if it is still waiting, so a message that comes twice does no harm."""
    if run := claim(job_id, worker):
        with heartbeat(run):
            run.perform()


@transaction.atomic
def claim(job_id: int, worker: str = "") -> Run | None:
    claimed = Job.objects.filter(pk=job_id, state=State.QUEUED).update(
        state=State.RUNNING,
        attempt=F("attempt") + 1,
        worker=worker,
        started_at=timezone.now(),
        heartbeat_at=Now(),
    )
    return Run(Job.objects.select_related("project").get(pk=job_id)) if claimed else None


def reason_for(error: Exception, attempt: Attempt) -> str:
    """What users may read of the error that is being handled."""
    if outage := outage_behind(error):
        logger.error("%s failed: %s (%s)", attempt, outage, error)
        return outage.value
    if isinstance(error, WorkbenchError):
        return str(storable(str(error)))
    logger.exception("%s failed", attempt)
    return f"An unexpected {type(error).__name__} ended the job. The server's log has the details."


@contextmanager
def heartbeat(attempt: Attempt) -> Iterator[None]:
    ended = threading.Event()

    def keep_beating() -> None:
        while not ended.wait(HEARTBEAT_SECONDS):
            try:
                attempt.beat()
            except DatabaseError as error:
                logger.warning("%s missed a heartbeat: %s", attempt, error)
                connection.close()
        connection.close()

    thread = threading.Thread(target=keep_beating, name="heartbeat", daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def storable(value: Any) -> Any:
    """Messages and results quote users' files, but PostgreSQL refuses NUL, and UTF-8 a lone surrogate."""
    match value:
        case str():
            return value.replace("\0", "\\0").encode(errors="backslashreplace").decode()
        case dict():
            return {storable(key): storable(each) for key, each in value.items()}
        case list() | tuple():
            return list(map(storable, value))
    return value
