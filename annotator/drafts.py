"""Unfinished work, which only its author sees. A draft is never gold."""

from collections.abc import Sequence
from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from annotator import stored
from annotator.models import Draft, Sentence
from annotator.queues.claims import keep_claim
from annotator.stored import Content
from projects.prepared import prepared


@prepared
def drafts_of(sentence: Sentence, task: str, user: User) -> QuerySet[Draft]:
    return Draft.objects.filter(sentence=sentence, task=task, user=user)


@transaction.atomic
def keep_draft(
    sentence: Sentence,
    task: str,
    user: User,
    content: Content,
    *,
    key: str,
    version: int,
    written_at: datetime,
    replaces: Sequence[str] = (),
) -> None:
    """Add a draft in place of those that it grew from. Sending it twice changes nothing."""
    discard_drafts(sentence, task, user, replaces)
    fields = {"content": stored.encode_content(task, content), "version": version, "written_at": written_at}
    Draft.objects.get_or_create(sentence=sentence, task=task, user=user, key=key, defaults=fields)
    keep_claim(sentence, task, user)


def discard_drafts(sentence: Sentence, task: str, user: User, keys: Sequence[str]) -> None:
    # Most saves have none, and even a deletion of nothing would wait for SQLite's write lock.
    if found := [each.pk for each in drafts_of(sentence, task, user) if each.key in keys]:
        Draft.objects.filter(pk__in=found).delete()
