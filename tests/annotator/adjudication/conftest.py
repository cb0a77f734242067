import pytest
from django.contrib.auth.models import User

from annotator.annotations import save_annotation, standing, version_of
from annotator.rounds import set_plan
from tests.annotator.review.conftest import corpus, sentences, suggest, suggestions

__all__ = ["corpus", "sentences", "suggest", "suggestions"]


@pytest.fixture
def bea(project):
    """The second annotator."""
    user = User.objects.create_user("bea")
    project.memberships.create(user=user, role="annotator")
    return user


@pytest.fixture(autouse=True)
def doubled(corpus):
    for task in ("mlf", "roles"):
        set_plan(corpus, task, double_share=100)


@pytest.fixture
def enter(project, sentences):
    def save(user, task, content, number=0):
        sentence = sentences[number]
        version = version_of(standing(sentence, task, user))
        return save_annotation(project, sentence, task, user, content, version=version)

    return save


@pytest.fixture
def api(project):
    return f"/api/projects/{project.pk}/"


@pytest.fixture
def first(api, sentences):
    return f"{api}sentences/{sentences[0].pk}/"
