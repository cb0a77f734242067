"""One attempt at a part of a job, on whichever worker claims it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Protocol, get_type_hints

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils.module_loading import import_string
from msgspec import msgpack

from jobs.models import Job, Part, Split, State
from jobs.operations import fail
from jobs.running import Attempt, Stopped, heartbeat, reason_for, storable


class PartRun(Protocol):
    """What the work on one piece is given. The methods are those of `Run`."""

    def progress(self, done: int, total: int) -> None: ...

    def log(self, text: str) -> None: ...

    def writing(self) -> AbstractContextManager[None]: ...


class Codec:
    """Stores the values of a part's work as MessagePack, and reads them back as its annotations say.

    That serves for dataclasses, named tuples and containers. Another class needs `to_bytes` and `from_bytes`.
    """

    def __init__(self, work: Callable[..., Any]) -> None:
        self.work = work
        self.name = f"{work.__module__}.{work.__qualname__}"
        _, shared, piece, result = get_type_hints(work).values()
        self.decode_shared, self.decode_piece, self.decode_result = (
            msgpack.Decoder(each, dec_hook=lambda kind, content: kind.from_bytes(content)).decode
            for each in (shared, piece, result)
        )

    def encode(self, value: Any) -> bytes:
        return msgpack.encode(value, enc_hook=lambda each: each.to_bytes())


class PartAttempt(Attempt):
    def __init__(self, part: Part) -> None:
        # No join, or PostgreSQL would not test the part's state again after waiting for its lock.
        mine = Part.objects.filter(pk=part.pk, attempt=part.attempt, state=State.RUNNING)
        super().__init__(mine.filter(split__in=_live(part.split_id)))
        self._part = part
        self._share = 0.0

    def __str__(self) -> str:
        return str(self._part)

    def progress(self, done: int, total: int) -> None:
        self.check()
        self._share = done / max(total, 1)

    def perform(self, codec: Codec, shared: Any) -> None:
        with self.failing_the_job():
            result = codec.encode(codec.work(self, shared, codec.decode_piece(self._part.piece)))
            self._owned.update(state=State.DONE, share=1, result=result, log=storable("".join(self._log)))

    @contextmanager
    def failing_the_job(self) -> Iterator[None]:
        """The job and its other parts learn of the failure from their heartbeats."""
        try:
            yield
        except Stopped:
            pass
        except Exception as error:
            reason = reason_for(error, self)
            if self._owned.exists():
                fail(Job.objects.filter(pk__in=_live(self._part.split_id).values("job")), reason)

    def _notes(self) -> dict[str, Any]:
        return {"share": self._share}


def help_with(split_id: int, worker: str = "") -> None:
    """Does parts until none is waiting, so that what they share, such as a model, is read only once."""
    read: tuple[Codec, Any] | None = None
    while attempt := claim_part(split_id, worker):
        with heartbeat(attempt), attempt.failing_the_job():
            read = read or _read(split_id)
            attempt.perform(*read)


def claim_part(split_id: int, worker: str = "") -> PartAttempt | None:
    """The first part that is waiting, if its job still wants it."""
    waiting = Part.objects.filter(split__in=_live(split_id), state=State.QUEUED)
    while key := waiting.order_by("number").values_list("pk", flat=True).first():
        with transaction.atomic():
            claimed = {"state": State.RUNNING, "attempt": F("attempt") + 1, "heartbeat_at": Now()}
            if waiting.filter(pk=key).update(worker=worker, **claimed):
                return PartAttempt(Part.objects.get(pk=key))
    return None


def _live(split_id: int) -> QuerySet[Split]:
    """The split, as long as the attempt that planned it is running."""
    return Split.objects.filter(pk=split_id, job__state=State.RUNNING, job__attempt=F("attempt"))


def _read(split_id: int) -> tuple[Codec, Any]:
    if (split := _live(split_id).first()) is None:
        raise Stopped
    codec = Codec(import_string(split.work))
    return codec, codec.decode_shared(split.shared)
