"""Who is asking, when requests come through a proxy. Failed logins are counted by this address."""

import logging
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest

logger = logging.getLogger(__name__)

Address = IPv4Address | IPv6Address


def client_address(request: HttpRequest) -> str | None:
    """Each proxy appends its peer to X-Forwarded-For. Whatever stands before that, the peer wrote."""
    client = _parsed(request.META.get("REMOTE_ADDR", ""))
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    while client and forwarded and _is_proxy(client):
        peer = _parsed(forwarded.pop())
        if peer is None:
            logger.warning("The proxy at %s gave no address in X-Forwarded-For.", client)
            break
        client = peer
    if isinstance(client, IPv6Address) and not client.is_loopback:
        # One subscriber has a whole /64, and could try each password from a new address.
        client = ip_network((client.packed, 64), strict=False).network_address
    return str(client) if client else None


def _is_proxy(address: Address) -> bool:
    return any(address in network for network in settings.PROXIES)


def _parsed(text: str) -> Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
