"""Applies a rule set: every match proposes facts, and the proposals compete."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mlf.facts import Fact
from mlf.inventory import FactType, Layout
from mlf.rules.index import SentenceIndex
from mlf.rules.matching import MAX_PARTIAL_MATCHES, ExplosionError, Matcher, Row, StepTree
from mlf.rules.planning import Plan, plan_rules
from mlf.rules.reasons import Reason, Reasoner
from mlf.rules.sorts import Key, with_sorts
from mlf.rules.syntax import Rule, RuleSet, variables
from mlf.rules.weighing import Scales, Weighing
from treebank.errors import InputError
from treebank.sentence import Sentence


class Derivation(NamedTuple):
    """A fact and the match that made it. `nodes` leaves out the variables that were unsaid."""

    fact: Fact
    rule: Rule
    nodes: dict[str, int]
    score: float


class _Proposal(NamedTuple):
    """The fields are in the order that decides a competition: the least proposal wins."""

    minus_score: float
    rule: int
    minus_said: int
    spread: int
    key: Key
    row: Row


class _Outcome(NamedTuple):
    proposals: list[_Proposal]
    winners: list[_Proposal]
    draft: dict[Key, _Proposal]

    @property
    def credited(self) -> list[_Proposal]:
        """The winners, where a fact that revision confirms is credited to its draft rule."""
        draft = self.draft
        return [
            draft[p.key]._replace(minus_score=p.minus_score) if p.key in draft else p for p in self.winners
        ]


class Interpreter:
    """Making one plans every rule, so keep it for a whole corpus."""

    def __init__(self, rule_set: RuleSet) -> None:
        self.rule_set = rule_set
        planner, plans = plan_rules(rule_set)
        drafting = [bool(rule_set.revised) and rule.draft for rule in rule_set.rules]
        self._draft_steps = StepTree.of((n, plan) for n, plan in enumerate(plans) if drafting[n])
        self._steps = StepTree.of((n, plan) for n, plan in enumerate(plans) if not drafting[n])
        self._vetoes = {number for number, rule in enumerate(rule_set.rules) if rule.is_veto}
        self._scales = Scales(rule_set, planner)
        self._rule_scales = self._scales.of_rules(rule_set.rules, plans)
        self._slots = [written_slots(rule, plan) for rule, plan in zip(rule_set.rules, plans, strict=True)]

    def interpret(self, sentence: Sentence) -> list[Derivation]:
        """The facts that win, in token order."""
        winners = self._compete(SentenceIndex(sentence), losers=False).credited
        return self._derivations(winners, winners, sentence)

    def candidates(self, sentence: Sentence) -> list[Derivation]:
        """What every match proposes, whatever its score, in token order."""
        outcome = self._compete(SentenceIndex(sentence), losers=True)
        return self._derivations(outcome.proposals, outcome.winners, sentence)

    def explain(self, sentence: Sentence) -> list[tuple[Derivation, list[Reason]]]:
        """The facts that win, each with the parts of its score. These may be those of a revising rule."""
        index = SentenceIndex(sentence)
        outcome = self._compete(index, losers=False)
        drafting, deciding = (
            Reasoner(self.rule_set, Weighing(self._scales, Matcher(each)))
            for each in (SentenceIndex(sentence), index)
        )
        reasons = {}
        for winner in outcome.winners:
            rule, scale = self.rule_set.rules[winner.rule], self._rule_scales[winner.rule]
            reasons[winner.key] = list(
                (drafting if rule.draft else deciding).reasons(rule, scale, winner.row)
            )
        derivations = self._derivations(outcome.credited, outcome.winners, sentence)
        return [(each, reasons[each.fact.key]) for each in derivations]

    def _compete(self, index: SentenceIndex, *, losers: bool) -> _Outcome:
        rules, revised = self.rule_set.rules, self.rule_set.revised
        early = list(self._proposals(self._draft_steps, index, losers)) if revised else []
        draft = {proposal.key: proposal for proposal in self._winners(early)}
        index.set_draft(list(draft))
        late = list(self._proposals(self._steps, index, losers))
        standing = (p for p in draft.values() if p.key[0] not in revised or rules[p.rule].is_firm)
        vetoes = (p for p in early if p.rule in self._vetoes)
        return _Outcome(early + late, self._winners([*standing, *vetoes, *late]), draft)

    def _proposals(self, steps: StepTree, index: SentenceIndex, losers: bool) -> Iterator[_Proposal]:
        matcher = Matcher(index)
        weighing = Weighing(self._scales, matcher)
        heads = (*index.geometry.heads, 0)
        try:
            for number, rows in matcher.matches(steps):
                for row, score in weighing.scored(self._rule_scales[number], rows):
                    if score > 0 or losers or number in self._vetoes:
                        yield from self._propose(number, row, score, heads)
        except ExplosionError as explosion:
            raise refusal(self.rule_set, explosion.rule, index.geometry.sentence) from None

    def _propose(self, number: int, row: Row, score: float, heads: tuple[int, ...]) -> Iterator[_Proposal]:
        slots = self._slots[number]
        for action in self.rule_set.rules[number].actions:
            first, *others = [heads[row[slots[name]]] if name else 0 for name in action.variables]
            if first and first not in others:
                distances = [abs(token - first) for token in others if token]
                tokens = (first, *_trimmed(others, self.rule_set.inventory[action.type]))
                yield _Proposal(-score, number, -len(distances), sum(distances), (action.type, tokens), row)

    def _winners(self, proposals: Iterable[_Proposal]) -> list[_Proposal]:
        """A veto competes with its score's sign turned, and where it wins there is no fact."""
        best: dict[Key, _Proposal] = {}
        for proposal in proposals:
            name, tokens = proposal.key
            contest = proposal.key if self.rule_set.inventory[name].several else (name, tokens[:1])
            if proposal.rule in self._vetoes:
                proposal = proposal._replace(minus_score=-proposal.minus_score)
            if proposal.minus_score < 0 and (contest not in best or proposal < best[contest]):
                best[contest] = proposal
        return [proposal for proposal in best.values() if proposal.rule not in self._vetoes]

    def _derivations(
        self, proposals: list[_Proposal], winners: list[_Proposal], sentence: Sentence
    ) -> list[Derivation]:
        inventory, unsaid = self.rule_set.inventory, len(sentence.tree.parents)
        order = {name: place for place, name in enumerate(inventory)}
        proposals = sorted(proposals, key=lambda p: (p.key[1][0], order[p.key[0]], p.key, p))
        facts = with_sorts([p.key for p in proposals], inventory, among=[p.key for p in winners])
        return [
            Derivation(
                fact,
                self.rule_set.rules[p.rule],
                bound_nodes(self._slots[p.rule], p.row, unsaid),
                -p.minus_score,
            )
            for fact, p in zip(facts, proposals, strict=True)
        ]


def written_slots(rule: Rule, plan: Plan) -> dict[str, int]:
    """The slots of the rule's own variables, without those of its patterns. Choices fill the last."""
    slots = {variable: plan.slots[variable] for variable in variables(rule.conditions)}
    chosen = [name for use in rule.uses for name in use.arguments if name not in slots]
    return slots | {name: slot for slot, name in enumerate(chosen, len(plan.slots))}


def bound_nodes(slots: dict[str, int], row: Row, unsaid: int) -> dict[str, int]:
    return {variable: row[slot] for variable, slot in slots.items() if row[slot] != unsaid}


def refusal(rule_set: RuleSet, number: int, sentence: Sentence) -> InputError:
    rule = rule_set.rules[number]
    culprit = f"rule {rule.name or number + 1}" if rule.actions else "the query"
    cause = (
        f"{culprit} tries more than {MAX_PARTIAL_MATCHES:,} partial matches in sentence {sentence.id}; "
        "relate its variables to each other, or describe them more narrowly"
    )
    return InputError(cause, file=rule_set.file, line=rule.line)


def _trimmed(arguments: list[int], fact_type: FactType) -> list[int]:
    """Unsaid arguments at the end of an open list are dropped."""
    while fact_type.layout is Layout.OPEN_LIST and arguments and not arguments[-1]:
        arguments.pop()
    return arguments
