"""Working out a correction, and storing it so that nothing but what was shown can be applied."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from annotator import stored
from annotator.checking import checked_content
from annotator.corrections.changes import Edit
from annotator.models import Change, Correction, Gold
from annotator.reading import BATCH
from annotator.schemes import inventory_of
from annotator.search.finding import Search, find_all
from mlf.inventory import Inventory
from projects.models import Project
from treebank.errors import WorkbenchError

MAX_SENTENCES = 5000
PREVIEWS_KEPT = timedelta(days=7)
SAVED_SINCE_PREVIEW = "Its gold has changed since the preview."


def preview_correction(search: Search, edit: Edit, asked: Mapping[str, str]) -> Correction:
    """The edit's condition is one of the search's. No gold changes."""
    found = find_all(search)
    keys = [key for key in found if edit.revision(key)]
    if len(keys) > MAX_SENTENCES:
        raise WorkbenchError(
            f"One correction may change {MAX_SENTENCES:,} sentences, and this matches the gold of "
            f"{len(keys):,}. Narrow the search, for instance to one corpus, split or word."
        )
    correction = Correction(
        project=search.project,
        task=edit.task,
        asked=asked,
        without_gold=len(found) - len(keys),
        curator=search.user,
    )
    inventory = inventory_of(search.project)
    rows = Gold.objects.filter(sentence__in=keys, task=edit.task).select_related("revision", "sentence")
    gold = {each.sentence_id: each for each in rows}
    changes = [_planned(correction, edit, gold[key], inventory) for key in keys if key in gold]
    with transaction.atomic():
        forgotten = timezone.now() - PREVIEWS_KEPT
        search.project.corrections.filter(applied_at=None, created_at__lt=forgotten).delete()
        correction.save()
        Change.objects.bulk_create(changes, BATCH)
    return correction


def _planned(correction: Correction, edit: Edit, gold: Gold, inventory: Inventory) -> Change:
    change = Change(correction=correction, sentence=gold.sentence, before=gold.revision, origin=gold.origin)
    try:
        change.state, change.content = Change.State.PLANNED, _content(edit, gold, inventory)
    except WorkbenchError as error:
        change.state, change.reason = Change.State.SKIPPED, str(error)
    return change


def _content(edit: Edit, gold: Gold, inventory: Inventory) -> list[object]:
    if gold.revision_id != edit.revision(gold.sentence_id):
        raise WorkbenchError(SAVED_SINCE_PREVIEW)
    edited = edit.content(gold.sentence_id, gold.revision)
    content = checked_content(edit.task, edited, len(gold.sentence.forms), inventory)
    if set(content) == set(stored.decode_content(edit.task, gold.revision.content)):
        raise WorkbenchError("It would stay as it is.")
    return stored.encode_content(edit.task, content)


def corrections_of(project: Project) -> QuerySet[Correction]:
    """Newest first. Each has the number of its changes in each state, under that state's name."""
    shown = Q(changes__sentence__corpus__deleted_at=None)
    counts = {
        state: Count("changes", filter=shown & Q(changes__state=state)) for state in Change.State.values
    }
    return project.corrections.select_related("curator", "undone_by").annotate(**counts).order_by("-pk")


def changes_of(correction: Correction, state: str = "") -> QuerySet[Change]:
    changes = correction.changes.filter(sentence__corpus__deleted_at=None)
    changes = changes.select_related("sentence__corpus", "before")
    return changes.filter(state=state) if state else changes
