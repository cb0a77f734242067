"""How much of what was suggested people have kept.

A sentence counts once: its gold against the suggestion at its first save. Later suggestions may have been
learned from that very sentence, and one that came with imported gold was never annotated from a suggestion.
"""

from dataclasses import dataclass
from itertools import accumulate

from django.db.models import Count, Q, Sum, Window
from django.db.models.functions import Ntile

from annotator import stored
from annotator.models import Gold, Revision, Task
from projects.models import Project

MOST_STRETCHES = 8
SHORTEST_STRETCH = 5
_COUNTS = ("kept", "dropped", "added")


@dataclass(frozen=True)
class Stretch:
    """Sentences that were annotated one after the other. A changed fact or role is dropped and added."""

    sentences: int
    kept: int
    dropped: int
    added: int

    @property
    def suggested(self) -> int:
        return self.kept + self.dropped

    @property
    def share(self) -> float | None:
        return self.kept / self.suggested if self.suggested else None


@dataclass(frozen=True)
class Acceptance:
    task: Task
    total: Stretch
    stretches: list[Stretch]

    @property
    def curve(self) -> list[tuple[int, float]]:
        """The share in each stretch, by the number of sentences at its end."""
        ends = accumulate(each.sentences for each in self.stretches)
        pairs = zip(ends, self.stretches, strict=True)
        return [(end, each.share) for end, each in pairs if each.share is not None]


def count_changes(revision: Revision, task: str, first: Revision) -> None:
    """Fill in how the revision differs from the suggestion in `first`, the first of its sentence."""
    if first.suggested is not None:
        offered, decided = stored.claims_of(task, first.suggested), stored.claims_of(task, revision.content)
        revision.kept = len(offered & decided)
        revision.dropped, revision.added = len(offered - decided), len(decided - offered)


def acceptance_of(project: Project) -> list[Acceptance]:
    """For each task in which somebody has worked from a suggestion."""
    return [each for task in Task if (each := _acceptance(project, task))]


def _acceptance(project: Project, task: Task) -> Acceptance | None:
    gold = Gold.objects.filter(sentence__corpus__project=project, task=task, revision__kept__isnull=False)
    if not (count := gold.count()):
        return None
    parts = range(1, min(MOST_STRETCHES, max(count // SHORTEST_STRETCH, 1)) + 1)
    measures = {"sentences": (Count, "pk")} | {name: (Sum, f"revision__{name}") for name in _COUNTS}
    # A person's annotation keeps its key through later saves, so the keys give the order of first saves.
    sums = gold.annotate(part=Window(Ntile(len(parts)), order_by="revision__annotation_id")).aggregate(
        **{
            f"{name}{part}": function(field, filter=Q(part=part))
            for name, (function, field) in measures.items()
            for part in parts
        }
    )
    table = [[sums[f"{name}{part}"] or 0 for name in measures] for part in parts]
    total = Stretch(*map(sum, zip(*table, strict=True)))
    return Acceptance(task, total, [Stretch(*row) for row in table])
