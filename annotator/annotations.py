"""Saving what a person decided."""

from typing import cast

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from annotator import stored
from annotator.acceptance import count_changes
from annotator.models import Annotation, Gold, Revision, Sentence, SuggestionSet, Task
from annotator.schemes import inventory_of
from annotator.stored import Content
from annotator.suggestions import suggestion_for
from annotator.training import note_new_gold
from mlf.facts import Fact
from mlf.inventory import Inventory
from mlf.validation import malformed
from projects.models import Project
from treebank.errors import WorkbenchError
from treebank.frames import Frame


class StaleSave(WorkbenchError):
    def __init__(self) -> None:
        super().__init__(
            "This sentence was saved elsewhere after you opened it. Your changes were not applied."
        )


def history(sentence: Sentence, task: str) -> QuerySet[Revision]:
    """Every revision of the sentence, oldest first, without those of unfinished imports."""
    return Revision.objects.filter(
        Q(annotation__origin=None) | Q(annotation__origin__published=True),
        annotation__sentence=sentence,
        annotation__task=task,
    )


def current_gold(sentence: Sentence, task: str) -> Gold | None:
    return (
        Gold.objects.select_related("revision__annotation__annotator")
        .filter(sentence=sentence, task=task)
        .first()
    )


def version_of(gold: Gold | None) -> int:
    """What a save must name to show that it builds on the latest work."""
    return gold.revision_id if gold else 0


def save_annotation(
    project: Project,
    sentence: Sentence,
    task: str,
    user: User,
    content: Content,
    *,
    version: int,
    suggestion_set: SuggestionSet | None = None,
) -> Revision:
    """Add a revision and make it the gold. `suggestion_set` is the one that the person was shown."""
    inventory = inventory_of(project)
    if task == Task.MLF:
        content = _checked_facts(cast("tuple[Fact, ...]", content), len(sentence.forms), inventory)
    else:
        content = _checked_frames(cast("tuple[Frame, ...]", content), len(sentence.forms))
    suggested = suggestion_for(suggestion_set, sentence) if suggestion_set else None
    revision = Revision(
        content=stored.encode_content(task, content),
        covers=list(inventory) if task == Task.MLF else None,
        suggestion_set=suggestion_set,
        suggested=None if suggested is None else stored.encode_content(task, suggested),
    )
    accepted = suggested is not None and set(suggested) == set(content)
    with transaction.atomic():
        Sentence.objects.select_for_update(no_key=True).only("pk").get(pk=sentence.pk)
        gold = current_gold(sentence, task)
        if version != version_of(gold):
            return _repeated_save(gold, user, revision)
        revision.annotation, _ = Annotation.objects.get_or_create(
            sentence=sentence, task=task, annotator=user
        )
        count_changes(revision, task, first=history(sentence, task).first() or revision)
        revision.save()
        gold = gold or Gold(sentence=sentence, task=task)
        gold.revision, gold.chosen_at = revision, revision.created_at
        gold.origin = Gold.Origin.ACCEPTED if accepted else Gold.Origin.CORRECTED
        gold.save()
        note_new_gold(sentence.corpus_id, task)
    return revision


def _repeated_save(gold: Gold | None, user: User, revision: Revision) -> Revision:
    """A client that never got its answer sends the same save again, and that is no conflict."""
    if gold and gold.revision.annotation.annotator == user and gold.revision.content == revision.content:
        return gold.revision
    raise StaleSave


def _checked_facts(facts: tuple[Fact, ...], token_count: int, inventory: Inventory) -> tuple[Fact, ...]:
    for number, fact in enumerate(facts, 1):
        if cause := malformed(fact, token_count, inventory):
            raise WorkbenchError(f"Fact {number}: {cause}")
    return tuple(dict.fromkeys(facts))


def _checked_frames(frames: tuple[Frame, ...], token_count: int) -> tuple[Frame, ...]:
    by_predicate: dict[int, Frame] = {}
    for frame in frames:
        for token in (frame.predicate, *(argument.token for argument in frame.arguments)):
            if not 1 <= token <= token_count:
                raise WorkbenchError(f"There is no token {token} in a sentence of {token_count}.")
        if frame.predicate in by_predicate:
            raise WorkbenchError(f"Token {frame.predicate} is the predicate of two frames.")
        arguments = sorted(dict.fromkeys(frame.arguments), key=lambda argument: argument.token)
        by_predicate[frame.predicate] = Frame(frame.predicate, frame.sense, tuple(arguments))
    return tuple(by_predicate[token] for token in sorted(by_predicate))
