"""Reporting that a sentence's tree is wrong. An open flag keeps it out of both tasks' queues."""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from annotator.models import Flag, Sentence


def open_flags(sentence: Sentence) -> QuerySet[Flag]:
    return sentence.flags.filter(resolved_at=None).select_related("user")


def flag_tree(sentence: Sentence, user: User, note: str = "") -> None:
    """If the person's flag is already open, it gets the new note."""
    Flag.objects.update_or_create(
        sentence=sentence, user=user, kind=Flag.Kind.WRONG_TREE, resolved_at=None, defaults={"note": note}
    )


def resolve_flags(sentence: Sentence) -> None:
    open_flags(sentence).update(resolved_at=timezone.now())
