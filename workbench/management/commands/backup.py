from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from treebank.errors import WorkbenchError
from workbench.backups.writing import back_up


class Command(BaseCommand):
    help = "Write all accounts and projects, as they are at one moment, to a zip. The server may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("-o", "--output", type=Path, required=True, help="written whole or not at all")

    def handle(self, *args: Any, output: Path, **options: Any) -> None:
        try:
            manifest = back_up(output)
        except WorkbenchError as error:
            raise CommandError(str(error)) from error
        self.stderr.write(f"{output}: {manifest.summary()}", style_func=str)
