"""Calling a curator's attention to a sentence.

A wrong tree or a broken text keeps the sentence out of both tasks' queues until the flag is resolved.
One that is only to be discussed stays in them, since its round must fill before anyone may discuss it.
"""

from django.contrib.auth.models import User
from django.db.models import Case, F, Q, QuerySet, TextField, Value, When
from django.utils import timezone

from annotator.discussions.privacy import readable_by
from annotator.models import Flag, Sentence
from projects.models import Project
from projects.permissions import Action, allowed_actions, may, require


def blocking_flags() -> QuerySet[Flag]:
    """The flags that keep their sentences out of the queues."""
    return Flag.objects.filter(resolved_at=None).exclude(kind=Flag.Kind.TO_DISCUSS)


def visible_flags(project: Project, reader: User | None) -> QuerySet[Flag]:
    """The open flags. Show their `visible_note`, which is empty while the reader may not see the note."""
    note = Case(
        When(readable_by(project, reader), then=F("note")), default=Value(""), output_field=TextField()
    )
    flags = Flag.objects.filter(sentence__corpus__project=project, resolved_at=None)
    return flags.select_related("user").annotate(visible_note=note)


def open_flags(sentence: Sentence, reader: User | None) -> QuerySet[Flag]:
    assert sentence.corpus.project
    return visible_flags(sentence.corpus.project, reader).filter(sentence=sentence)


def raise_flag(sentence: Sentence, user: User, note: str = "", kind: str = Flag.Kind.WRONG_TREE) -> None:
    """If the person's flag of this kind is already open, it gets the new note."""
    Flag.objects.update_or_create(
        sentence=sentence, user=user, kind=kind, resolved_at=None, defaults={"note": note}
    )


def resolve_flags(project: Project, flags: QuerySet[Flag], user: User) -> None:
    """Curators resolve all of these, others their own. It is refused if none is theirs."""
    flags = flags.filter(resolved_at=None)
    own = flags.filter(Q() if may(user, project, Action.CURATE) else Q(user=user))
    if not own.update(resolved_at=timezone.now()) and flags.exists():
        require(allowed_actions(user, project), Action.CURATE)
