"""API tokens, sent as `Authorization: Token SECRET`.

DRF's own model keeps one token a user, in clear. Here each script has its own, and only a digest is stored.
"""

import secrets

from django.contrib.auth.models import User
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from projects.models import ApiToken, digest_of


def create_token(user: User, name: str) -> tuple[ApiToken, str]:
    """The token and its secret, which cannot be had again."""
    secret = f"mlf_{secrets.token_urlsafe()}"
    return ApiToken.objects.create(user=user, name=name, digest=digest_of(secret)), secret


class DigestTokenAuthentication(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = ApiToken.objects.select_related("user").filter(digest=digest_of(key)).first()
        if token is None or not token.user.is_active:
            raise AuthenticationFailed("This token is unknown or has been revoked.")
        return token.user, token
