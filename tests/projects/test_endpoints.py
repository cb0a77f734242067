from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema

import jobs.urls
import projects.urls
from projects.invitations import invite
from projects.models import ApiToken, Invitation
from projects.operations import add_member, remove_member
from projects.tokens import create_token
from tests.projects.races import at_once


def member_path(user):
    membership = user.memberships.get()
    return f"/api/projects/{membership.project_id}/members/{membership.pk}/"


def test_whoever_creates_a_project_is_its_admin(as_user, admin):
    created = as_user(admin).post("/api/projects/", {"name": "<b>Mine"}).json()
    assert admin.memberships.get(project=created["id"]).role == "admin"
    assert "&lt;b&gt;Mine" in as_user(admin).get("/").text


def test_only_admins_create_projects(as_user, curator):
    assert as_user(curator).post("/api/projects/", {"name": "Mine"}).status_code == 403
    assert "New project" not in as_user(curator).get("/").text


@pytest.mark.parametrize("name", ["", "  ", "a\0b", "x" * 201, None])
def test_a_project_needs_a_name(as_user, admin, name):
    assert list(as_user(admin).post("/api/projects/", {"name": name}).json()) == ["name"]


def test_too_many_files_are_refused_in_words(as_user, admin, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 1
    files = [SimpleUploadedFile(name, b"x") for name in "ab"]
    response = as_user(admin).post("/api/projects/", {"files": files}, format="multipart")
    assert "Put them in a zip" in response.json()["detail"]


def test_adding_changing_and_removing_a_member(as_user, project, admin, outsider):
    client, path = as_user(admin), f"/api/projects/{project.pk}/members/"
    member = client.post(path, {"username": "outsider", "role": "viewer"}).json()
    assert "already" in client.post(path, {"username": "outsider", "role": "admin"}).json()["detail"]
    assert "Nobody is called" in client.post(path, {"username": "nobody", "role": "admin"}).text
    client.patch(f"{path}{member['id']}/", {"role": "curator"})
    assert project.memberships.get(user=outsider).role == "curator"
    client.delete(f"{path}{member['id']}/")
    assert as_user(outsider).get(path).status_code == 404


def test_only_the_projects_admins_change_roles(as_user, curator, outsider):
    assert as_user(curator).patch(member_path(curator), {"role": "admin"}).status_code == 403
    path = f"/api/projects/{outsider.memberships.get().project_id}/members/{curator.memberships.get().pk}/"
    assert as_user(outsider).delete(path).status_code == 404


def test_the_last_admin_stays(as_user, admin):
    assert as_user(admin).delete(member_path(admin)).status_code == 400
    assert as_user(admin).patch(member_path(admin), {"role": "viewer"}).status_code == 400


@pytest.mark.django_db(transaction=True)
def test_two_admins_cannot_both_leave(project, admin, outsider):
    add_member(project, outsider, "admin")
    at_once([partial(remove_member, membership) for membership in project.memberships.all()])
    assert project.memberships.count() == 1


def test_a_former_admins_invitations_end(project, admin, outsider):
    membership = add_member(project, outsider, "admin")
    invite(project, "admin", outsider)
    remove_member(membership)
    assert not Invitation.objects.exists()


def test_an_invitation_is_shown_once_and_can_be_withdrawn(client, as_user, project, admin):
    path = f"/api/projects/{project.pk}/invitations/"
    invitation = as_user(admin).post(path, {"role": "viewer"}).json()
    assert as_user(admin).get(path).json()["results"] == [invitation | {"link": None}]
    assert client.get(invitation["link"]).status_code == 200
    as_user(admin).delete(f"{path}{invitation['id']}/")
    assert client.get(invitation["link"]).status_code == 404


def test_a_token_works_until_its_owner_revokes_it(client, as_user, viewer, admin):
    token = as_user(viewer).post("/api/tokens/", {"name": "script"}).json()
    assert token["secret"] not in str(ApiToken.objects.values().get())
    ask = partial(client.get, "/api/projects/", headers={"Authorization": f"Token {token['secret']}"})
    assert as_user(admin).delete(f"/api/tokens/{token['id']}/").status_code == 404
    assert ask().json()["count"] == 1
    as_user(viewer).delete(f"/api/tokens/{token['id']}/")
    assert ask().status_code == 401


def test_a_deactivated_users_token_is_refused(client, viewer):
    _, secret = create_token(viewer, "script")
    viewer.is_active = False
    viewer.save()
    assert client.get("/api/tokens/", headers={"Authorization": f"Token {secret}"}).status_code == 401


def test_the_schema_has_no_warnings():
    GENERATOR_STATS.reset()
    schema = SchemaGenerator(patterns=projects.urls.urlpatterns + jobs.urls.urlpatterns).get_schema(
        public=True
    )
    validate_schema(schema)
    assert not GENERATOR_STATS
    assert schema["components"]["securitySchemes"]["tokenAuth"]["name"] == "Authorization"
