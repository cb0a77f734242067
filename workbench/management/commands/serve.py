import errno
import fcntl
import os
import resource
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, connection

from jobs.recovery import hand_back
from projects.first_admin import setup_path
from workbench.programs import programs
from workbench.supervisor import supervise


class Command(BaseCommand):
    help = "Migrate the database, then run the web server, the workers and beat until Ctrl-C."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="8000 by default; 0 takes any free one")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        with _sole_use_of_data_folder(), _listen(port) as listener:
            _migrate()
            self.announce(settings.PUBLIC_URL or f"http://127.0.0.1:{listener.getsockname()[1]}")
            connection.close()
            _allow_open_files(4 * settings.DATA_UPLOAD_MAX_NUMBER_FILES)
            # A name of its own, since other workers may share the database and the machine.
            worker = f"jobs-{uuid4().hex[:8]}@{socket.gethostname()}"
            supervise(programs(listener, worker))
            with suppress(DatabaseError):  # Then the sweep finds the jobs.
                hand_back(worker)

    def announce(self, address: str) -> None:
        if os.geteuid() == 0:
            self.stderr.write("Running as root. An ordinary user is safer.")
        self.stdout.write(f"MLF Workbench is at {address}/ (Ctrl-C stops it)")
        self.stdout.write(f"Data folder: {settings.DATA_FOLDER}")
        if path := setup_path():
            self.stdout.write(f"Create the first admin with this one-time link: {address}{path}")
        self.stdout.flush()


@contextmanager
def _sole_use_of_data_folder() -> Iterator[None]:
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


def _listen(port: int) -> socket.socket:
    """Held here and lent to the web server, so that requests wait while it starts or restarts."""
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number from 0 to 65535, not {port}.")
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error.strerror})"
        raise CommandError(f"Port {port} {cause}. Choose another with --port.") from error


def _migrate() -> None:
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        raise CommandError(f"The database cannot be opened: {error}") from error
    call_command("migrate", interactive=False, verbosity=0)


def _allow_open_files(count: int) -> None:
    """Each file of a large upload is held open, and macOS allows only 256 unless asked."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < count:
        wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
