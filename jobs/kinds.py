"""Where other apps register their work. Each keeps it in its `job_kinds.py`.

Those modules are imported on first use, so that commands which run no job do not pay for them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from django.utils.module_loading import autodiscover_modules

if TYPE_CHECKING:
    from jobs.models import Job
    from jobs.running import Run

Work = Callable[["Run"], dict[str, Any] | None]
_Work = TypeVar("_Work", bound=Work)
_Chore = TypeVar("_Chore", bound=Callable[[], object])


@dataclass(frozen=True, slots=True)
class Kind:
    title: str
    work: Work
    template: str | None
    is_short: "bool | Callable[[Job], bool]"


_KINDS: dict[str, Kind] = {}
_PERIODIC: list[Callable[[], object]] = []
_PRECONDITIONS: list[Callable[["Job"], None]] = []


def job_kind(
    name: str, title: str, template: str | None = None, *, is_short: "bool | Callable[[Job], bool]" = False
) -> Callable[[_Work], _Work]:
    """Registers a function that does a job and returns its result as JSON, or stores it by `Run.publishing`.

    `template` shows the result on the job's page, and is given `result`, `job` and `project`.
    A job that `is_short` takes seconds, and may use the slot that each worker keeps free of long ones.
    The function may be run again for the same job, after a lost worker or a retry.
    """

    def register(work: _Work) -> _Work:
        _KINDS[name] = Kind(title, work, template, is_short)
        return work

    return register


def periodic(chore: _Chore) -> _Chore:
    """Has a function called every few seconds. It must be quick. Two calls never overlap."""
    _PERIODIC.append(chore)
    return chore


def precondition(check: Callable[["Job"], None]) -> None:
    """Has a function called before each attempt at any job. It may refuse with a `WorkbenchError`."""
    _PRECONDITIONS.append(check)


def check_preconditions(job: "Job") -> None:
    _discover()
    for check in _PRECONDITIONS:
        check(job)


def find_kind(name: str) -> Kind | None:
    _discover()
    return _KINDS.get(name)


def periodic_chores() -> list[Callable[[], object]]:
    _discover()
    return _PERIODIC


@cache
def _discover() -> None:
    autodiscover_modules("job_kinds")
