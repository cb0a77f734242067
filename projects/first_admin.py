"""A new installation has no password to guess: whoever starts it is shown a link that works once."""

import secrets

from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from projects.models import SetupLink
from treebank.errors import WorkbenchError


def setup_path() -> str | None:
    """The path of the link, the same until it is used. None once there is an admin."""
    if _admin_exists():
        return None
    link, _ = SetupLink.objects.get_or_create(pk=1, defaults={"secret": secrets.token_urlsafe()})
    return reverse("projects:setup", args=[link.secret])


def setup_is_open(secret: str) -> bool:
    link = SetupLink.objects.first()
    return link is not None and constant_time_compare(link.secret, secret) and not _admin_exists()


@transaction.atomic
def create_first_admin(secret: str, user: User) -> None:
    """Saves a new user as superuser. Of two who try at once, only one deletes the link."""
    deleted, _ = SetupLink.objects.filter(secret=secret).delete()
    if not deleted or _admin_exists():
        raise WorkbenchError("This link has been used.")
    user.is_superuser = True
    user.save()


def _admin_exists() -> bool:
    return User.objects.filter(is_superuser=True).exists()
