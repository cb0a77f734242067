"""Making a team, and watching what its requests cost."""

from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext


def join(project, name, role="annotator"):
    user = User.objects.create_user(name)
    project.memberships.create(user=user, role=role)
    return user


def queries_of(client, url):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return len(queries)
