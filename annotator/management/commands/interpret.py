from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotator.management.mlf_command import MlfCommand
from mlf import files, rules, starters
from mlf.files import Mlf
from mlf.rules.syntax import RuleSet
from treebank.sentence import Sentence

SAMPLE_SIZE = 200


class Command(MlfCommand):
    help = "Apply a starter set or a rule file to trees, and write their MLFs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("trees", nargs="+", type=Path, metavar="TREES")
        parser.add_argument(
            "--rules",
            metavar="NAME_OR_FILE",
            help=f"a rule file or one of {', '.join(starters.NAMES)} (default: the one that fits the labels)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        sentences = self.read_sentences(options["trees"])
        sample = list(islice(sentences, SAMPLE_SIZE))
        rule_set = self.load_rules(options["rules"] or self.choose_starter(sample))
        self.write_result(files.write(self.interpret(rule_set, chain(sample, sentences)), rule_set.inventory))

    def choose_starter(self, sample: list[Sentence]) -> str:
        name = starters.choose(sample)
        if name is None:
            raise CommandError("no starter set fits the labels of these trees: name a rule file with --rules")
        self.tell(f"Using the starter set {name}.")
        return name

    def interpret(self, rule_set: RuleSet, sentences: Iterable[Sentence]) -> Iterator[Mlf]:
        interpreter = rules.Interpreter(rule_set)
        sentence_count = fact_count = 0
        for sentence in sentences:
            facts = tuple(derivation.fact for derivation in interpreter.interpret(sentence))
            sentence_count += 1
            fact_count += len(facts)
            yield Mlf(sentence.id, sentence.forms, facts)
        self.tell(f"Sentences: {sentence_count}. Facts: {fact_count}.")
