"""One attempt at a job, from its claim to its end."""

import logging
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import F
from django.db.models.functions import Now
from django.utils import timezone

from jobs.kinds import find_kind
from jobs.models import ACTIVE, Job, State
from jobs.progress import Progress
from treebank.errors import WorkbenchError

HEARTBEAT_SECONDS = 1.0
LOG_LINES = 1000

logger = logging.getLogger(__name__)


class Stopped(Exception):
    """The job was cancelled, or has been given to another attempt."""


class Run:
    """What a kind of job works with.

    `progress` and `log` touch no database, so any thread may call them, as often as it likes.
    The heartbeat carries what they note to the row, and brings back word of a cancel.
    """

    def __init__(self, job: Job) -> None:
        self.job = job
        self.parameters: dict[str, Any] = job.parameters
        self._owned = Job.objects.filter(pk=job.pk, attempt=job.attempt, state=State.RUNNING)
        self._progress = Progress()
        self._log = deque(job.log.splitlines(keepends=True), maxlen=LOG_LINES)
        self._stopped = False

    def progress(self, done: int, total: int, step: str = "") -> None:
        """Notes how far the work is; a total of 0 means unknown. Raises `Stopped` after a cancel."""
        if self._stopped:
            raise Stopped
        self._progress = self._progress.advance(done, total, step or self._progress.step, time.monotonic())

    def log(self, text: str) -> None:
        self._log.extend(f"{line}\n" for line in text.splitlines())

    @contextmanager
    def publishing(self) -> Iterator[dict[str, Any]]:
        """A short transaction that makes the work visible, stores the yielded result and ends the job.

        It happens at most once for a job, and never after a cancel.
        """
        with transaction.atomic():
            # The update locks the row, so a cancel or a sweep comes wholly before this or wholly after.
            if not self._owned.update(heartbeat_at=Now()):
                raise Stopped
            result: dict[str, Any] = {}
            yield result
            self._end(State.DONE, result=_storable(result))

    def beat(self) -> None:
        if not self._owned.update(heartbeat_at=Now(), **self._notes()):
            self._stopped = True

    def perform(self) -> None:
        try:
            if (kind := find_kind(self.job.kind)) is None:
                raise WorkbenchError(f"This worker does not know jobs of the kind {self.job.kind!r}.")
            result = kind.work(self)
            with self.publishing() as published:
                published.update(result or {})
        except Stopped:
            logger.info("Attempt %s at %s has ended", self.job.attempt, self.job)
        except WorkbenchError as error:
            self._end(State.FAILED, error=_storable(str(error)))
        except Exception as error:
            logger.exception("%s failed", self.job)
            message = f"An unexpected {type(error).__name__} ended the job. The server's log has the details."
            self._end(State.FAILED, error=message)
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
            "step": _storable(progress.step),
            "seconds_left": progress.seconds_left,
            "log": _storable("".join(self._log.copy())),
        }


def run_job(job_id: int, worker: str = "") -> None:
    """Runs the job if it is still waiting, so a message that comes twice does no harm."""
    if run := claim(job_id, worker):
        with _heartbeat(run):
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


@contextmanager
def _heartbeat(run: Run) -> Iterator[None]:
    ended = threading.Event()

    def keep_beating() -> None:
        while not ended.wait(HEARTBEAT_SECONDS):
            try:
                run.beat()
            except DatabaseError as error:
                logger.warning("%s missed a heartbeat: %s", run.job, error)
                connection.close()
        connection.close()

    thread = threading.Thread(target=keep_beating, name="heartbeat", daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def _storable(value: Any) -> Any:
    """Messages and results quote users' files, but PostgreSQL refuses NUL, and UTF-8 a lone surrogate."""
    match value:
        case str():
            return value.replace("\0", "\\0").encode(errors="backslashreplace").decode()
        case dict():
            return {_storable(key): _storable(each) for key, each in value.items()}
        case list() | tuple():
            return list(map(_storable, value))
    return value
