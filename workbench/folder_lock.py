"""One `serve` or `restore` at a time has the data folder."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError


@contextmanager
def sole_use_of_data_folder() -> Iterator[None]:
    """The system lets go of the lock when the process ends, so a crash leaves nothing to clean up."""
    with (settings.DATA_FOLDER / "serve.lock").open("a+") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            lock.seek(0)
            raise CommandError(
                f"{settings.DATA_FOLDER} is already being served, by process {lock.read()}. "
                "Stop that one, or name another folder in WORKBENCH_DATA."
            ) from None
        lock.truncate(0)
        lock.write(str(os.getpid()))
        lock.flush()
        yield
