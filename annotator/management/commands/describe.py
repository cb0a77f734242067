import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotator.management.file_command import FileCommand
from treebank.formats.description import Description, describe


class Command(FileCommand):
    help = "Say what treebank files hold: format, sentences, tokens, predicates, arguments and problems."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print one JSON object")

    def handle(self, files: list[Path], as_json: bool, **options: Any) -> None:
        description = describe(self.open_files(files))
        self.write_result([_as_json(description) if as_json else _as_text(description)])


def _summary(description: Description) -> dict[str, str | int]:
    return {
        "format": ", ".join(description.formats),
        "sentences": description.sentences,
        "tokens": description.tokens,
        "predicates": description.predicates,
        "arguments": description.arguments,
    }


def _as_json(description: Description) -> str:
    problems = [asdict(problem) for problem in description.problems]
    return json.dumps({**_summary(description), "problems": problems}, ensure_ascii=False) + "\n"


def _as_text(description: Description) -> str:
    summary = {**_summary(description), "problems": len(description.problems)}
    lines = [f"{name:<12}{value}" for name, value in summary.items()]
    return "\n".join([*lines, *(f"  {problem}" for problem in description.problems)]) + "\n"
