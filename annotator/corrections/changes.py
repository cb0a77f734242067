"""What a correction makes of one sentence's gold, and how that is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

from django.db.models import TextChoices

from annotator import stored
from annotator.models import Change, Revision, Task
from annotator.schemes import Terms
from annotator.search.facts import FactCondition
from annotator.search.roles import Hit, RoleCondition, spelt
from annotator.stored import Content
from mlf.notation import render_fact
from mlf.patterns.replacements import Replacement, rewrite
from treebank.errors import WorkbenchError
from treebank.frames import Argument, Frame


class Remedy(TextChoices):
    REPLACE = "replace", "Replace the matched facts with"
    DELETE = "delete", "Delete the matched facts"
    RELABEL = "relabel", "Give the matched arguments the role"
    REMOVE = "remove", "Remove the matched arguments"


def remedies_for(asked: Mapping[str, Any]) -> list[Remedy]:
    """Those that have something to work on in a search."""
    of_facts = [Remedy.REPLACE, Remedy.DELETE] if asked["facts"] else []
    return of_facts + ([Remedy.RELABEL, Remedy.REMOVE] if asked["role"] or asked["argument"] else [])


class Edit(Protocol):
    """Works on the sentences that its condition has found."""

    task: Task

    def revision(self, key: int) -> int | None:
        """The gold that was matched, or None if it was a suggestion."""

    def content(self, key: int, gold: Revision) -> Content:
        """Raises `WorkbenchError` if the sentence must be skipped."""


@dataclass
class FactEdit:
    condition: FactCondition
    replacement: Replacement
    task: Task = Task.MLF

    def revision(self, key: int) -> int | None:
        return self.condition.found[key].sentence.revision

    def content(self, key: int, gold: Revision) -> Content:
        for goal in self.replacement.goals:
            if goal.type not in gold.covers:
                raise WorkbenchError(
                    f"Its gold does not cover {self.replacement.inventory[goal.type].label}."
                )
        return rewrite(stored.decode_facts(gold.content), self.condition.found[key].matches, self.replacement)


@dataclass
class RoleEdit:
    """Without a `role`, the arguments are removed."""

    condition: RoleCondition
    role: str
    task: Task = Task.ROLES

    def revision(self, key: int) -> int | None:
        return self.condition.found[key].revision

    def content(self, key: int, gold: Revision) -> Content:
        hits = set(self.condition.hits(key))
        return tuple(self._edited(frame, hits) for frame in stored.decode_frames(gold.content))

    def _edited(self, frame: Frame, hits: set[Hit]) -> Frame:
        arguments = (
            Argument(each.token, self.role) if Hit(frame.predicate, frame.sense, each) in hits else each
            for each in frame.arguments
        )
        return replace(frame, arguments=tuple(each for each in arguments if each.role))


class Line(NamedTuple):
    """A fact or an argument."""

    text: str
    tokens: tuple[int, ...]


def lines_of(task: str, rows: Sequence[Any], forms: Sequence[str], terms: Terms) -> list[Line]:
    if task == Task.MLF:
        facts = stored.decode_facts(rows)
        return [Line(render_fact(fact, forms, terms.known_types), fact.tokens) for fact in facts]
    return [
        Line(spelt(Hit(frame.predicate, frame.sense, each), forms, terms), (frame.predicate, each.token))
        for frame in stored.decode_frames(rows)
        for each in frame.arguments
    ]


class Difference(NamedTuple):
    change: Change
    removed: list[Line]
    added: list[Line]

    @property
    def highlights(self) -> list[int]:
        return sorted({token for line in self.removed + self.added for token in line.tokens if token})


def difference(change: Change, task: str, terms: Terms) -> Difference:
    if change.content is None:
        return Difference(change, [], [])
    forms = change.sentence.forms
    before, after = (lines_of(task, rows, forms, terms) for rows in (change.before.content, change.content))
    return Difference(
        change, [each for each in before if each not in after], [each for each in after if each not in before]
    )
