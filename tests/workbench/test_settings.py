import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client

from tests.routes import STRICT, content_policy
from tests.serving import RUN
from tests.unrouted import ON_PURPOSE

pytestmark = pytest.mark.django_db


def test_errors_and_static_files_have_the_content_security_policy(client, admin, monkeypatch):
    """The route walk holds every route to it."""
    monkeypatch.setattr("workbench.demo.views.open_demo", lambda user: 1 / 0)
    client.raise_request_exception = False
    client.force_login(admin)
    responses = {
        200: client.get("/static/css/base.css"),
        301: client.get("/login"),
        400: client.get("/", headers={"Host": "other.test"}),
        403: Client(enforce_csrf_checks=True).post("/login/"),
        404: client.get("/static/nowhere.js", headers=ON_PURPOSE),
        413: client.post("/demo/", CONTENT_LENGTH=str(2**40)),
        500: client.post("/demo/"),
    }
    for status, response in responses.items():
        assert (response.status_code, content_policy(response)) == (status, STRICT)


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


@pytest.mark.services
def test_both_ends_of_a_connection_notice_when_the_other_vanishes():
    with connection.cursor() as cursor:
        cursor.execute("SELECT reset_val FROM pg_settings WHERE name = 'tcp_keepalives_idle'")
        assert cursor.fetchone() == ("30",)
    assert connection.connection.info.get_parameters()["keepalives_idle"] == "30"


@pytest.mark.embedded
def test_server_mode_passes_the_deployment_check(run_program):
    command = [RUN, "check", "--deploy", "--fail-level=WARNING"]
    # The browser fixture sets the second, if an earlier test has used it.
    ended = run_program(command, {"WORKBENCH_URL": "https://mlf.test", "DJANGO_ALLOW_ASYNC_UNSAFE": ""})
    assert "no issues" in ended.stdout, ended.stderr
