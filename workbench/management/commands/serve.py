import errno
import os
import resource
import socket
import sys
from contextlib import ExitStack, suppress
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, connection

from jobs.recovery import hand_back
from projects.first_admin import setup_path
from treebank.errors import WorkbenchError
from workbench.database import check_database
from workbench.environment import PROGRAMS
from workbench.folder_lock import sole_use_of_data_folder
from workbench.programs import programs
from workbench.schema import upgrade_schema, watching_schema
from workbench.supervisor import supervise


class Command(BaseCommand):
    help = "Migrate the database, then run web server, workers and beat (WORKBENCH_PROGRAMS) until Ctrl-C."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="8000 by default; 0 takes any free one")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        with ExitStack() as held:
            # Servers that divide the programs keep their data elsewhere, and may share a machine.
            if settings.PROGRAMS == PROGRAMS:
                held.enter_context(sole_use_of_data_folder())
            listener = held.enter_context(_listen(port)) if "web" in settings.PROGRAMS else None
            _prepare_database()
            schema_changed = held.enter_context(watching_schema())
            self.announce(listener)
            connection.close()
            _allow_open_files(4 * settings.DATA_UPLOAD_MAX_NUMBER_FILES)
            # A name of its own, since other workers may share the database and the machine.
            worker = f"jobs-{uuid4().hex[:8]}@{socket.gethostname()}"
            if not supervise(programs(listener, worker), until=schema_changed):
                sys.exit(1)
            with suppress(DatabaseError):  # Then the sweep finds the jobs.
                hand_back(worker)

    def announce(self, listener: socket.socket | None) -> None:
        if os.geteuid() == 0:
            self.stderr.write("Running as root. An ordinary user is safer.")
        if listener:
            self.announce_site(settings.PUBLIC_URL or _local_url(listener))
        else:
            self.stdout.write(
                f"MLF Workbench runs {' and '.join(sorted(settings.PROGRAMS))} (Ctrl-C stops it)"
            )
        self.stdout.flush()

    def announce_site(self, address: str) -> None:
        self.stdout.write(f"MLF Workbench is at {address}/ (Ctrl-C stops it)")
        self.stdout.write(f"Data folder: {settings.DATA_FOLDER}")
        if path := setup_path():
            self.stdout.write(f"Create the first admin with this one-time link: {address}{path}")


def _listen(port: int) -> socket.socket:
    """Held here and lent to the web server, so that requests wait while it starts or restarts."""
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number from 0 to 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in settings.LISTEN else socket.AF_INET
        return socket.create_server((settings.LISTEN, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise CommandError(
                f"WORKBENCH_LISTEN={settings.LISTEN} is no address of this machine."
            ) from error
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error.strerror})"
        raise CommandError(f"Port {port} {cause}. Choose another with --port.") from error


def _local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _prepare_database() -> None:
    try:
        check_database()
        upgrade_schema(_migrate)
    except WorkbenchError as error:
        raise CommandError(error) from error


def _migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0)


def _allow_open_files(count: int) -> None:
    """Each file of a large upload is held open, and macOS allows only 256 unless asked."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < count:
        wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
