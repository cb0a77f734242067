"""A real PostgreSQL and a real Redis, each on a socket in a temporary folder."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager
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

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_error):
        self.stop()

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

    def stop(self, number=signal.SIGINT):
        self.process.send_signal(number)
        self.process.wait(90)

    @contextmanager
    def down(self, number=signal.SIGINT):
        self.stop(number)
        try:
            yield
        finally:
            self.start()


@contextmanager
def folder_for_services():
    """Not under tmp_path, which is closed to other users and too long for a socket's name."""
    with TemporaryDirectory(prefix="workbench-") as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
        yield Path(folder)


def postgresql_in(folder, *options, data=None):
    """The tables may be kept elsewhere, in `data`."""
    data = data or folder / "postgresql"
    initdb = [_program("initdb"), "--no-sync", "--auth=trust", "--username=workbench", "--encoding=UTF8"]
    initdb += ["--no-locale", "--waldir", folder / "wal", data]
    subprocess.run(_unprivileged(initdb), cwd="/", check=True)
    url = f"postgresql://workbench@{quote(str(folder), safe='')}/postgres"
    command = [_program("postgres"), "-D", data, "-k", folder, "-h", "", *options]
    return Service(command, url, lambda: psycopg.connect(url).close())


def redis_in(folder, *options):
    path = folder / "redis.sock"

    def connect():
        with socket.socket(socket.AF_UNIX) as client:
            client.connect(str(path))

    command = [_program("redis-server"), "--port", "0", "--unixsocket", path, "--dir", folder]
    return Service([*command, "--save", "", *options], f"redis+socket://{path}", connect)


@pytest.fixture
def service_folder():
    with folder_for_services() as folder:
        yield folder


@pytest.fixture
def postgresql(service_folder):
    with postgresql_in(service_folder) as service:
        yield service


@pytest.fixture
def redis(service_folder):
    with redis_in(service_folder) as service:
        yield service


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
