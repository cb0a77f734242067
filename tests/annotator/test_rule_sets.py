import pytest

from annotator.annotations import current_gold
from annotator.models import Suggestion
from annotator.reading import setup_of
from annotator.suggestions import rated_suggestion, suggestion_for
from tests.annotator.samples import annotate, clause, downloaded

NEGATE = "% Every verb is denied.\nv = [upos: VERB] ==> not(v).\n"


@pytest.fixture
def api(project, admin, as_user):
    client = as_user(admin)
    return lambda method, path, **data: getattr(client, method)(
        f"/api/projects/{project.pk}/rule-sets/{path}", data
    )


def suggested(corpus):
    facts = suggestion_for(setup_of(corpus, "mlf").suggestion_set, corpus.sentences.get())
    return [fact.key for fact in facts]


def test_a_written_rule_set_downloads_as_it_was_written(api):
    assert api("post", "", name="mine", text=NEGATE).data["number"] == 1
    assert downloaded(api("get", "1/text/")) == NEGATE


def test_an_error_in_it_names_line_and_column(api):
    response = api("post", "", name="mine", text="\nv = [upos: VERB] ==> nix(v).")
    assert response.status_code == 400
    assert response.data["detail"].startswith("mine:2:22:")


def test_using_it_renews_suggestions_and_leaves_annotations(project, annotator, import_files, api, run_jobs):
    corpus = import_files(project, {"a.conllu": clause("1")})
    mine = annotate(corpus.sentences.get(), annotator, "holds(e-2)")
    api("post", "", name="mine", text=NEGATE)
    for _ in range(3):
        api("post", "2/use/", corpus=corpus.pk)
        assert suggested(corpus) == [("not", (2,))]
        run_jobs()
    assert suggested(corpus) == [("not", (2,))]
    assert Suggestion.objects.count() == 2
    assert current_gold(corpus.sentences.get(), "mlf").revision == mine


def test_a_new_corpus_gets_the_rules_in_use_on_its_kind_of_tree(project, import_files, api):
    first = import_files(project, {"a.conllu": clause("1")})
    api("post", "", name="mine", text=NEGATE)
    api("post", "2/use/", corpus=first.pk)
    assert suggested(import_files(project, {"b.conllu": clause("1", "Cats")})) == [("not", (2,))]


def test_a_downloaded_rule_set_declares_the_types_that_it_takes_from_the_project(project, admin, as_user):
    client, path = as_user(admin), f"/api/projects/{project.pk}/rule-sets/"
    declaration, rule = "type loud(event).\n", "v = [upos: VERB] ==> loud(v)."
    for number, text in enumerate([declaration + rule, rule], 1):
        client.post(path, {"name": "mine", "text": text})
        assert downloaded(client.get(f"{path}{number}/text/")) == declaration + rule


@pytest.mark.parametrize(("heading", "figures"), [("", []), ("rule (support: 8, precision: 1):", [0.9])])
def test_only_a_measured_rule_gives_a_confidence(project, import_files, api, heading, figures):
    corpus = import_files(project, {"a.conllu": clause("1")})
    api("post", "", name="mine", text=f"{heading} v = [upos: VERB] ==> not(v).")
    api("post", "2/use/", corpus=corpus.pk)
    rated = rated_suggestion(setup_of(corpus, "mlf").suggestion_set, corpus.sentences.get()).confidence
    assert [figure for _, _, figure in rated] == figures
