from typing import Any

from django.core.management import CommandParser

from learner.engine import DEFAULT_LEARNER, LEARNERS
from learner.management.gold_command import GoldCommand
from mlf import rules


class Command(GoldCommand):
    help = "Learn a rule file from trees and their gold MLFs."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--learner", choices=list(LEARNERS), default=DEFAULT_LEARNER, help="default: %(default)s"
        )
        parser.add_argument(
            "--start", metavar="NAME_OR_FILE", help="a starter set or rule file to improve on"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        start = self.load_rules(options["start"]) if options["start"] else None
        examples, inventory = self.read_examples(options["trees"], options["gold"])
        rule_set = LEARNERS[options["learner"]](examples, inventory, start=start)
        self.write_result([rules.render(rule_set)])
        self.tell(f"Rules learned: {len(rule_set.rules)}.")
