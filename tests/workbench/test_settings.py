import os
import subprocess

import pytest
from django.core.management import call_command
from django.db import connection

from tests.serving import RUN

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/", "/healthz", "/nowhere", "/static/django_htmx/htmx.min.js"])
def test_every_response_has_a_strict_content_security_policy(client, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_only_local_host_names_are_served(client):
    assert client.get("/healthz", headers={"Host": "localhost:8000"}).status_code == 200
    assert client.get("/healthz", headers={"Host": "other.test"}).status_code == 400


def test_the_schema_needs_no_login(client):
    assert client.get("/api/schema/?format=json").json()["info"]["title"] == "MLF Workbench"


def test_the_schema_is_valid_and_describes_every_view(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    assert "/api/projects/" in (tmp_path / "schema.yaml").read_text()


@pytest.mark.embedded
def test_sqlite_syncs_each_commit_to_its_log():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)


def test_server_mode_passes_the_deployment_check():
    environment = os.environ | {"WORKBENCH_URL": "https://mlf.test"}
    command = [RUN, "check", "--deploy", "--tag=security", "--fail-level=WARNING"]
    assert "no issues" in subprocess.check_output(command, env=environment, text=True)
