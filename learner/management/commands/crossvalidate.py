from collections.abc import Collection, Iterator, Mapping
from typing import Any

from django.core.management import CommandParser

from annotator.management.mlf_command import score_table, table
from learner.engine import LEARNERS
from learner.engine.evaluation import crossvalidate
from learner.management.gold_command import GoldCommand
from mlf.inventory import Inventory
from mlf.rules.syntax import RuleSet
from mlf.scoring import Score
from treebank.scores import Counts


class Command(GoldCommand):
    help = "Cross-validate the learners, and print the tables of Klenner, Rinaldi and Hess (2004)."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--folds", type=int, default=10, help="default: %(default)s")
        parser.add_argument("--learner", choices=list(LEARNERS), help="default: each of them")
        parser.add_argument("--seed", type=int, default=0, help="decides which sentence goes in which fold")
        parser.add_argument(
            "--made-by", metavar="RULES", help="say in the report that these rules made the gold"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        examples, inventory = self.read_examples(options["trees"], options["gold"])
        scores, rule_sets = {}, {}
        for name in [options["learner"]] if options["learner"] else LEARNERS:
            self.tell(f"Learner: {name}")
            scores[name] = crossvalidate(
                LEARNERS[name],
                examples,
                inventory,
                options["folds"],
                seed=options["seed"],
                progress=lambda done, total: self.tell(f"Fold {done} of {total}"),
            )
            rule_sets[name] = LEARNERS[name](examples, inventory)
        title = f"{min(options['folds'], len(examples))}-fold cross-validation on {len(examples)} sentences\n"
        if options["made_by"]:
            title += f"The gold is rule-made: it is the output of {options['made_by']}.\n"
        self.write_result([title, *_report(scores, rule_sets, inventory)])


def _report(
    scores: Mapping[str, Score], rule_sets: Mapping[str, RuleSet], inventory: Inventory
) -> Iterator[str]:
    verbal = [name for name, fact_type in inventory.items() if fact_type.host == "e"]
    yield "\nAll facts (Figure 7)\n"
    yield from _results({name: score.overall for name, score in scores.items()})
    yield f"\nVerb interpretation: {', '.join(verbal)} (Figure 8)\n"
    yield from _results({name: sum(map(score.of_type, verbal), Counts()) for name, score in scores.items()})
    yield "\nRules learned from all the gold (Figure 9)\n"
    rows = [
        (f"{name}, {scope}", *_statistics(rule_set, types))
        for name, rule_set in rule_sets.items()
        for scope, types in (("all facts", inventory), ("verbs", verbal))
    ]
    yield from table([("", "rules", "most frequent rules", "single rules"), *rows])
    for name, score in scores.items():
        yield f"\nBy fact type: {name}\n"
        yield from score_table("type", score.overall, score.by_type)


def _results(columns: Mapping[str, Counts]) -> Iterator[str]:
    results = [(counts.precision, counts.recall, counts.f1) for counts in columns.values()]
    return table([("", *columns), *zip(("precision", "recall", "F1"), *results, strict=True)])


def _statistics(rule_set: RuleSet, types: Collection[str]) -> tuple[int, str, int]:
    """How many rules make these types, the five highest supports, and how many rest on one example."""
    rules = [rule for rule in rule_set.rules if any(action.type in types for action in rule.actions)]
    supports = sorted((rule.support or 0 for rule in rules), reverse=True)
    return len(rules), ",".join(map(str, supports[:5])), supports.count(1)
