import time
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from jobs.models import Job, State
from jobs.running import run_job
from treebank.errors import WorkbenchError
from workbench.models import Arrival
from workbench.transfer.arrivals import discard
from workbench.transfer.importing import start_project_import


class Command(BaseCommand):
    help = "Make a new project of an exported one, and print its number. It needs no running server."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--name", default="", help="by default, its own")
        parser.add_argument("--admin", help="an existing account that becomes an admin of it")
        parser.add_argument(
            "--match-accounts",
            action="store_true",
            help="give people's work and roles to existing accounts of the same name",
        )

    def handle(
        self, *args: Any, file: Path, name: str, admin: str | None, match_accounts: bool, **options: Any
    ) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        user = User.objects.filter(username=admin).first()
        if admin and not user:
            raise CommandError(f"There is no account called {admin!r}.")
        try:
            with file.open("rb") as source:
                job = start_project_import(
                    source, file.name, user, name=name[:200], trusted=True, match_accounts=match_accounts
                )
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from error
        except WorkbenchError as error:
            raise CommandError(str(error)) from error
        for person in _finish(job)["people"]:
            account = "a new account without a password" if person["new"] else "an existing account"
            self.stderr.write(f"{person['was']} is {person['is']} here, {account}", style_func=str)
        self.stdout.write(str(job.project_id))


def _finish(job: Job) -> Any:
    """The job runs here, unless a worker has claimed it first."""
    while job.is_active:
        run_job(job.pk)
        job.refresh_from_db()
        time.sleep(0.5 * job.is_active)
    if job.state != State.DONE:
        discard(Arrival.objects.get(job=job))
        raise CommandError(job.error or "The import was cancelled.")
    return job.result
