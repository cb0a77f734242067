import runpy
import secrets

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.serving import ROOT

KEY = {"WORKBENCH_SECRET_KEY": "7f3a9c1e5b8d2046" + "e1d4b7a0c3f69285" * 3}
PUBLIC = {"WORKBENCH_URL": "https://mlf.test"}
DATABASE = {"DATABASE_URL": "postgresql://workbench:word@database.test/workbench"}
REDIS = {"REDIS_URL": "redis://:word@redis.test/0"}


@pytest.fixture
def settings_for(monkeypatch):
    """Reads the settings, which connects to nothing."""

    def read(variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(ROOT / "workbench/settings.py")

    return read


@pytest.mark.parametrize(
    ("named", "variables"),
    [
        ("WORKBENCH_URL", {"WORKBENCH_LISTEN": "0.0.0.0"}),
        ("WORKBENCH_URL", {"WORKBENCH_LISTEN": "::"}),
        ("WORKBENCH_PROXY", {"WORKBENCH_LISTEN": "192.0.2.7", **PUBLIC}),
        ("WORKBENCH_LISTEN", {"WORKBENCH_LISTEN": "127.0.0.1:8000"}),
        ("WORKBENCH_URL", {"WORKBENCH_PROXY": "192.0.2.1"}),
        *[("WORKBENCH_PROXY", {"WORKBENCH_PROXY": each, **PUBLIC}) for each in ("*", "0.0.0.0/0", "::/0")],
        *[
            ("WORKBENCH_URL", {"WORKBENCH_URL": f"https://{each}"})
            for each in (
                "*",
                ".mlf.test",
                "ada:word@mlf.test",
                "mlf.test/mlf",
                "mlf.test?a",
                "mlf.test:99999",
            )
        ],
        *[
            ("WORKBENCH_SECRET_KEY", {"WORKBENCH_SECRET_KEY": each})
            for each in (
                "ab" * 30 + "c",
                "0123456789" * 6,
                "django-insecure-" + KEY["WORKBENCH_SECRET_KEY"],
                "please-change-me-to-something-long-and-random-before-use",
            )
        ],
        ("WORKBENCH_WEB_PROCESSES", {"WORKBENCH_WEB_PROCESSES": "0"}),
        ("WORKBENCH_PROGRAMS", {"WORKBENCH_PROGRAMS": "web,workers", **DATABASE, **REDIS, **KEY}),
        ("DATABASE_URL and REDIS_URL", {"WORKBENCH_PROGRAMS": "worker"}),
        ("REDIS_URL", {"WORKBENCH_PROGRAMS": "worker,beat", **DATABASE}),
        ("WORKBENCH_SECRET_KEY", {"WORKBENCH_PROGRAMS": "web", **DATABASE, **REDIS}),
        ("DATABASE_URL", REDIS),
        ("REDIS_URL .* password", {"REDIS_URL": "redis://redis.test/0", **DATABASE}),
        ("REDIS_URL .*ssl_cert_reqs", {"REDIS_URL": "rediss://:word@redis.test/0", **DATABASE}),
        ("REDIS_URL", {"REDIS_URL": "redis://localhost:port/0"}),
    ],
)
def test_an_unsafe_setting_is_refused_by_name(settings_for, named, variables):
    with pytest.raises(ImproperlyConfigured, match=named) as refusal:
        settings_for(variables)
    assert ":word@" not in str(refusal.value)


@pytest.mark.parametrize(
    "variables",
    [
        {"REDIS_URL": "redis://localhost:6379/0"},
        {"REDIS_URL": "rediss://:word@redis.test/0?ssl_cert_reqs=required", **DATABASE},
        {"WORKBENCH_PROGRAMS": "worker", **DATABASE, **REDIS},
        {"WORKBENCH_LISTEN": "::1"},
        {"WORKBENCH_LISTEN": "0.0.0.0", "WORKBENCH_PROXY": "192.0.2.1, 10.0.0.0/8", **PUBLIC},
        {"WORKBENCH_SECRET_KEY": secrets.token_hex(32)},
    ],
    ids=" ".join,
)
def test_a_safe_setting_is_taken(settings_for, variables):
    assert settings_for(variables)["DATABASES"]


@pytest.mark.parametrize(
    ("url", "host", "origin"),
    [
        ("https://MLF.test:443/", "mlf.test", "https://mlf.test"),
        ("https://[2001:db8::1]:8443", "[2001:db8::1]", "https://[2001:db8::1]:8443"),
    ],
)
def test_the_public_address_is_spelt_as_browsers_do(settings_for, url, host, origin):
    settings = settings_for({"WORKBENCH_URL": url})
    assert (settings["ALLOWED_HOSTS"][-1], settings["CSRF_TRUSTED_ORIGINS"]) == (host, [origin])


def test_options_in_the_database_url_win(settings_for):
    url = DATABASE["DATABASE_URL"] + "?keepalives_idle=5&options=-c%20search_path%3Dmlf"
    options = settings_for({"DATABASE_URL": url})["DATABASES"]["default"]["OPTIONS"]
    assert options["keepalives_idle"] == 5
    assert "-c tcp_keepalives_idle=30" in options["options"]
    assert "-c search_path=mlf" in options["options"]
