"""Every route, by every method, as every role, as a member of another project and with no login."""

import pytest
from django.db import transaction
from django.urls import reverse
from rest_framework.test import APIClient

from tests.permissions import NEEDS
from tests.routes import NOT_FOUND, STRICT, address_of, all_routes, arguments_for, content_policy

ROLES = ["viewer", "annotator", "curator", "admin"]
ADMITTED = {
    "anyone": {"nobody", "outsider", *ROLES},
    "login": {"outsider", *ROLES},
    "creator": {"outsider", "admin"},
    "author": {"annotator"},
    **{role: set(ROLES[rank:]) for rank, role in enumerate(ROLES)},
}


def answer(user, client, method, address):
    """What the server says, with whatever the request did taken back."""
    with transaction.atomic():
        if user and address == reverse("projects:logout"):
            client = APIClient()
            client.force_login(user)
        response = getattr(client, method)(address, {"name": "A name"} if method == "post" else {})
        transaction.set_rollback(True)
    assert content_policy(response) == STRICT, address
    to_login = response.status_code == 302 and response.url.startswith(f"{reverse('projects:login')}?next=")
    return 401 if to_login else response.status_code


def right_statuses(person, route, method):
    reading, _, writing = NEEDS[route.name].partition("/")
    if person not in ADMITTED[reading if method == "get" else writing or reading]:
        hidden = person == "outsider" and "project_id" in route.parameters
        return {401 if person == "nobody" else 404 if hidden else 403}
    if method == "get" or route.name in NOT_FOUND:
        return {route.status_of_get}
    if route.name == "healthz":
        return {405}
    # All get the same body, so most of the API finds fault with it.
    return {200, 201, 202, 204, 400, 415} if route.is_api else {200, 302}


def test_every_route_has_an_entry():
    assert {route.name for route in all_routes()} == set(NEEDS)


@pytest.mark.smoke
def test_every_route_admits_only_those_it_should(busy_project, outsider, as_user, request):
    users = {name: request.getfixturevalue(name) for name in ("outsider", *ROLES)} | {"nobody": None}
    clients = {name: as_user(user) if user else APIClient() for name, user in users.items()}
    own_project = {"project_id": outsider.memberships.get().project_id}
    wrong = []
    for route in all_routes():
        arguments = arguments_for(route, busy_project)
        address = address_of(route, busy_project)
        for method in route.methods:
            for person, client in clients.items():
                status = answer(users[person], client, method, address)
                if status not in right_statuses(person, route, method):
                    wrong.append(f"{method} {route.name} as {person}: {status}")
            if "project_id" in arguments and any(
                each.endswith(("pk", "_id")) for each in route.parameters[1:]
            ):
                borrowed = reverse(route.name, kwargs=arguments | own_project)
                if (status := answer(outsider, clients["outsider"], method, borrowed)) != 404:
                    wrong.append(f"{method} {route.name} through another project: {status}")
    assert not wrong, "\n".join(wrong)
