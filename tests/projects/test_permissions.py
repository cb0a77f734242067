import pytest
from django.contrib.auth.models import AnonymousUser, User

from projects.permissions import Action, allowed_actions, visible_projects


@pytest.mark.parametrize(
    ("who", "actions"),
    [
        ("outsider", ""),
        ("viewer", "view"),
        ("annotator", "view annotate"),
        ("curator", "view annotate curate"),
        ("admin", "view annotate curate manage"),
    ],
)
def test_what_each_role_may_do(request, project, who, actions):
    user = request.getfixturevalue(who)
    assert allowed_actions(user, project) == set(actions.split())
    assert (project in visible_projects(user)) == bool(actions)


def test_a_superuser_is_admin_of_all(project):
    root = User.objects.create_superuser("root")
    assert allowed_actions(root, project) == set(Action)
    assert list(visible_projects(root)) == [project]


def test_the_anonymous_and_the_deactivated_may_do_nothing(project, admin):
    admin.is_active = False
    for user in (admin, AnonymousUser()):
        assert not allowed_actions(user, project)
        assert not visible_projects(user)


@pytest.mark.parametrize(("prefix", "without_login"), [("", 302), ("/api", 401)])
def test_only_members_see_a_project(client, as_user, project, viewer, outsider, prefix, without_login):
    path = f"{prefix}/projects/{project.pk}/members/"
    assert client.get(path).status_code == without_login
    assert as_user(outsider).get(path).status_code == 404
    assert as_user(viewer).get(path).status_code == 200


def test_a_refusal_names_the_role_that_is_needed(as_user, project, curator):
    response = as_user(curator).get(f"/api/projects/{project.pk}/invitations/")
    assert response.status_code == 403
    assert response.json() == {"detail": "This needs the role admin in the project."}


def test_only_a_superuser_is_offered_the_demo(as_user, admin):
    assert "demo project" not in as_user(admin).get("/").text
    assert "demo project" in as_user(User.objects.create_superuser("root")).get("/").text
