import pytest
from django.contrib.auth.models import User

from tests.annotator.queues.asking import Person
from tests.annotator.samples import clauses


@pytest.fixture
def corpus(project, import_files):
    return import_files(project, {"a.conllu": clauses(8)})


@pytest.fixture
def people(project, corpus):
    users = [User.objects.create_user(name) for name in ("ann", "bob", "cem")]
    for user in users:
        project.memberships.create(user=user, role="annotator")
    return [Person(user, corpus) for user in users]
