from collections.abc import Iterator
from typing import Any

from django.core.management import CommandParser

from annotator.management.file_command import FileCommand
from srl.engine.grid import Grid, grid
from srl.engine.settings import APPROACHES
from srl.management.role_command import add_corpora


class Command(FileCommand):
    help = "Print the accuracy of the paper's five costs with approaches A to D, argument positions given."

    def add_arguments(self, parser: CommandParser) -> None:
        add_corpora(parser, "a corpus with gold roles to score on")

    def handle(self, *args: Any, **options: Any) -> None:
        test = list(self.read_sentences([options["input"]]))
        training = list(self.read_sentences(options["train"]))
        table = grid([(training, test)], lambda done, total: self.tell(f"Row {done + 1} of {total}"))
        self.write_result(_lines(table))


def _lines(table: Grid) -> Iterator[str]:
    yield f"{'Costs':10}" + "".join(f"{approach:>7}" for approach in APPROACHES) + "\n"
    for costs, row in table.items():
        yield f"{costs:10}" + "".join(f"{100 * counts.recall:7.1f}" for counts in row.values()) + "\n"
