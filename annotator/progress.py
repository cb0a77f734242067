"""How far each corpus has come."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, Prefetch
from django.urls import reverse

from annotator.models import Corpus, Gold, Round, Setup, SuggestionSet, Task
from annotator.rounds import unsettled
from projects.models import Project


@dataclass(frozen=True)
class TaskProgress:
    """`suggestions` names the rule set or role model in use, and `suggestions_url` is its page.

    `waiting` counts the sentences without gold, among them the `disputed`.
    """

    task: Task
    suggestions: str | None
    suggestions_url: str | None
    imported: int
    accepted: int
    corrected: int
    agreed: int
    adjudicated: int
    waiting: int
    disputed: int

    @property
    def gold(self) -> int:
        return self.imported + self.accepted + self.corrected + self.agreed + self.adjudicated

    @property
    def origins(self) -> dict[str, int]:
        """Those that any of the gold has."""
        return {name: count for name in Gold.Origin.values if (count := getattr(self, name))}

    @property
    def to_annotate(self) -> int:
        return self.waiting - self.disputed


@dataclass(frozen=True)
class CorpusProgress:
    corpus: Corpus
    tasks: list[TaskProgress]


def progress_of(project: Project) -> list[CorpusProgress]:
    origins: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    gold = Gold.objects.filter(sentence__corpus__project=project)
    for corpus, task, origin, count in gold.values_list("sentence__corpus", "task", "origin").annotate(
        Count("pk")
    ):
        origins[corpus, task][origin] = count
    disputes = unsettled().filter(sentence__corpus__project=project, state=Round.State.DISPUTED)
    counts = disputes.order_by().values_list("sentence__corpus", "task").annotate(Count("pk"))
    disputed = Counter({(corpus, task): count for corpus, task, count in counts})
    in_use = Setup.objects.select_related("suggestion_set__rule_set").defer("suggestion_set__rule_set__text")
    setups = Prefetch("setups", in_use.order_by("task"))
    return [
        CorpusProgress(
            corpus,
            [
                _progress(corpus, each, origins[corpus.pk, each.task], disputed[corpus.pk, each.task])
                for each in corpus.setups.all()
            ],
        )
        for corpus in project.corpora.prefetch_related(setups)
    ]


def _progress(corpus: Corpus, setup: Setup, origins: Counter[str], disputed: int) -> TaskProgress:
    return TaskProgress(
        Task(setup.task),
        setup.suggestion_set.source if setup.suggestion_set else None,
        _page_of(setup.suggestion_set, corpus) if setup.suggestion_set else None,
        **{origin: origins[origin] for origin in Gold.Origin.values},
        waiting=corpus.sentence_count - origins.total(),
        disputed=disputed,
    )


def _page_of(suggestion_set: SuggestionSet, corpus: Corpus) -> str:
    rule_set = suggestion_set.rule_set
    return rule_set.get_absolute_url() if rule_set else reverse("srl:roles", args=[corpus.project_id])
