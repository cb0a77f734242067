"""What the file commands that read MLFs or rules and print scores have in common."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from django.core.management import CommandError

from annotator.management.file_command import FileCommand
from mlf import files, rules, starters
from mlf.files import MlfFile
from mlf.inventory import DEFAULT_INVENTORY
from mlf.rules.syntax import RuleSet
from treebank import formats
from treebank.scores import Counts
from treebank.text import decode


class MlfCommand(FileCommand):
    def read_mlfs(self, path: Path) -> MlfFile:
        """The MLFs of a file, or of all the files in an archive. Problems are told."""
        whole = MlfFile(DEFAULT_INVENTORY, [], [])
        for name, data in formats.unpack(self.read_bytes(path), str(path)):
            part = files.read(decode(data, name, self.encoding), name, whole.inventory)
            whole = MlfFile(part.inventory, whole.mlfs + part.mlfs, whole.problems + part.problems)
        for problem in whole.problems:
            self.tell(problem)
        return whole

    def load_rules(self, name: str) -> RuleSet:
        if name in starters.NAMES:
            return rules.parse(starters.text(name), name)
        if not Path(name).exists():
            raise CommandError(f"{name} is neither a file nor a starter set ({', '.join(starters.NAMES)})")
        # --encoding is for an old treebank. The rules that `learn` wrote for it are UTF-8 all the same.
        return rules.parse(decode(self.read_bytes(Path(name)), name), name)


def table(rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """Lines in which the first column is aligned left and the others right."""
    cells = [[_cell(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for label, *values in cells:
        yield "  ".join([label.ljust(widths[0]), *map(str.rjust, values, widths[1:])]) + "\n"


def score_table(heading: str, overall: Counts, parts: Mapping[str, Counts]) -> Iterator[str]:
    rows = [
        (name, counts.precision, counts.recall, counts.f1, counts.right, counts.found, counts.gold)
        for name, counts in [("overall", overall), *parts.items()]
    ]
    return table([(heading, "precision", "recall", "F1", "right", "found", "gold"), *rows])


def _cell(value: object) -> str:
    return f"{value:.3f}" if isinstance(value, float) else str(value)
