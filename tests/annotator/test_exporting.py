import pytest

from annotator.annotations import current_gold, save_annotation
from mlf.inventory import DEFAULT_INVENTORY
from tests.annotator.samples import annotate, clause, downloaded, mlf
from treebank.formats import open_file
from treebank.frames import Argument, Frame

CORRECTED = (Frame(2, "bark.01", (Argument(1, "ARG1"),)),)


@pytest.fixture
def export(project, curator, as_user):
    return lambda **query: as_user(curator).get(f"/api/projects/{project.pk}/export/", query)


def test_only_gold_leaves_as_mlf(project, annotator, import_files, export):
    corpus = import_files(project, {"a.conllu": clause("1") + clause("2")})
    annotate(corpus.sentences.get(name="2"), annotator, "evt(bark,e-2,[i-1])")
    covers = f"% covers = {' '.join(DEFAULT_INVENTORY)}\n\n"
    assert downloaded(export(to="mlf")) == covers + mlf("2", "evt(bark,e-2,[i-1])")


def test_gold_leaves_with_the_types_that_it_covers(project, import_files, export):
    gold = "% covers = holds\n\n" + mlf("1", "holds(e-2)")
    import_files(project, {"a.conllu": clause("1"), "a.mlf": gold})
    assert downloaded(export(to="mlf")) == gold


def test_a_corrected_role_changes_only_its_cell(project, annotator, import_files, export):
    sentence = import_files(project, {"a.conllu": clause("1", role="ARG0")}).sentences.get()
    version = current_gold(sentence, "roles").revision_id
    save_annotation(project, sentence, "roles", annotator, CORRECTED, version=version)
    assert downloaded(export(to="conllu")) == clause("1", role="ARG1")


@pytest.mark.parametrize("to", ["conllu", "conll09"])
@pytest.mark.parametrize("trees", [clause("1"), "(S (NP (NNS Dogs)) (VP (VBP bark)))\n"])
def test_roles_leave_in_either_format_whatever_the_trees(project, annotator, import_files, export, to, trees):
    sentence = import_files(project, {"trees": trees}).sentences.get()
    save_annotation(project, sentence, "roles", annotator, CORRECTED, version=0)
    [exported] = open_file(downloaded(export(to=to)).encode(), "out").read()
    assert (exported.forms, exported.frames) == (("Dogs", "bark"), CORRECTED)


def test_a_name_cannot_break_out_of_the_header(project, import_files, export):
    corpus = import_files(project, {"a.conllu": clause("1")}, name='../"x"\r\nSet-Cookie: a')
    assert (
        export(to="mlf", corpus=corpus.pk)["Content-Disposition"]
        == 'attachment; filename="x-set-cookie-a.mlf"'
    )


def test_another_projects_corpus_is_not_exported(outsider, import_files, export):
    foreign = import_files(outsider.memberships.get().project, {"a.conllu": clause("1")})
    assert export(to="mlf", corpus=foreign.pk).status_code == 400


def test_the_user_is_told_what_a_format_cannot_hold_and_where(project, curator, as_user, import_files):
    import_files(project, {"a.conllu": clause("first", role="ARG0")})
    client = as_user(curator)
    losses = client.get(f"/api/projects/{project.pk}/export/losses/?to=conll09").json()
    message = "CoNLL-2009 cannot hold universal tags: left out in sentence first"
    assert {"file": "a.conllu", "message": message} in losses["listed"]
    page = client.get(f"/projects/{project.pk}/exports/file/?to=conll09").text
    assert message in page
    assert f'href="/api/projects/{project.pk}/export/?to=conll09"' in page


def test_an_export_that_loses_nothing_downloads_at_once(project, curator, as_user, import_files):
    import_files(project, {"a.conllu": clause("1", role="ARG0")})
    response = as_user(curator).get(f"/projects/{project.pk}/exports/file/?to=conllu", follow=True)
    assert downloaded(response) == clause("1", role="ARG0")
