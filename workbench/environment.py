"""Reading the environment's variables. One that is malformed or unsafe stops the start, and is named."""

import os
import re
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qs, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from workbench import folders

PROGRAMS = frozenset({"web", "worker", "beat"})
_PLACEHOLDER = re.compile(r"insecure|change.?(me|this)|replace.?me|secret.?key|example|placeholder", re.I)

Network = IPv4Network | IPv6Network


def count(variable: str, default: int) -> int:
    value = _text(variable) or str(default)
    if not value.isdecimal() or int(value) < 1:
        raise ImproperlyConfigured(f"{variable} must be a whole number above 0, not {value!r}.")
    return int(value)


def secret_key(data_folder: Path) -> str:
    key = _text("WORKBENCH_SECRET_KEY")
    if not key:
        return folders.secret_key(data_folder)
    repeats_itself = key in (key + key)[1:-1]
    if len(key) < 50 or len(set(key)) < 10 or repeats_itself or _PLACEHOLDER.search(key):
        raise ImproperlyConfigured(
            "WORKBENCH_SECRET_KEY must be 50 or more random characters. `openssl rand -hex 32` makes one."
        )
    return key


def public_url() -> str:
    """Empty outside server mode."""
    url = _text("WORKBENCH_URL").rstrip("/").lower()
    # Django would take a host of * or .example.org for a pattern.
    form = r"https://([a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])(:[0-9]{1,5})?"
    if url and not (re.fullmatch(form, url) and _split(url)):
        raise ImproperlyConfigured("WORKBENCH_URL must have the form https://HOST or https://HOST:PORT.")
    # Browsers leave the usual port out of the Origin header.
    return url.removesuffix(":443")


def proxies() -> list[Network]:
    """Whose X-Forwarded headers are believed: nobody's outside server mode."""
    named = _words("WORKBENCH_PROXY")
    if not public_url():
        if named:
            raise ImproperlyConfigured("WORKBENCH_PROXY needs server mode. Set WORKBENCH_URL too.")
        return []
    try:
        networks = [ip_network(each) for each in named or ("127.0.0.1", "::1")]
    except ValueError as error:
        raise ImproperlyConfigured(f"WORKBENCH_PROXY must list IP addresses or networks: {error}.") from None
    if any(each.prefixlen < 8 for each in networks):
        raise ImproperlyConfigured("WORKBENCH_PROXY would let anyone pose as the proxy. Name its address.")
    return networks


def listening_address() -> str:
    try:
        address = ip_address(_text("WORKBENCH_LISTEN") or "127.0.0.1")
    except ValueError as error:
        raise ImproperlyConfigured(f"WORKBENCH_LISTEN must be an IP address: {error}.") from None
    if not address.is_loopback and not (public_url() and _text("WORKBENCH_PROXY")):
        raise ImproperlyConfigured(
            f"With WORKBENCH_LISTEN={address}, passwords could cross the network unencrypted. Put a proxy "
            "that ends TLS in front, with its public address in WORKBENCH_URL and its own in WORKBENCH_PROXY."
        )
    return str(address)


def programs() -> frozenset[str]:
    """What `serve` runs. With only some programs here, the others must find the same data."""
    chosen = frozenset(_words("WORKBENCH_PROGRAMS")) or PROGRAMS
    if unknown := chosen - PROGRAMS:
        raise ImproperlyConfigured(f"WORKBENCH_PROGRAMS may list web, worker and beat, not {min(unknown)!r}.")
    shared = ["DATABASE_URL", "REDIS_URL", *(["WORKBENCH_SECRET_KEY"] if "web" in chosen else [])]
    if chosen != PROGRAMS and (missing := [each for each in shared if not _text(each)]):
        raise ImproperlyConfigured(
            f"WORKBENCH_PROGRAMS leaves programs to other servers. Set {' and '.join(missing)} as there."
        )
    return chosen


def postgresql() -> dict[str, Any] | None:
    """Django's settings for the database. None for SQLite."""
    url = _text("DATABASE_URL")
    if not url:
        return None
    if url.startswith(("postgres://", "postgresql://")):
        with suppress(ValueError):
            return {"OPTIONS": {}, **dj_database_url.parse(url)}
    raise ImproperlyConfigured(
        "DATABASE_URL must have the form postgresql://USER:PASSWORD@HOST:PORT/NAME, "
        "with special characters percent-encoded. Leave it unset for SQLite."
    )


def redis_url() -> str:
    """Empty for the embedded broker."""
    url = _text("REDIS_URL")
    if not url:
        return url
    parts = _split(url)
    if not parts or not url.startswith(("redis://", "rediss://", "redis+socket://")):
        raise ImproperlyConfigured(
            "REDIS_URL must have the form redis://:PASSWORD@HOST:PORT/0, rediss://… or redis+socket:///PATH, "
            "with special characters percent-encoded."
        )
    # Unless told, kombu accepts any certificate.
    if parts.scheme == "rediss" and parse_qs(parts.query).get("ssl_cert_reqs") != ["required"]:
        raise ImproperlyConfigured("A REDIS_URL with rediss:// must have ?ssl_cert_reqs=required.")
    if parts.scheme != "redis+socket" and not _is_local(parts.hostname):
        _check_remote_redis(parts)
    return url


def _check_remote_redis(url: SplitResult) -> None:
    if not _text("DATABASE_URL"):
        raise ImproperlyConfigured(
            "REDIS_URL names another machine, but SQLite cannot be shared: a worker there would take jobs "
            "that it cannot find. Set DATABASE_URL, or unset REDIS_URL."
        )
    if not url.password:
        raise ImproperlyConfigured("REDIS_URL names another machine, so it needs a password.")


def _is_local(host: str | None) -> bool:
    with suppress(ValueError):
        return ip_address(host or "").is_loopback
    return host in (None, "localhost")


def _split(url: str) -> SplitResult | None:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.port != 0:
            return parts
    return None


def _words(variable: str) -> list[str]:
    return _text(variable).replace(",", " ").split()


def _text(variable: str) -> str:
    return os.environ.get(variable, "").strip()
