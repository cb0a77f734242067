"""Searches trees by a rule's condition part."""

from mlf.rules.expansion import Choice, Part, Scope, expand
from mlf.rules.index import SentenceIndex
from mlf.rules.interpreter import bound_nodes, refusal, written_slots
from mlf.rules.matching import ExplosionError, Matcher
from mlf.rules.parsing import parse_query
from mlf.rules.planning import Planner
from treebank.errors import InputError
from treebank.sentence import Sentence


class Query:
    def __init__(self, text: str, limit: int | None = None) -> None:
        """`limit` is on its conditions with patterns written out, since planning is slow for thousands."""
        self.rule_set = parse_query(text)
        (rule,) = self.rule_set.rules
        if limit and _size(expand(rule.conditions, self.rule_set.patterns)) > limit:
            raise InputError(f"a search may have {limit} conditions, with patterns written out")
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


def _size(part: Part) -> int:
    match part:
        case Scope():
            return sum(map(_size, part.parts))
        case Choice():
            return sum(_size(each) for branch in part.branches for each in branch)
    return 1
