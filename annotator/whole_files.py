"""Writing a file whole or not at all, even across a power cut."""

import errno
import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from treebank.errors import WorkbenchError


@contextmanager
def written_whole(path: Path, *, private: bool = False) -> Iterator[IO[bytes]]:
    """The file takes its name, and the place of an earlier one, when the block has ended well."""
    if not path.parent.is_dir():
        raise WorkbenchError(f"{path}: the folder {path.parent} does not exist")
    if path.exists() and not path.is_file():
        raise WorkbenchError(f"{path}: not a plain file")
    with _named_if_full(path), TemporaryDirectory(dir=path.parent, prefix="unfinished-") as folder:
        unfinished = Path(folder, path.name)
        unfinished.touch(0o600 if private else 0o666)
        with unfinished.open("wb") as file:
            yield file
        _sync(unfinished)
        unfinished.replace(path)
    # The name is part of the folder, which some network file systems cannot sync.
    with suppress(OSError):
        _sync(path.parent)


@contextmanager
def _named_if_full(path: Path) -> Iterator[None]:
    """The error of a write names no file."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise WorkbenchError(f"{path}: {error.strerror}") from error
        raise


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
        # On macOS, fsync leaves the data in the drive's cache. Not every file system there can do better.
        if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
            with suppress(OSError):
                fcntl.fcntl(descriptor, full_sync)
    finally:
        os.close(descriptor)
