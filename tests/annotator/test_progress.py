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


def test_the_overview_links_to_the_rules_in_use(project, corpus, viewer, as_user):
    rule_set = project.rule_sets.get()
    link = f'<a href="{rule_set.get_absolute_url()}">{rule_set}</a>'
    assert link in as_user(viewer).get(project.get_absolute_url()).text


@pytest.mark.parametrize("path", ["", "corpora/", "sentences/", "exports/", "rules/", "roles/"])
def test_markup_in_words_and_names_stays_text(project, admin, as_user, import_files, path):
    import_files(project, {"a.conllu": clause("1", "<img>")}, name="<img>")
    page = as_user(admin).get(f"/projects/{project.pk}/{path}").text
    assert "&lt;img&gt;" in page
    assert "<img>" not in page
