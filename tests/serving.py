"""Fixtures that run the real product: its commands, and `./run serve` with its workers and beat."""

import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

ROOT = Path(__file__).resolve().parents[1]
RUN = ROOT / "run"
HEALTHY = {"database": True, "broker": True, "worker": True}


def wait_until(condition, what, seconds=90):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"Waited {seconds} s for {what}.")
        time.sleep(0.1)
    return value


@pytest.fixture(scope="session")
def run_program():
    """`subprocess.run` that captures text, and takes only the environment variables to change."""

    def run(command, environment=(), *, cwd=ROOT, text=True, **options):
        variables = os.environ | dict(environment)
        return subprocess.run(
            command, env=variables, cwd=cwd, text=text, capture_output=True, timeout=300, **options
        )

    return run


class Server:
    """`./run serve` on a data folder of its own. A restart keeps the folder and the port."""

    def __init__(self, folder, environment, command=(RUN,)):
        self.folder = folder
        self.data = folder / "data"
        self.environment = os.environ | {"WORKBENCH_DATA": str(self.data)} | environment
        self.command = command
        self.port = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return (self.folder / "output").read_text()

    @property
    def setup_link(self):
        link = re.search(r"one-time link: (\S+)", self.output)
        return link and link[1]

    def start(self):
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                [*self.command, "serve", f"--port={self.port}"],
                cwd=self.folder,
                env=self.environment,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self.port = int(wait_until(self._announcement, "the server's address")[1])
        self.health()

    def _announcement(self):
        assert self.process.poll() is None, self.output
        return re.search(r"is at http://127\.0\.0\.1:(\d+)/", self.output)

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(30)

    def restart(self):
        self.stop()
        self.start()

    def get(self, path):
        """The response, whatever its status."""
        try:
            return build_opener(ProxyHandler({})).open(self.url + path, timeout=90)
        except HTTPError as response:
            return response

    def health(self):
        with self.get("/healthz") as response:
            return json.load(response)

    def wait_until_healthy(self):
        wait_until(lambda: self.health() == HEALTHY, "database, broker and worker")

    def manage(self, *arguments):
        """Run another command on the same data, and give its standard output."""
        return subprocess.check_output([*self.command, *arguments], env=self.environment, text=True)

    def admin_token(self):
        """Makes the server's first admin, and gives an API token of theirs."""
        code = (
            "from django.contrib.auth.models import User; from projects.tokens import create_token;"
            "print(create_token(User.objects.create_superuser('root'), 'tests')[1])"
        )
        return self.manage("shell", "--no-imports", "-c", code).strip()


@pytest.fixture
def start_server(tmp_path_factory, new_set_up):
    """Starts a server, with keyword arguments as further environment variables."""
    servers = []

    def start(command=(RUN,), **environment):
        server = Server(tmp_path_factory.mktemp("server"), new_set_up() | environment, command)
        servers.append(server)
        server.start()
        return server

    yield start
    for server in servers:
        server.stop()
        print(server.output)  # pytest shows it if the test has failed


@pytest.fixture
def server(start_server):
    return start_server()
