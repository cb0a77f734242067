"""Which imports and jobs have to do with a corpus."""

from collections.abc import Collection, Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotator.models import Corpus, Import, SuggestionSet
from jobs.models import Job

# The parameters that name corpora which a job only reads.
_SOURCES = ("training", "corpora")


def imports_for(corpus: Corpus) -> QuerySet[Import]:
    """Those that were for it alone. A release may have brought several corpora."""
    shared = Exists(Corpus.objects.filter(origin=OuterRef("pk")).exclude(pk=corpus.pk))
    return Import.objects.filter(Q(pk=corpus.origin_id) | Q(target=corpus), ~shared)


def working_on(corpus: Corpus, jobs: Iterable[Job]) -> list[Job]:
    subjects: dict[str, Collection[int]] = {
        "corpus": {corpus.pk},
        "target": {corpus.pk},
        "layer": set(corpus.layers.values_list("pk", flat=True)),
        "import": set(imports_for(corpus).values_list("pk", flat=True)),
        "suggestion_set": set(
            SuggestionSet.objects.filter(layer__corpus=corpus).values_list("pk", flat=True)
        ),
    }
    return [job for job in jobs if any(job.parameters.get(name) in keys for name, keys in subjects.items())]


def needing(corpus: Corpus, jobs: Collection[Job]) -> list[Job]:
    """Those that work on it or read it."""
    working = set(working_on(corpus, jobs))
    return [
        job
        for job in jobs
        if job in working or any(corpus.pk in job.parameters.get(name, ()) for name in _SOURCES)
    ]
