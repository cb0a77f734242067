"""Links by which an admin lets someone set a new password, with no mail server."""

import secrets
from datetime import timedelta

from axes.utils import reset as lift_lockout
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from projects.models import PasswordReset, digest_of
from projects.permissions import may_reset_password
from treebank.errors import WorkbenchError

LIFETIME = timedelta(days=1)


def issue_reset(user: User, admin: User) -> tuple[PasswordReset, str]:
    """The reset and the path of its link, which cannot be had again. The old password works until then."""
    if not may_reset_password(admin, user):
        raise PermissionDenied(
            f"{user.username} has rights beyond the projects that you run. Ask the server's first admin."
        )
    secret = secrets.token_urlsafe()
    fields = {"digest": digest_of(secret), "created_by": admin, "expires_at": timezone.now() + LIFETIME}
    reset, _ = PasswordReset.objects.update_or_create(user=user, defaults=fields)
    return reset, reverse("projects:reset", args=[secret])


def find_reset(secret: str) -> PasswordReset | None:
    """Either of the two may have joined or left a project since the link was made."""
    reset = PasswordReset.objects.filter(digest=digest_of(secret), expires_at__gt=timezone.now()).first()
    return reset if reset and may_reset_password(reset.created_by, reset.user) else None


@transaction.atomic
def use_reset(reset: PasswordReset, user: User) -> None:
    """Save the user's new password. That ends their logins. Their tokens go too, as they may be stolen."""
    deleted, _ = PasswordReset.objects.filter(digest=reset.digest).delete()
    if not deleted:
        raise WorkbenchError("This link has been used.")
    user.save(update_fields=["password"])
    user.api_tokens.all().delete()
    lift_lockout(username=user.username)
