from ipaddress import ip_network
from socket import socket

import pytest
from django.contrib.auth.models import User
from gunicorn.app.wsgiapp import WSGIApplication
from gunicorn.http import RequestParser

from tests.projects.signing_up import PASSWORD
from workbench.programs import programs
from workbench.proxy import client_address

PROXY = "10.0.0.2"


@pytest.fixture(autouse=True)
def behind_proxies(settings):
    settings.PROXIES = [ip_network("10.0.0.0/24")]


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        (PROXY, "192.0.2.1", "192.0.2.1"),
        (PROXY, "198.51.100.9, 192.0.2.1", "192.0.2.1"),
        (PROXY, "198.51.100.9, 192.0.2.1, 10.0.0.3", "192.0.2.1"),
        (PROXY, "::ffff:192.0.2.1", "192.0.2.1"),
        (PROXY, "2001:db8:0:1:a:b:c:d", "2001:db8:0:1::"),
        (PROXY, "10.0.0.3", "10.0.0.3"),
        (PROXY, "192.0.2.1, unknown", PROXY),
        (PROXY, "", PROXY),
        ("192.0.2.1", "198.51.100.9", "192.0.2.1"),
        ("", "198.51.100.9", None),
    ],
)
def test_only_a_proxy_is_believed(rf, peer, forwarded, client):
    assert client_address(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == client


def test_a_stranger_locks_out_only_themselves(db, client, settings):
    def log_in(password, forwarded):
        form = {"username": "ada", "password": password}
        return client.post("/login/", form, REMOTE_ADDR=PROXY, HTTP_X_FORWARDED_FOR=forwarded).status_code

    User.objects.create_user("ada", password=PASSWORD)
    for number in range(settings.AXES_FAILURE_LIMIT):
        log_in("wrong", f"198.51.100.{number}, 192.0.2.66")
    assert log_in(PASSWORD, "192.0.2.66") == 429
    assert log_in(PASSWORD, "192.0.2.1") == 302


@pytest.mark.parametrize(("proxies", "scheme"), [([], "http"), (["10.0.0.0/24"], "https")])
def test_gunicorn_takes_the_scheme_only_from_a_proxy(settings, monkeypatch, proxies, scheme):
    settings.PROXIES = [ip_network(each) for each in proxies]
    with socket() as listener:
        command = programs(listener, "worker")[-1].command
    monkeypatch.setattr("sys.argv", command[command.index("gunicorn") :])
    config = WSGIApplication().cfg

    def scheme_from(peer):
        request = b"GET / HTTP/1.1\r\nHost: mlf.test\r\nX-Forwarded-Proto: https\r\n\r\n"
        return next(RequestParser(config, [request], (peer, 1))).scheme

    assert [scheme_from(each) for each in (PROXY, "127.0.0.1", "192.0.2.1")] == [scheme, "http", "http"]
