from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from annotator.whole_files import written_whole
from projects.models import Project
from treebank.errors import WorkbenchError
from workbench.transfer.exporting import write_project


class Command(BaseCommand):
    help = "Write a whole project, with everyone's work, to a zip. The server may go on running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", help="its name, or the number in its address")
        parser.add_argument("-o", "--output", type=Path, required=True, help="written whole or not at all")

    def handle(self, *args: Any, project: str, output: Path, **options: Any) -> None:
        found = _find(project)
        try:
            with written_whole(output, private=True) as file:
                manifest = write_project(found, file)
        except OSError as error:
            raise CommandError(f"{output}: {error.strerror}") from error
        except WorkbenchError as error:
            raise CommandError(str(error)) from error
        self.stderr.write(f"{output}: {found}, {sum(manifest.tables.values()):,} rows", style_func=str)


def _find(wanted: str) -> Project:
    projects = list(Project.objects.filter(deleted_at=None))
    found = [each for each in projects if wanted == str(each.pk)] or [
        each for each in projects if wanted == each.name
    ]
    if len(found) != 1:
        known = "".join(f"\n  {each.pk}  {each.name}" for each in found or projects)
        raise CommandError(
            f"{'Several projects are' if found else 'No project is'} called {wanted!r}.{known}"
        )
    return found[0]
