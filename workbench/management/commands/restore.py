from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from treebank.errors import WorkbenchError
from workbench.backups.restoring import restore


class Command(BaseCommand):
    help = "Bring back everything from a backup of either database, or nothing. The server must be stopped."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="back up the data that is there, and then replace it"
        )
        parser.add_argument("--mend", action="store_true", help="change values that PostgreSQL cannot hold")

    def handle(self, *args: Any, file: Path, replace: bool, mend: bool, **options: Any) -> None:
        try:
            manifest = restore(file, replace=replace, mend=mend, tell=self.tell)
        except WorkbenchError as error:
            raise CommandError(str(error)) from error
        self.tell(f"Restored: {manifest.summary()}")

    def tell(self, message: str) -> None:
        self.stderr.write(message, style_func=str)
