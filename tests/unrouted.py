"""A test that expects a refusal, or nothing to be shown, must not pass because its route is gone."""

import pytest

# The headers of a request whose address is meant to match no route.
ON_PURPOSE = {"X-Unrouted": "on purpose"}


def middleware(get_response):
    def check(request):
        response = get_response(request)
        if response.status_code == 404 and not request.resolver_match and "X-Unrouted" not in request.headers:
            pytest.fail(f"No route has the address {request.path[:200]}")
        return response

    return check
