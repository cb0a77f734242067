from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotator.management.gold_conversion import GoldConversion
from mlf import exports
from treebank import formats


class Command(GoldConversion):
    help = "Write treebank or MLF files as one file in another format, and say what is lost."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--to",
            required=True,
            choices=sorted([*formats.FORMATS, *exports.FORMATS]),
            help="the format to write",
        )

    def handle(self, files: list[Path], to: str, **options: Any) -> None:
        if to in exports.FORMATS:
            self.write_result(self.convert_gold(files, to))
        else:
            self.write_result(formats.write(self.read_sentences(files), to, self.tell))
