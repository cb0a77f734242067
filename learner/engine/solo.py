"""What one rule finds, apart from its rivals."""

from dataclasses import replace

from mlf.facts import Fact
from mlf.inventory import Inventory
from mlf.rules import Derivation, Interpreter, Rule, RuleSet
from treebank.sentence import Sentence


def contest_of(fact: Fact, inventory: Inventory) -> tuple[str, tuple[int, ...]]:
    """Facts compete when this is equal."""
    return fact.key if inventory[fact.type].several else (fact.type, fact.tokens[:1])


class Solo:
    """A rule below the `revise` line still sees the facts of the draft rules."""

    def __init__(self, rule: Rule, rule_set: RuleSet) -> None:
        self._rule = rule
        drafts = [each for each in rule_set.rules if each.draft and not rule.draft]
        revised = rule_set.revised if drafts else ()
        self._interpreter = Interpreter(replace(rule_set, rules=(*drafts, rule), revised=revised))

    def matches(self, sentence: Sentence) -> list[Derivation]:
        """Those that score above 0."""
        found = self._interpreter.candidates(sentence)
        return [each for each in found if each.rule is self._rule and each.score > 0]

    def winners(self, sentence: Sentence) -> list[Derivation]:
        rule_set = self._interpreter.rule_set
        if not rule_set.revised:
            return self._interpreter.interpret(sentence)
        worst_first = sorted(self.matches(sentence), key=lambda each: each.score)
        return list({contest_of(each.fact, rule_set.inventory): each for each in worst_first}.values())
