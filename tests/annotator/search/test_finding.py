"""Searches that run out of time. The clock here moves on whenever it is read."""

from itertools import count

import pytest
from rest_framework.pagination import PageNumberPagination

from annotator.search import finding
from annotator.search.index import BLOCK
from annotator.search.parameters import found_sentences
from mlf.rules import block_matching
from tests.annotator.samples import clauses, mlfs
from treebank.errors import WorkbenchError

SIZE = BLOCK + 20


@pytest.fixture
def hurry(monkeypatch):
    return lambda step: monkeypatch.setattr(finding, "monotonic", count(step=step).__next__)


def test_following_next_gives_each_match_once(project, import_files, viewer, as_user, hurry, monkeypatch):
    for size in (SIZE, 15):
        import_files(project, {"a.conllu": clauses(size, role="ARG0"), "a.mlf": mlfs(size, "holds(e-2)")})
    monkeypatch.setattr(PageNumberPagination, "page_size", 3)
    client, tree = as_user(viewer), "a = [word: ~'*10'|~'*13']"
    wanted = [10, 13, 110, 113, 210, 213, 310, 313, 410, 413, 510, 513, 10, 13]
    for step, query in [
        (0.7, {"tree": tree}),
        (0.2, {"tree": tree, "lemma": "bark", "role": "ARG0", "facts": "holds(E)"}),
    ]:
        hurry(step)
        answers = [client.get(f"/api/projects/{project.pk}/sentences/", query).json()]
        while answers[-1]["next"]:
            answers.append(client.get(answers[-1]["next"]).json())
        assert [row["number"] for answer in answers for row in answer["results"]] == wanted
        assert (answers[0]["complete"], answers[-1]["complete"]) == (False, True)


def test_the_page_offers_to_search_on(project, import_files, viewer, as_user, hurry):
    import_files(project, {"a.conllu": clauses(SIZE)})
    hurry(1)
    client, path = as_user(viewer), f"/projects/{project.pk}/sentences/"
    page = client.get(path, {"lemma": "bark"}).text
    assert f"{BLOCK} found so far" in page
    assert f'href="?lemma=bark&amp;start={BLOCK}">Search on' in page
    assert f"?lemma=bark&amp;start=0&amp;stop={BLOCK}&amp;page=2" in page
    assert "20 found<" in client.get(path, {"lemma": "bark", "start": BLOCK}).text
    hurry(100)
    with pytest.raises(WorkbenchError, match="takes too long"):
        found_sentences(project, viewer, {"lemma": "bark"})


def test_a_start_beyond_the_end_finds_nothing(corpus, search):
    answer = search(lemma="play", start=10**30)
    assert (answer["count"], answer["complete"], answer["next"]) == (0, True, None)


def test_a_sentence_with_too_many_ways_is_named(project, import_files, search, viewer, monkeypatch):
    monkeypatch.setattr(block_matching, "MAX_WORK", 50_000)
    corpus = import_files(project, {"a.mrg": f"(S {'(NN a)' * 60})\n(S (NN a) (NN b))"})
    query = {"tree": "a = [] & b = [] & c = []"}
    answer = search(**query)
    assert answer["too_costly"] == [corpus.sentences.get(number=1).pk]
    assert [row["number"] for row in answer["results"]] == [2]
    with pytest.raises(WorkbenchError, match="takes too long"):
        found_sentences(project, viewer, query)
