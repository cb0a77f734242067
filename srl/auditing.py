"""The job that checks a corpus's gold roles against each other, and what it found."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet

from annotator.models import Corpus, Gold, Task
from annotator.reading import BATCH, gold_of
from annotator.training import start_training
from jobs.models import Job, State
from jobs.running import Run
from projects.models import Project
from srl.engine.audit import audit, count_labels
from srl.engine.settings import BEST_APPROACH, BEST_COSTS, check_method
from srl.models import Doubt
from srl.stored_models import role_gold

MOST_DOUBTS = 5000


def start_audit(
    target: Corpus, costs: str = BEST_COSTS, approach: str = BEST_APPROACH, user: User | None = None
) -> Job:
    check_method(costs, approach)
    return start_training("role-audit", target, (), user, costs=costs, approach=approach)


def audit_corpus(run: Run, corpus: Corpus, costs: str, approach: str) -> dict[str, Any]:
    run.progress(0, 0, "Reading the gold")
    # Read before the labels, so that a save in between marks its doubts as saved since.
    revisions = dict(gold_of(corpus, Task.ROLES).values_list("sentence_id", "revision_id"))
    gold = [sentence for key, sentence in role_gold([corpus]).items() if key in revisions]
    found = audit(gold, costs, approach, lambda done, total: run.progress(done, total, "Judging each fold"))
    doubts = [
        Doubt(
            sentence_id=int(each.sentence.id),
            revision_id=revisions[int(each.sentence.id)],
            predicate=each.predicate,
            token=each.token,
            gold=each.gold,
            voted=each.voted,
            confidence=each.confidence,
        )
        for each in found[:MOST_DOUBTS]
    ]
    with run.publishing() as result:
        # The lock keeps two audits from both leaving their doubts.
        Corpus.objects.select_for_update().get(pk=corpus.pk)
        Doubt.objects.filter(sentence__corpus=corpus).delete()
        Doubt.objects.bulk_create(doubts, BATCH)
        result |= {
            "corpus": corpus.pk,
            "name": corpus.name,
            "labels": sum(map(count_labels, gold)),
            "outvoted": len(found),
            "listed": len(doubts),
        }
    return result


def latest_audits(project: Project) -> dict[int, Job]:
    """By the key of their corpus."""
    audits = project.jobs.filter(kind="role-audit", state=State.DONE).defer("log")
    return {job.parameters["target"]: job for job in audits.order_by("finished_at")}


def doubts_of(corpus: Corpus) -> QuerySet[Doubt]:
    """Worst first. `saved_since` says that the sentence's gold is no longer the revision that was judged."""
    saved_since = ~Exists(Gold.objects.filter(revision=OuterRef("revision")))
    doubts = Doubt.objects.filter(sentence__corpus=corpus).select_related("sentence__corpus")
    return doubts.annotate(saved_since=saved_since)
