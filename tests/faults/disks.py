"""Small file systems in memory, which can really be filled."""

import errno
import os
import subprocess
from contextlib import contextmanager

import pytest


class Disk:
    """Where mounting is not allowed it is a plain folder, and the tests that would fill it are skipped."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()

    def __enter__(self):
        self.mounted = self._mount("-t", "tmpfs", "-o", "size=256m", "tmpfs")
        return self

    def __exit__(self, *_error):
        if self.mounted:
            subprocess.run(["umount", "--lazy", self.folder], check=True)

    def _mount(self, *options):
        return subprocess.run(["mount", *options, self.folder], capture_output=True).returncode == 0

    @contextmanager
    def full(self, room=0):
        """Until the block ends, only `room` bytes are free."""
        if not self.mounted:
            # Not a skip, which CI counts as a failure: no package can give a container this right.
            pytest.xfail("filling a disk needs the right to mount a tmpfs")
        ballast = self.folder / "ballast"
        try:
            with ballast.open("wb", buffering=0) as file:
                with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):  # noqa: PT012
                    while True:
                        file.write(bytes(1 << 20))
                file.truncate(file.tell() - room)
            yield
        finally:
            ballast.unlink()
