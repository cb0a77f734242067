import pytest

from annotator.rounds import set_plan
from tests.annotator.review.sample import TREES
from tests.annotator.teamwork import join


@pytest.fixture
def corpus(project, import_files):
    """Four times "Ann plays old tapes today", each for two people."""
    first = TREES.split("\n\n")[0]
    corpus = import_files(
        project, {"a.conllu": "".join(f"{first.replace('= a', f'= {n}')}\n\n" for n in range(4))}
    )
    for task in ("mlf", "roles"):
        set_plan(corpus, task, double_share=100)
    return corpus


@pytest.fixture
def sentences(corpus):
    return list(corpus.sentences.order_by("number"))


@pytest.fixture
def people(project):
    return [join(project, name) for name in ("ann", "bo", "cy")]
