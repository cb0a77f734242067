"""Opening, answering and resolving threads."""

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.utils import timezone

from annotator.discussions.privacy import readable_by
from annotator.models import Comment, Sentence, Thread
from projects.models import Project
from projects.permissions import Action, allowed_actions, require


def visible_comments(project: Project, reader: User) -> QuerySet[Comment]:
    readable = readable_by(project, reader, "thread__sentence")
    return Comment.objects.filter(readable, thread__sentence__corpus__project=project)


def visible_threads(project: Project, reader: User) -> QuerySet[Thread]:
    """The threads in which the person may read something. That is in their `visible_comments`."""
    comments = visible_comments(project, reader)
    return Thread.objects.filter(
        Exists(comments.filter(thread=OuterRef("pk"))), sentence__corpus__project=project
    ).prefetch_related(Prefetch("comments", comments.select_related("user"), "visible_comments"))


@transaction.atomic
def add_comment(sentence: Sentence, user: User, text: str, thread: Thread | None = None) -> Comment:
    """Open a thread, or reply in one. A reply reopens a resolved thread, where nobody would notice it."""
    if not (thread and sentence.threads.filter(pk=thread.pk).update(resolved_at=None)):
        thread = sentence.threads.create(user=user)
    return thread.comments.create(user=user, text=text)


@transaction.atomic
def delete_comment(comment: Comment, user: User) -> None:
    """The replies stay. A thread goes with its last comment."""
    if comment.user_id != user.pk:
        raise PermissionDenied("Only its author can delete a comment.")
    thread = Thread.objects.select_for_update().filter(pk=comment.thread_id).first()
    comment.delete()
    if thread and not thread.comments.exists():
        thread.delete()


def resolve_thread(project: Project, thread: Thread, user: User, *, resolved: bool = True) -> None:
    if thread.user_id != user.pk:
        require(allowed_actions(user, project), Action.CURATE)
    Thread.objects.filter(pk=thread.pk).update(resolved_at=timezone.now() if resolved else None)
