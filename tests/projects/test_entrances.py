from datetime import timedelta
from functools import partial

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.utils import timezone

from projects.first_admin import create_first_admin, setup_path
from projects.invitations import accept_invitation, invite
from projects.models import Invitation, SetupLink
from tests.projects.races import at_once
from tests.projects.signing_up import PASSWORD

pytestmark = pytest.mark.django_db


def account(name, password=PASSWORD):
    return {"username": name, "password1": password, "password2": password}


def log_in(client, name, password=PASSWORD):
    return client.post("/login/", {"username": name, "password": password})


def test_the_setup_link_makes_one_admin(client):
    path = setup_path()
    assert setup_path() == path
    assert client.post(path, account("ada"), follow=True).context["user"].is_superuser
    assert setup_path() is None
    assert client.post(path, account("bob")).status_code == 404
    assert User.objects.count() == 1


def test_a_wrong_link_or_a_weak_password_makes_none(client):
    path = setup_path()
    assert client.post("/setup/guess/", account("ada")).status_code == 404
    assert "too common" in client.post(path, account("ada", "password")).text
    assert not User.objects.exists()


def test_an_admin_made_by_command_ends_the_link(client):
    path = setup_path()
    User.objects.create_superuser("root")
    assert client.get(path).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_a_race_for_the_setup_link_has_one_winner():
    setup_path()
    secret = SetupLink.objects.get().secret
    at_once([partial(create_first_admin, secret, User(username=name)) for name in "abcd"])
    assert User.objects.count() == 1


def test_failed_logins_lock_only_that_name_and_only_for_a_while(client, settings):
    for name in ("ada", "bob"):
        User.objects.create_user(name, password=PASSWORD)
    for _ in range(settings.AXES_FAILURE_LIMIT):
        log_in(client, "ada", "wrong")
    locked = log_in(client, "ada")
    assert locked.status_code == 429
    assert "Wait 10 minutes" in locked.text
    assert log_in(client, "bob").status_code == 302
    AccessAttempt.objects.update(attempt_time=timezone.now() - settings.AXES_COOLOFF_TIME)
    assert log_in(client, "ada").status_code == 302


def test_changing_the_password(client):
    client.force_login(User.objects.create_user("ada", password="the old one"))
    form = {"old_password": "the old one", "new_password1": PASSWORD, "new_password2": PASSWORD}
    assert "has been changed" in client.post("/account/password/", form, follow=True).text
    client.post("/logout/")
    assert client.get("/").url == "/login/?next=/"
    assert log_in(client, "ada").url == "/"


def test_an_invitation_admits_one_new_person(client, project, admin):
    _, path = invite(project, "curator", admin)
    assert client.post(path, account("ada")).url == project.get_absolute_url()
    assert project.memberships.get(user__username="ada").role == "curator"
    assert client.get(path).status_code == 404


def test_someone_with_an_account_joins_by_confirming(as_user, project, admin, outsider):
    _, path = invite(project, "viewer", admin)
    assert "Join as outsider" in as_user(outsider).get(path).text
    assert not project.memberships.filter(user=outsider).exists()
    as_user(outsider).post(path)
    assert project.memberships.get(user=outsider).role == "viewer"


def test_a_member_does_not_use_up_an_invitation(as_user, project, admin):
    as_user(admin).post(invite(project, "viewer", admin)[1])
    assert Invitation.objects.exists()
    assert project.memberships.get().role == "admin"


def test_an_invitation_expires(client, project, admin):
    _, path = invite(project, "viewer", admin)
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.post(path, account("ada")).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_a_race_for_an_invitation_has_one_winner(project, admin):
    invitation, _ = invite(project, "viewer", admin)
    at_once([partial(accept_invitation, invitation, User(username=name)) for name in "abcd"])
    assert User.objects.count() == project.memberships.count() == 2
