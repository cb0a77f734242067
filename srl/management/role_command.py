"""What the file commands that train a role model have in common."""

from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotator.management.file_command import FileCommand
from srl import engine
from srl.engine.settings import BEST_COSTS, COSTS


def add_corpora(parser: CommandParser, about_input: str) -> None:
    parser.add_argument("input", type=Path, metavar="INPUT", help=about_input)
    parser.add_argument(
        "--train",
        nargs="+",
        action="extend",
        required=True,
        type=Path,
        metavar="FILE",
        help="corpora with roles; of equally near samples the earlier comes first",
    )


class RoleCommand(FileCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        add_corpora(parser, "a corpus with trees")
        parser.add_argument("--costs", choices=COSTS, default=BEST_COSTS, help="default: %(default)s")

    def train(self, options: dict[str, Any], given: str = "arguments") -> engine.Model:
        model = engine.train(self.read_sentences(options["train"]), options["costs"], given)
        self.tell(f"Training samples: {len(model.samples)}")
        return model
