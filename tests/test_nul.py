"""NUL in any text field or query is refused with a 400, and never reaches the database."""

import re

import pytest
from django.core.files.base import ContentFile
from django.db import connection, transaction
from django.urls import reverse
from drf_spectacular.generators import SchemaGenerator

from projects.first_admin import setup_path
from projects.invitations import invite
from tests.annotator.samples import clause
from tests.routes import address_of, all_routes

NUL = "a\0b"


@pytest.fixture
def no_nul_in_sql(db):
    """SQLite takes what PostgreSQL refuses."""

    def check(execute, sql, parameters, many, context):
        texts = [each for each in (not many and parameters) or () if isinstance(each, str)]
        assert not any("\0" in text or "a\\u0000b" in text for text in texts), sql
        return execute(sql, parameters, many, context)

    with connection.execute_wrapper(check):
        yield


def with_nul(shape, components):
    """For each place where the schema allows text, a value that has NUL there."""
    if "$ref" in shape:
        yield from with_nul(components[shape["$ref"].rpartition("/")[2]], components)
    elif choices := shape.get("allOf") or shape.get("oneOf"):
        yield from with_nul(choices[0], components)
    elif "properties" in shape:
        for name, inner in shape["properties"].items():
            yield from ({name: value} for value in with_nul(inner, components))
    elif shape.get("type") == "array":
        yield from ([value] for value in with_nul(shape["items"], components))
    elif shape.get("type", "string") == "string" and shape.get("format") not in ("binary", "date-time"):
        yield NUL


def bodies(route, method, schema):
    """Each with the format to send it in."""
    path = "/" + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route.pattern).replace("{pk}", "{id}")
    content = schema["paths"][path][method].get("requestBody", {}).get("content", {})
    for kind, format in (("application/json", "json"), ("multipart/form-data", "multipart")):
        if kind in content:
            return [
                (body, format) for body in with_nul(content[kind]["schema"], schema["components"]["schemas"])
            ]
    return []


def test_every_route_refuses_it(busy_project, admin, as_user, no_nul_in_sql):
    client, schema = as_user(admin), SchemaGenerator().get_schema(public=True)
    secret = invite(busy_project, "viewer", admin)[1].split("/")[-2]
    wrong, tried = [], 0
    for route in all_routes():
        address = address_of(route, busy_project).replace("/unknown/", f"/{secret}/")
        path = address.partition("?")[0]
        if {client.get(path, {"any": NUL}).status_code, client.get(f"{path}%00/").status_code} != {400}:
            wrong.append(f"the address of {route.name}")
        for method in route.methods if route.is_api and route.name != "schema" else ():
            for body, format in bodies(route, method, schema):
                with transaction.atomic():
                    response = getattr(client, method)(address, body, format=format)
                    transaction.set_rollback(True)
                tried += 1
                # It must be this field that is refused, and not only the lack of the others.
                if response.status_code != 400 or not re.search(r"Null|NUL|\\u0000", response.text):
                    wrong.append(
                        f"{method} {route.name} {body}: {response.status_code} {response.text[:200]}"
                    )
    assert tried > 100
    assert not wrong, "\n".join(wrong)


def test_forms_refuse_it(project, admin, client, no_nul_in_sql):
    for path in (reverse("projects:login"), invite(project, "viewer", admin)[1], setup_path()):
        fields = dict.fromkeys(["username", "password", "password1", "password2"], NUL)
        assert "Null characters are not allowed" in client.post(path, fields).text, path


def test_the_name_of_a_file_loses_it(project, admin, as_user, run_jobs, no_nul_in_sql):
    upload = ContentFile(clause("1").encode(), f"{NUL}.conllu")
    as_user(admin).post(f"/api/projects/{project.pk}/imports/", {"files": upload}, format="multipart")
    run_jobs()
    assert project.corpora.get().name == "ab"
