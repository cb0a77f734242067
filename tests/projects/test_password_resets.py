import pytest
from django.urls import reverse
from django.utils import timezone

from projects.models import PasswordReset
from projects.tokens import create_token

PASSWORD = "sixteen tired parsers"
FORM = {"new_password1": PASSWORD, "new_password2": PASSWORD}


@pytest.fixture
def issue(project, admin, as_user):
    def request(user):
        member, _ = project.memberships.get_or_create(user=user, defaults={"role": "viewer"})
        return as_user(admin).post(reverse("projects:api-reset", args=[project.pk, member.pk]))

    return request


def test_a_link_sets_the_password_once_and_ends_logins_and_tokens(issue, annotator, as_user, client):
    earlier = as_user(annotator)
    create_token(annotator, "a script")
    link = issue(annotator).json()["link"]
    assert client.post(link, FORM).status_code == 302
    annotator.refresh_from_db()
    assert annotator.check_password(PASSWORD)
    assert not annotator.api_tokens.exists()
    assert [each.get("/api/projects/").status_code for each in (client, earlier)] == [200, 401]
    assert client.get(link).status_code == 404


def test_a_link_ends_when_it_expires_or_is_replaced(issue, annotator, client):
    first, second = (issue(annotator).json()["link"] for _ in range(2))
    assert [client.get(link).status_code for link in (first, second)] == [404, 200]
    PasswordReset.objects.update(expires_at=timezone.now())
    assert client.get(second).status_code == 404


def test_an_admin_cannot_take_over_an_account_with_rights_elsewhere(issue, outsider, django_user_model):
    root = django_user_model.objects.create_superuser("root")
    assert [issue(user).status_code for user in (outsider, root)] == [403, 403]


def test_a_link_ends_when_its_user_gains_rights_elsewhere(issue, annotator, outsider, client):
    link = issue(annotator).json()["link"]
    outsider.memberships.get().project.memberships.create(user=annotator, role="admin")
    assert client.post(link, FORM).status_code == 404
