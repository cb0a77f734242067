"""Runs planned steps over a sentence, on all partial matches at once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from mlf.rules.index import NodeTest, SentenceIndex
from mlf.rules.planning import Bind, Check, CheckLink, Choose, Exclude, Plan, Step

MAX_PARTIAL_MATCHES = 200_000

Row = tuple[int, ...]


class ExplosionError(Exception):
    """The rule with this number tried too many partial matches."""

    def __init__(self, rule: int) -> None:
        self.rule = rule


@dataclass(slots=True)
class StepTree:
    """The plans of many rules, with the steps that they begin with in common stored once.

    `ending` numbers the rules that are complete here, and `first_rule` the earliest that passes through.
    Steps that bind are filed under their test, so that one look-up rules out all that cannot apply.
    """

    first_rule: int = 0
    ending: list[int] = field(default_factory=list)
    onward: dict[NodeTest | None, list[tuple[Step, "StepTree"]]] = field(default_factory=dict)

    @staticmethod
    def of(plans: Iterable[tuple[int, Plan]]) -> "StepTree":
        """The tree of the plans, each given with its rule's number."""
        root = StepTree()
        known: dict[tuple[int, Step], StepTree] = {}
        for rule, plan in plans:
            tree = root
            for step in plan.steps:
                if (key := (id(tree), step)) not in known:
                    known[key] = StepTree(rule)
                    test = step.test if isinstance(step, Bind) else None
                    tree.onward.setdefault(test, []).append((step, known[key]))
                tree = known[key]
            tree.ending.append(rule)
        return root


class Matcher:
    """Matches in one sentence, and counts the partial matches that the current rule has cost."""

    def __init__(self, index: SentenceIndex) -> None:
        self.index = index
        self.rule = 0
        self._spent = 0

    def matches(self, root: StepTree) -> Iterator[tuple[int, list[Row]]]:
        """Each rule that matches, with its rows. Steps run before the next is asked for count as its own."""
        passing = self.index.passing
        waiting: list[tuple[StepTree, list[Row], int]] = [(root, [()], 0)]
        while waiting:
            tree, rows, spent = waiting.pop()
            for rule in tree.ending:
                self.rule, self._spent = rule, spent
                yield rule, rows
            for test, steps in tree.onward.items():
                if test is None or passing[test]:
                    for step, subtree in steps:
                        self.rule, self._spent = subtree.first_rule, spent
                        if continued := self._step(step, rows):
                            waiting.append((subtree, continued, self._spent))

    def run(self, steps: Sequence[Step], rows: list[Row]) -> list[Row]:
        for step in steps:
            if not rows:
                break
            rows = self._step(step, rows)
        return rows

    def holds(self, steps: Sequence[Step], row: Row) -> bool:
        """Whether the steps can continue the row. The search ends at the first match."""
        waiting = [(0, row)]
        while waiting:
            done, row = waiting.pop()
            if done == len(steps):
                return True
            if type(step := steps[done]) is CheckLink:
                if self.index.tables[step.link][row[step.source]] >> row[step.target] & 1:
                    waiting.append((done + 1, row))
            else:
                waiting += [(done + 1, continued) for continued in self._step(step, [row])]
        return False

    def _step(self, step: Step, rows: list[Row]) -> list[Row]:
        if type(step) is Bind:  # by far the commonest, and a class pattern costs more
            return self._bind(step, rows)
        match step:
            case Check():
                passing, slot = self.index.passing[step.test], step.slot
                return [row for row in rows if passing >> row[slot] & 1]
            case CheckLink():
                table = self.index.tables[step.link]
                return [row for row in rows if table[row[step.source]] >> row[step.target] & 1]
            case Exclude():
                return [row for row in rows if not self.holds(step.steps, row)]
        assert isinstance(step, Choose)
        return self._choose(step, rows)

    def _bind(self, step: Bind, rows: list[Row]) -> list[Row]:
        passing, tables = self.index.passing[step.test], self.index.tables
        if not passing:
            return []
        continued: list[Row] = []
        for row in rows:
            nodes = passing
            for link, slot in step.links:
                nodes &= tables[link][row[slot]]
            if nodes:
                for slot in step.apart:
                    nodes &= ~(1 << row[slot])
                self._spent += nodes.bit_count()
                if self._spent > MAX_PARTIAL_MATCHES:
                    raise ExplosionError(self.rule)
                while nodes:
                    node = nodes.bit_length() - 1
                    continued.append((*row, node))
                    nodes ^= 1 << node
        return continued

    def _choose(self, step: Choose, rows: list[Row]) -> list[Row]:
        width, unsaid = len(rows[0]), self.index.unsaid
        continued: dict[Row, None] = {}
        for steps, keep in step.branches:
            found = self.run(steps, rows)
            for row in found:
                continued[(*row[:width], *[unsaid if slot is None else row[slot] for slot in keep])] = None
            if step.optional and found:
                served = {row[:width] for row in found}
                rows = [row for row in rows if row not in served]
        if step.optional:
            nothing = (unsaid,) * len(step.branches[0].keep)
            return [*continued, *[row + nothing for row in rows]]
        return list(continued)
