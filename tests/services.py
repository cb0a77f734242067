"""Fixtures that start a real PostgreSQL and a real Redis, each on a socket in a temporary folder."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import psycopg
import pytest

from tests.serving import wait_until


class Service:
    def __init__(self, command, url, probe):
        self.command = command
        self.url = url
        self.probe = probe

    def start(self):
        self.process = subprocess.Popen(_unprivileged(self.command), cwd="/", stdout=subprocess.DEVNULL)
        wait_until(self._answers, self.url)

    def _answers(self):
        assert self.process.poll() is None, f"{self.command[0]} has ended"
        try:
            self.probe()
        except (OSError, psycopg.OperationalError):
            return False
        return True

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(30)


@pytest.fixture
def service_folder():
    """Not under tmp_path, which is closed to other users and too long for a socket's name."""
    with TemporaryDirectory(prefix="workbench-") as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
        yield Path(folder)


@pytest.fixture
def postgresql(service_folder):
    data = service_folder / "postgresql"
    initdb = [_program("initdb"), "--no-sync", "--auth=trust", "--username=workbench", "--encoding=UTF8"]
    subprocess.run(_unprivileged([*initdb, "--no-locale", data]), cwd="/", check=True)
    url = f"postgresql://workbench@{quote(str(service_folder), safe='')}/postgres"
    command = [_program("postgres"), "-D", data, "-k", service_folder, "-h", ""]
    yield from _running(Service(command, url, lambda: psycopg.connect(url).close()))


@pytest.fixture
def redis(service_folder):
    path = service_folder / "redis.sock"

    def connect():
        with socket.socket(socket.AF_UNIX) as client:
            client.connect(str(path))

    command = [_program("redis-server"), "--port", "0", "--unixsocket", path, "--dir", service_folder]
    yield from _running(Service([*command, "--save", ""], f"redis+socket://{path}", connect))


def _running(service):
    service.start()
    yield service
    service.stop()


def _program(name):
    # Debian keeps PostgreSQL's server programs off PATH.
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
    return found or pytest.skip(f"{name} is not installed")


def _unprivileged(command):
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return command
    nobody = pwd.getpwnam("nobody")
    return ["setpriv", f"--reuid={nobody.pw_uid}", f"--regid={nobody.pw_gid}", "--clear-groups", *command]
