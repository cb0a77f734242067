"""The disputes of a project, and each with its entries merged."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Prefetch, QuerySet
from django.urls import reverse

from annotator import stored
from annotator.models import Entry, Round, Sentence, Task
from annotator.rounds import unsettled
from annotator.schemes import inventory_of
from annotator.stored import Content
from mlf.inventory import Inventory
from mlf.merging import merge_facts
from projects.models import Project
from treebank.merging import Merged, frames_of, merge_frames


@dataclass(frozen=True)
class Dispute:
    round: Round
    inventory: Inventory

    @cached_property
    def entries(self) -> list[Entry]:
        """By name, so that a person keeps their place from one dispute to the next."""
        return sorted(self.round.entries.all(), key=lambda entry: entry.annotator.get_username())

    @property
    def annotators(self) -> list[User]:
        return [entry.annotator for entry in self.entries]

    @property
    def version(self) -> int:
        """The `dispute_version` of the very entries that are merged here."""
        return max(entry.revision_id for entry in self.entries)

    @cached_property
    def merged(self) -> Merged[Any]:
        contents = [entry.revision.content for entry in self.entries]
        if self.round.task == Task.MLF:
            return merge_facts([stored.decode_facts(rows) for rows in contents], self.inventory)
        return merge_frames([stored.decode_frames(rows) for rows in contents])

    @property
    def agreed(self) -> Content:
        return self.merged.agreed if self.round.task == Task.MLF else frames_of(self.merged.agreed)

    @property
    def differences(self) -> list[dict[str, Any]]:
        return [
            {
                "alternatives": [
                    {"annotators": [self.annotators[number] for number in versions], "claims": claims}
                    for claims, versions in alternatives
                ]
            }
            for alternatives in self.merged.differences
        ]

    @property
    def page(self) -> str:
        return dispute_url(self.round.sentence, self.round.task)


def disputed_rounds(project: Project, task: str | None = None, corpus: int | None = None) -> QuerySet[Round]:
    """In document order, with all that a `Dispute` reads."""
    rounds = unsettled(task).filter(state=Round.State.DISPUTED, sentence__corpus__project=project)
    entries = Prefetch("entries", Entry.objects.select_related("annotator", "revision"))
    return (
        (rounds.filter(sentence__corpus=corpus) if corpus else rounds)
        .select_related("sentence__corpus")
        .prefetch_related(entries)
        .order_by("sentence_id", "task")
    )


def disputes_of(project: Project, rounds: list[Round]) -> list[Dispute]:
    inventory = inventory_of(project)
    return [Dispute(round, inventory) for round in rounds]


def dispute_of(project: Project, sentence: Sentence, task: str) -> Dispute | None:
    round = disputed_rounds(project, task).filter(sentence=sentence).first()
    return Dispute(round, inventory_of(project)) if round else None


def next_dispute(project: Project, after: Sentence, task: str) -> int | None:
    """The key of the next other sentence in dispute, going round at the end."""
    keys = disputed_rounds(project, task).values_list("sentence", flat=True)
    return keys.filter(sentence__gt=after.pk).first() or keys.filter(sentence__lt=after.pk).first()


def dispute_url(sentence: Sentence, task: str) -> str:
    return reverse("annotator:dispute", args=[sentence.corpus.project_id, sentence.pk, task])
