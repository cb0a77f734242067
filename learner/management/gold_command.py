"""What the commands that learn from trees and a gold file have in common."""

from pathlib import Path

from django.core.management import CommandError, CommandParser

from annotator.management.mlf_command import MlfCommand
from learner.engine.examples import Example
from mlf.inventory import Inventory
from mlf.joining import join


class GoldCommand(MlfCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("trees", nargs="+", type=Path, metavar="TREES")
        parser.add_argument("--gold", required=True, type=Path, metavar="GOLD.mlf")

    def read_examples(self, trees: list[Path], gold_path: Path) -> tuple[list[Example], Inventory]:
        """The sentences that have gold, and the gold's fact types. Gold that joins no sentence is told."""
        gold = self.read_mlfs(gold_path)
        sentences = list(self.read_sentences(trees))
        examples, problems = join(sentences, gold.mlfs)
        for problem in problems:
            self.tell(problem)
        if not examples:
            raise CommandError(f"{gold_path} has no MLF for any sentence of the trees")
        self.tell(f"Sentences with gold: {len(examples)} of {len(sentences)}.")
        return examples, gold.inventory
