"""Searches trees by a rule's condition part."""

from mlf.rules.index import SentenceIndex
from mlf.rules.interpreter import bound_nodes, refusal, written_slots
from mlf.rules.matching import ExplosionError, Matcher
from mlf.rules.parsing import parse_query
from mlf.rules.planning import Planner
from treebank.sentence import Sentence


class Query:
    def __init__(self, text: str) -> None:
        self.rule_set = parse_query(text)
        (rule,) = self.rule_set.rules
        self.plan = Planner(self.rule_set).plan(rule.conditions)
        self.slots = written_slots(rule, self.plan)

    def matches(self, sentence: Sentence) -> list[dict[str, int]]:
        """For each match the node of each variable that is not unsaid, in order of the nodes' numbers."""
        matcher = Matcher(SentenceIndex(sentence))
        try:
            rows = matcher.run(self.plan.steps, [()])
        except ExplosionError:
            raise refusal(self.rule_set, 0, sentence) from None
        distinct = {tuple(row[slot] for slot in self.slots.values()): row for row in rows}
        return [bound_nodes(self.slots, distinct[nodes], matcher.index.unsaid) for nodes in sorted(distinct)]
