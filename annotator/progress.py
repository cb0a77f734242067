"""How far each corpus has come, and lists of its sentences."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Prefetch, QuerySet, Subquery

from annotator.models import Corpus, Gold, Sentence, Setup, Task
from projects.models import Project

WAITING = "waiting"
STATUSES = [(WAITING, "Waiting"), *Gold.Origin.choices]


@dataclass(frozen=True)
class TaskProgress:
    """`suggestions` names the rule set or role model in use."""

    task: Task
    suggestions: str | None
    imported: int
    accepted: int
    corrected: int
    waiting: int

    @property
    def gold(self) -> int:
        return self.imported + self.accepted + self.corrected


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
    setups = Prefetch("setups", Setup.objects.select_related("suggestion_set").order_by("task"))
    return [
        CorpusProgress(
            corpus, [_progress(corpus, each, origins[corpus.pk, each.task]) for each in corpus.setups.all()]
        )
        for corpus in project.corpora.prefetch_related(setups)
    ]


def _progress(corpus: Corpus, setup: Setup, origins: Counter[str]) -> TaskProgress:
    return TaskProgress(
        Task(setup.task),
        setup.suggestion_set.source if setup.suggestion_set else None,
        imported=origins[Gold.Origin.IMPORTED],
        accepted=origins[Gold.Origin.ACCEPTED],
        corrected=origins[Gold.Origin.CORRECTED],
        waiting=corpus.sentence_count - origins.total(),
    )


def list_sentences(
    project: Project, corpus: Corpus | None = None, task: str = Task.MLF, status: str = ""
) -> QuerySet[Sentence]:
    """Sentences in order, each with the origin of its gold, or None, as `mlf_gold` and `roles_gold`."""
    gold = Gold.objects.filter(sentence=OuterRef("pk"))
    sentences = Sentence.objects.filter(corpus__in=[corpus] if corpus else project.corpora.all())
    if status == WAITING:
        sentences = sentences.filter(~Exists(gold.filter(task=task)))
    elif status:
        sentences = sentences.filter(Exists(gold.filter(task=task, origin=status)))
    origins = {f"{each}_gold": Subquery(gold.filter(task=each).values("origin")) for each in Task.values}
    return sentences.annotate(**origins).order_by("corpus_id", "number")
