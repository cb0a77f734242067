import errno

import psycopg
import pytest
from django.test import Client

from jobs.outages import Outage, outage_behind
from tests.serving import RUN

FULL = OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("error", "outage"),
    [
        (FULL, Outage.FULL_DISK),
        (OSError(errno.EDQUOT, "Disk quota exceeded"), Outage.FULL_DISK),
        (psycopg.errors.AdminShutdown(), Outage.LOST_DATABASE),
        (psycopg.errors.DeadlockDetected(), None),
        (FileNotFoundError(), None),
    ],
)
def test_an_outage_is_found_behind_the_error_that_it_led_to(error, outage):
    later = ValueError("I/O operation on closed file")
    later.__context__ = error
    assert outage_behind(later) is outage


@pytest.mark.parametrize(("error", "status"), [(FULL, 507), (KeyError("secret"), 500)])
def test_a_page_names_an_outage_and_no_other_error(db, monkeypatch, error, status):
    def fail(*_):
        raise error

    monkeypatch.setattr("django.contrib.auth.middleware.get_user", fail)
    response = Client(raise_request_exception=False).get("/")
    assert response.status_code == status
    assert (Outage.FULL_DISK in response.text) == (status == 507)
    assert "secret" not in response.text


def test_a_command_names_an_outage(service_folder, tmp_path, run_program):
    command = [RUN, "export_project", "1", "-o", tmp_path / "project.zip"]
    ended = run_program(command, {"DATABASE_URL": f"postgresql:///workbench?host={service_folder}"})
    assert ended.returncode == 1
    assert Outage.LOST_DATABASE in ended.stderr
    assert "Traceback" not in ended.stderr
