"""Applying a previewed correction, and undoing it. Each is one transaction, so nobody sees half of it."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from annotator.acceptance import count_changes
from annotator.corrections.previewing import SAVED_SINCE_PREVIEW
from annotator.gold import locking, replace_gold
from annotator.models import Annotation, Change, Correction, Gold, Revision, Round, Sentence, Task
from annotator.reading import BATCH
from annotator.rounds import visible_revisions
from annotator.schemes import restore_types
from annotator.training import note_new_gold
from treebank.errors import WorkbenchError

SAVED_SINCE_CORRECTION = "Its gold has changed since the correction."
CORPUS_DELETED = "Its corpus was deleted at the time."
_OF_A_ROUND = (Gold.Origin.AGREED, Gold.Origin.ADJUDICATED)


@transaction.atomic
def apply_correction(correction: Correction, curator: User) -> None:
    """Add the curator's revision wherever the gold is still what was previewed. A repeat does nothing."""
    correction = _locked(correction)
    if correction.undone_at:
        raise WorkbenchError("This correction was undone. Preview it anew to apply it again.")
    if correction.applied_at:
        return
    correction.curator, correction.applied_at = curator, timezone.now()
    planned = correction.changes.filter(state=Change.State.PLANNED)
    _out_of_sight(planned).update(state=Change.State.SKIPPED, reason=CORPUS_DELETED)
    _moved_on(planned, correction.task, "before").update(
        state=Change.State.SKIPPED, reason=SAVED_SINCE_PREVIEW
    )
    changes = list(planned.select_related("before"))
    _add_revisions(correction, changes, planned)
    _choose(
        correction.task,
        planned,
        [
            (each.sentence_id, each.after_id, _corrected_origin(each.origin))
            for each in changes
            if each.after_id
        ],
    )
    # Otherwise the next save of one who had agreed would reopen the round, and drop the correction.
    _rounds(correction, planned).filter(state=Round.State.AGREED).update(state=Round.State.DECIDED)
    for each in changes:
        each.state = Change.State.APPLIED
    Change.objects.bulk_create(
        changes, BATCH, update_conflicts=True, unique_fields=["id"], update_fields=["state", "after"]
    )
    correction.save()
    if correction.task == Task.MLF:
        _keep_types(correction, {row[0] for each in changes for row in each.content})


@transaction.atomic
def undo_correction(correction: Correction, curator: User) -> None:
    """Make the earlier revisions gold again, with their origins, wherever nobody has saved since.

    A repeat takes up the sentences that were left, in case a later correction has been undone meanwhile.
    """
    correction = _locked(correction)
    if not correction.applied_at:
        raise WorkbenchError("This correction has not been applied.")
    correction.changes.filter(state=Change.State.KEPT).update(state=Change.State.APPLIED, reason="")
    applied = correction.changes.filter(state=Change.State.APPLIED)
    _out_of_sight(applied).update(state=Change.State.KEPT, reason=CORPUS_DELETED)
    _moved_on(applied, correction.task, "after").update(
        state=Change.State.KEPT, reason=SAVED_SINCE_CORRECTION
    )
    _choose(correction.task, applied, list(applied.values_list("sentence", "before", "origin")))
    agreed = applied.filter(origin=Gold.Origin.AGREED, before__entries__isnull=False)
    _rounds(correction, agreed).update(state=Round.State.AGREED)
    applied.update(state=Change.State.UNDONE)
    correction.undone_by, correction.undone_at = curator, timezone.now()
    correction.save()


def _locked(correction: Correction) -> Correction:
    return Correction.objects.select_for_update().get(pk=correction.pk)


def _out_of_sight(changes: QuerySet[Change]) -> QuerySet[Change]:
    return changes.filter(sentence__corpus__deleted_at__isnull=False)


def _moved_on(changes: QuerySet[Change], task: str, expected: str) -> QuerySet[Change]:
    """Those whose gold is not the expected revision. All the sentences are locked first, as a save does."""
    list(locking(Sentence.objects.filter(pk__in=changes.values("sentence"))))
    return changes.filter(~Exists(Gold.objects.filter(task=task, revision=OuterRef(expected))))


def _rounds(correction: Correction, changes: QuerySet[Change]) -> QuerySet[Round]:
    return Round.objects.filter(task=correction.task, sentence__in=changes.values("sentence"))


def _corrected_origin(earlier: str) -> str:
    return Gold.Origin.ADJUDICATED if earlier in _OF_A_ROUND else Gold.Origin.CORRECTED


def _add_revisions(correction: Correction, changes: Sequence[Change], planned: QuerySet[Change]) -> None:
    task, curator, sentences = correction.task, correction.curator, planned.values("sentence")
    new = [Annotation(sentence_id=each.sentence_id, task=task, annotator=curator) for each in changes]
    Annotation.objects.bulk_create(new, BATCH, ignore_conflicts=True)
    own = Annotation.objects.filter(sentence__in=sentences, task=task, annotator=curator)
    annotations = dict(own.values_list("sentence", "pk"))
    earlier = visible_revisions(curator).filter(annotation__sentence__in=sentences, annotation__task=task)
    offered = dict(earlier.order_by("-pk").values_list("annotation__sentence", "suggested"))
    revisions = []
    for each in changes:
        revision = Revision(
            annotation_id=annotations[each.sentence_id], content=each.content, covers=each.before.covers
        )
        count_changes(revision, task, first=Revision(suggested=offered.get(each.sentence_id)))
        revisions.append(revision)
    for each, revision in zip(changes, Revision.objects.bulk_create(revisions, BATCH), strict=True):
        each.after = revision


def _choose(task: str, changes: QuerySet[Change], choices: Sequence[tuple[int, int, str]]) -> None:
    """Each choice is a sentence, its new gold and the origin of that."""
    replace_gold(
        Gold(sentence_id=key, task=task, revision_id=gold, origin=origin) for key, gold, origin in choices
    )
    for corpus in changes.order_by("sentence__corpus").values_list("sentence__corpus", flat=True).distinct():
        note_new_gold(corpus, task)


def _keep_types(correction: Correction, types: set[str]) -> None:
    """An admin may have dropped one of them since the preview."""
    transaction.on_commit(lambda: restore_types(correction.project, types))
