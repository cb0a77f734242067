from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotator.management.file_command import FileCommand
from treebank import formats


class Command(FileCommand):
    help = "Write treebank files as one file in another format, and say what that format cannot hold."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--to", required=True, choices=sorted(formats.FORMATS), help="the format to write"
        )

    def handle(self, files: list[Path], to: str, **options: Any) -> None:
        self.write_result(formats.write(self.read_sentences(files), to, self.tell))
