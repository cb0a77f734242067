"""Where other apps register their work. Each keeps it in its `job_kinds.py`.

Those modules are imported on first use, so that commands which run no job do not pay for them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from django.utils.module_loading import autodiscover_modules

if TYPE_CHECKING:
    from jobs.running import Run

Work = Callable[["Run"], dict[str, Any] | None]
_Work = TypeVar("_Work", bound=Work)
_Chore = TypeVar("_Chore", bound=Callable[[], object])


@dataclass(frozen=True, slots=True)
class Kind:
    title: str
    work: Work
    template: str | None


_KINDS: dict[str, Kind] = {}
_PERIODIC: list[Callable[[], object]] = []


def job_kind(name: str, title: str, template: str | None = None) -> Callable[[_Work], _Work]:
    """Registers a function that does a job and returns its result as JSON, or stores it by `Run.publishing`.

    `template` shows the result on the job's page, and is given `result`, `job` and `project`.
    The function may be run again for the same job, after a lost worker or a retry.
    """

    def register(work: _Work) -> _Work:
        _KINDS[name] = Kind(title, work, template)
        return work

    return register


def periodic(chore: _Chore) -> _Chore:
    """Has a function called every few seconds. It must be quick, and two calls may overlap."""
    _PERIODIC.append(chore)
    return chore


def find_kind(name: str) -> Kind | None:
    _discover()
    return _KINDS.get(name)


def periodic_chores() -> list[Callable[[], object]]:
    _discover()
    return _PERIODIC


@cache
def _discover() -> None:
    autodiscover_modules("job_kinds")
