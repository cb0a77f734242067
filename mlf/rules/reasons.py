"""Why a match scores what it does: the few weights, of a rule set's thousands, that count for it.

>>> from mlf.rules import Interpreter, parse
>>> from treebank.sentence import Sentence, Token
>>> from treebank.tree import Tree
>>> sentence = Sentence("1", (Token("tapes", tag="NNS"),), Tree((-1, 0), ("", "root"), ()))
>>> rules = parse("n = [] ==> object(n) + noun(n).  score noun(x): +2 if x = [cat: NNS] -2 if x = [cat: VB].")
>>> [(_, reasons)] = Interpreter(rules).explain(sentence)
>>> [(each.kind, each.name, each.nodes, each.total) for each in reasons]
[('rule', '', {'n': 1}, 1.0), ('score', 'noun', {'x': 1}, 2.0)]
"""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from mlf.rules.matching import Row
from mlf.rules.syntax import Conjunction, Rule, RuleSet, Weighted
from mlf.rules.weighing import Scale, Weighing


class Reason(NamedTuple):
    """A rule, the case that won a choice, or a score. `held` has its weighted conditions that hold."""

    kind: Literal["rule", "choice", "score"]
    name: str
    nodes: dict[str, int]
    conditions: Conjunction
    weight: float
    held: list[Weighted]

    @property
    def total(self) -> float:
        return self.weight + sum(term.weight for term in self.held)


class Reasoner:
    """Retraces the weighing of one sentence. The totals of a match's reasons add up to its score."""

    def __init__(self, rule_set: RuleSet, weighing: Weighing) -> None:
        self._rule_set, self._weighing = rule_set, weighing

    def reasons(self, rule: Rule, scale: Scale, row: Row, choice: str = "") -> Iterator[Reason]:
        weighing, nodes = self._weighing, self._said(scale.slots, row)
        kind: Literal["rule", "choice"] = "choice" if choice else "rule"
        held = weighing.held(scale.file, row)
        yield Reason(kind, choice or rule.name, nodes, rule.conditions, scale.weight, held)
        for name, slots, _ in scale.scores:
            if held := weighing.held(weighing.scales.scores[name], tuple(row[slot] for slot in slots)):
                parameters = dict(zip(self._rule_set.scores[name].parameters, slots, strict=True))
                yield Reason("score", name, self._said(parameters, row), (), 0.0, held)
        for (name, (slot,), _), node in zip(scale.choices, row[len(row) - len(scale.choices) :], strict=True):
            if offer := next((each for each in weighing.offers[name, row[slot]] if each.node == node), None):
                case, cases = self._rule_set.choices[name].cases[offer.case], weighing.scales.choices[name]
                yield from self.reasons(case, cases.scales[offer.case], offer.row, name)

    def _said(self, slots: Mapping[str, int], row: Row) -> dict[str, int]:
        return {name: row[slot] for name, slot in slots.items() if row[slot] != self._weighing.unsaid}
