"""Links by which people join a project, with no mail server. Each works once, and not for long."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from projects.models import Invitation, Project, digest_of
from projects.operations import add_member
from treebank.errors import WorkbenchError

LIFETIME = timedelta(days=7)


def invite(project: Project, role: str, user: User, note: str = "") -> tuple[Invitation, str]:
    """The invitation and the path of its link, which cannot be had again."""
    secret = secrets.token_urlsafe()
    invitation = project.invitations.create(
        role=role, note=note, digest=digest_of(secret), created_by=user, expires_at=timezone.now() + LIFETIME
    )
    return invitation, reverse("projects:join", args=[secret])


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now(), project__deleted_at=None)


def find_invitation(secret: str) -> Invitation | None:
    return open_invitations().filter(digest=digest_of(secret)).first()


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> None:
    """A user who is new is saved here, so that whoever loses a race for the link gets no account."""
    deleted, _ = open_invitations().filter(pk=invitation.pk).delete()
    if not deleted:
        raise WorkbenchError("This invitation has expired or has been used.")
    if user.pk is None:
        user.save()
    add_member(invitation.project, user, invitation.role)
