from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.utils import timezone

ENDINGS = {
    "expired": lambda: Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1)),
    "deleted": lambda: Session.objects.all().delete(),
    "account disabled": lambda: User.objects.update(is_active=False),
    "password changed": lambda: User.objects.update(password="another"),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_login_ends_at_once(as_user, annotator, ending):
    client = as_user(annotator)
    assert client.get("/api/projects/").status_code == 200
    ENDINGS[ending]()
    assert client.get("/api/projects/").status_code == 401
