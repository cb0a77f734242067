"""Saving what a person decided: as the gold, as their entry in a round, or as a round's outcome."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from annotator import stored
from annotator.acceptance import count_changes
from annotator.checking import checked_content
from annotator.gold import locking, replace_gold
from annotator.models import Annotation, Gold, Revision, Round, Sentence, SuggestionSet, Task
from annotator.queues.tickets import note_entry
from annotator.rounds import UNSETTLED, dispute_version, round_of, visible_revisions
from annotator.scheme.active import scheme_at_hand
from annotator.schemes import restore_types
from annotator.stored import Content
from annotator.suggestions import suggestion_for
from annotator.training import note_new_gold
from mlf.inventory import DEFAULT_INVENTORY
from projects.models import Project
from projects.permissions import Action, may
from projects.prepared import first, prepared
from treebank.errors import WorkbenchError


class StaleSave(WorkbenchError):
    def __init__(self) -> None:
        super().__init__(
            "This sentence was saved elsewhere after you opened it. Your changes were not applied."
        )


def history(sentence: Sentence, task: str, user: User) -> QuerySet[Revision]:
    """The revisions of the sentence that this person may see, oldest first."""
    return visible_revisions(user).filter(annotation__sentence=sentence, annotation__task=task)


def current_gold(sentence: Sentence, task: str) -> Gold | None:
    return first(_gold(sentence, task))


@prepared
def _gold(sentence: Sentence, task: str) -> QuerySet[Gold]:
    gold = Gold.objects.select_related("revision__annotation__annotator", "revision__suggestion_set")
    return gold.filter(sentence=sentence, task=task)


def standing(sentence: Sentence, task: str, user: User | None) -> Revision | None:
    """What this person's next save builds on: their entry in a round that is not decided, else the gold."""
    return _standing(_own_entry(round_of(sentence, task), user), current_gold(sentence, task))


def _standing(entry: Revision | None, gold: Gold | None) -> Revision | None:
    return entry or (gold.revision if gold else None)


def _own_entry(round: Round | None, user: User | None) -> Revision | None:
    if not (round and user) or round.state == Round.State.DECIDED:
        return None
    # Its suggestion can now be seen, so a changed entry would no longer be made without one.
    if round.state == Round.State.AGREED and not round.assisted:
        return None
    entries = Revision.objects.filter(entries__round=round, entries__annotator=user)
    return entries.select_related("annotation__annotator").first()


def version_of(revision: Revision | None) -> int:
    """What a save must name to show that it builds on the latest work."""
    return revision.pk if revision else 0


def save_annotation(
    project: Project,
    sentence: Sentence,
    task: str,
    user: User,
    content: Content,
    *,
    version: int,
    suggestion_set: SuggestionSet | None = None,
    types: Collection[str] | None = None,
) -> Revision:
    """Add a revision, which becomes the gold or, in a round, the person's entry.

    `suggestion_set` is the one that the person was shown, and `types` the fact types that they were offered.
    """
    revision = _revision(project, sentence, task, content, suggestion_set)
    with transaction.atomic():
        round, gold = _lock(sentence, task)
        entry = _own_entry(round, user)
        if version != version_of(base := _standing(entry, gold)):
            return _repeated_save(base, user, revision)
        if types is not None and task == Task.MLF:
            _cover_only(revision, types, base)
        if round is None:
            _store(revision, sentence, task, user)
            _make_gold(revision, _single_origin(revision, task, gold))
        elif entry or round.state in UNSETTLED:
            # A curator can see the versions in dispute, so theirs would no longer be independent.
            if round.state == Round.State.DISPUTED and may(user, project, Action.CURATE):
                raise PermissionDenied("The versions of this sentence differ. Decide it under Disputes.")
            _store(revision, sentence, task, user)
            _enter(round, user, revision)
        else:
            assert gold
            _amend(project, round, gold, user, revision)
    return revision


def adjudicate(
    project: Project, sentence: Sentence, task: str, curator: User, content: Content, *, version: int
) -> Revision:
    """Settle a dispute. `version` is the `dispute_version` that the curator saw."""
    revision = _revision(project, sentence, task, content)
    with transaction.atomic():
        round, gold = _lock(sentence, task)
        if not round or round.state != Round.State.DISPUTED or version != dispute_version(round):
            return _repeated_save(gold.revision if gold else None, curator, revision)
        if task == Task.MLF:
            # Nobody was asked about a type that was added after their entries.
            asked = {name for entry in _entries(round) for name in entry.covers}
            revision.covers = [name for name in revision.covers if name in asked | _types_in(revision)]
        _store(revision, sentence, task, curator)
        _set_state(round, Round.State.DECIDED)
        _make_gold(revision, Gold.Origin.ADJUDICATED)
    return revision


def _revision(
    project: Project, sentence: Sentence, task: str, content: Content, shown: SuggestionSet | None = None
) -> Revision:
    inventory = scheme_at_hand(project).inventory
    suggested = suggestion_for(shown, sentence) if shown else None
    return Revision(
        content=stored.encode_content(task, checked_content(task, content, len(sentence.forms), inventory)),
        covers=list(inventory) if task == Task.MLF else None,
        suggestion_set=shown,
        suggested=None if suggested is None else stored.encode_content(task, suggested),
    )


def _cover_only(revision: Revision, offered: Collection[str], base: Revision | None) -> None:
    """A page that was opened before a type was added never asked about that type."""
    known = {*DEFAULT_INVENTORY, *offered, *(base.covers if base else ()), *_types_in(revision)}
    revision.covers = [name for name in revision.covers if name in known]


def _types_in(revision: Revision) -> set[str]:
    return {row[0] for row in revision.content}


def _lock(sentence: Sentence, task: str) -> tuple[Round | None, Gold | None]:
    if not _locked(sentence.pk):
        raise Sentence.DoesNotExist
    return round_of(sentence, task, lock=True), current_gold(sentence, task)


@prepared
def _locked(sentence: int) -> QuerySet[Sentence, int]:
    return locking(Sentence.objects.filter(id=sentence))


def _repeated_save(base: Revision | None, user: User, revision: Revision) -> Revision:
    """A client that never got its answer sends the same save again, and that is no conflict."""
    if base and base.annotation.annotator == user and base.content == revision.content:
        return base
    raise StaleSave


def _store(revision: Revision, sentence: Sentence, task: str, user: User) -> None:
    """The sentence is locked."""
    earlier = {each.annotator_id: each for each in _annotations(sentence, task)}
    count_changes(revision, task, first=(earlier and history(sentence, task, user).first()) or revision)
    revision.annotation = earlier.get(user.pk) or Annotation.objects.create(
        sentence=sentence, task=task, annotator=user
    )
    revision.save()
    if task == Task.MLF:
        # An admin may have dropped one of its types since the content was checked.
        project = sentence.corpus.project_id
        assert project
        transaction.on_commit(lambda: restore_types(project, _types_in(revision)))


@prepared
def _annotations(sentence: Sentence, task: str) -> QuerySet[Annotation]:
    return Annotation.objects.filter(sentence=sentence, task=task)


def _single_origin(revision: Revision, task: str, gold: Gold | None) -> str:
    """A person's gold that is only confirmed or completed keeps its origin, whatever is suggested by now."""
    offered, origin = revision.suggested, str(Gold.Origin.ACCEPTED)
    if gold and gold.origin != Gold.Origin.IMPORTED and _same(task, [gold.revision, revision]):
        earlier = gold.revision
        new_types = [row for row in offered or () if task == Task.MLF and row[0] not in earlier.covers]
        offered, origin = earlier.content + new_types, gold.origin
    if offered is None:
        return Gold.Origin.CORRECTED
    taken = set(stored.decode_content(task, offered)) == set(stored.decode_content(task, revision.content))
    return origin if taken else Gold.Origin.CORRECTED


def _make_gold(revision: Revision, origin: str) -> None:
    sentence, task = revision.annotation.sentence, revision.annotation.task
    replace_gold(
        [Gold(sentence=sentence, task=task, revision=revision, origin=origin, chosen_at=revision.created_at)]
    )
    note_new_gold(sentence.corpus_id, task)


def _enter(round: Round, user: User, revision: Revision) -> None:
    round.entries.update_or_create(annotator=user, defaults={"revision": revision})
    note_entry(round)
    entries = _entries(round)
    if len(entries) < round.size:
        return
    if _same(round.task, entries):
        _set_state(round, Round.State.AGREED)
        _make_gold(revision, Gold.Origin.AGREED)
        return
    _set_state(round, Round.State.DISPUTED)
    # They had agreed, until one of them thought again.
    if Gold.objects.filter(sentence=round.sentence_id, task=round.task).delete()[0]:
        note_new_gold(round.sentence.corpus_id, round.task)


def _amend(project: Project, round: Round, gold: Gold, user: User, revision: Revision) -> None:
    """Anyone may add the types that a round's gold does not cover. Only a curator may change the rest."""
    unchanged = _same(round.task, [gold.revision, revision])
    if not unchanged and not may(user, project, Action.CURATE):
        raise PermissionDenied("Several people have settled this sentence, so only a curator can change it.")
    _store(revision, round.sentence, round.task, user)
    _set_state(round, Round.State.DECIDED)
    _make_gold(revision, gold.origin if unchanged else Gold.Origin.ADJUDICATED)


def _entries(round: Round) -> list[Revision]:
    return list(Revision.objects.filter(entries__round=round))


def _same(task: str, revisions: list[Revision]) -> bool:
    """Whether they say the same of the types that all of them cover."""
    if task == Task.ROLES:
        return len({stored.decode_frames(each.content) for each in revisions}) == 1
    covered = set.intersection(*(set(each.covers) for each in revisions))
    return len({stored.claims_of(task, each.content, covered) for each in revisions}) == 1


def _set_state(round: Round, state: Round.State) -> None:
    round.state = state
    round.save(update_fields=["state"])
