"""Django's sessions and accounts, read by prepared queries, since every request begins with these two."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from projects.prepared import first, prepared


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = first(_session(self.session_key or ""))
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None


class AccountBackend(ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        user = first(_user(user_id))
        return user if user and self.user_can_authenticate(user) else None


@prepared
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


@prepared
def _user(key: int) -> QuerySet[User]:
    return User.objects.filter(pk=key)
