import pytest

from tests.annotator.samples import annotate, clause, clauses, mlfs


@pytest.fixture
def corpus(project, annotator, import_files):
    corpus = import_files(project, {"a.conllu": clauses(4), "a.mlf": mlfs(1, "holds(e-2)")})
    annotate(corpus.sentences.get(number=3), annotator)
    return corpus


def test_progress_counts_gold_by_origin(project, corpus, viewer, as_user):
    [listed] = as_user(viewer).get(f"/api/projects/{project.pk}/corpora/").data
    counts = [
        (each["task"], each["imported"], each["corrected"], each["waiting"]) for each in listed["tasks"]
    ]
    assert counts == [("mlf", 1, 1, 2), ("roles", 0, 0, 4)]


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("", [1, 2, 3, 4]),
        ("status=waiting", [2, 4]),
        ("status=corrected", [3]),
        ("task=roles&status=imported", []),
    ],
)
def test_page_and_api_filter_sentences_alike(project, corpus, viewer, as_user, query, numbers):
    path = f"/projects/{project.pk}/sentences/?{query}"
    assert [row["number"] for row in as_user(viewer).get(f"/api{path}").data["results"]] == numbers
    assert [sentence.number for sentence in as_user(viewer).get(path).context["page"]] == numbers


@pytest.mark.parametrize("path", ["", "corpora/", "sentences/", "exports/", "rules/", "roles/"])
def test_markup_in_words_and_names_stays_text(project, admin, as_user, import_files, path):
    import_files(project, {"a.conllu": clause("1", "<img>")}, name="<img>")
    page = as_user(admin).get(f"/projects/{project.pk}/{path}").text
    assert "&lt;img&gt;" in page
    assert "<img>" not in page
