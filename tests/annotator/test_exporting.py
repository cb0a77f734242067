import html
import re

import pytest
from django.core.management import CommandError, call_command

from annotator.annotations import current_gold, save_annotation
from mlf.inventory import DEFAULT_INVENTORY
from tests.annotator.samples import annotate, clause, correct_roles, downloaded, mlf
from treebank.formats import FORMATS, open_file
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


@pytest.mark.parametrize("to", ["mlf", "jsonl", "prolog", "fol", "csv", "roles-jsonl", "roles-csv"])
def test_convert_writes_what_the_export_does(project, import_files, export, tmp_path, to):
    files = {
        "a.conllu": clause("1", "=Füße", role="ARG0") + clause("2"),
        "a.mlf": mlf("1", "object('=Füße',r-1,i-1)", "not(e-2)", tokens="=Füße bark"),
    }
    import_files(project, files)
    source = "a.conllu" if to.startswith("roles") else "a.mlf"
    (tmp_path / source).write_text(downloaded(export(to="mlf")) if source == "a.mlf" else files[source])
    call_command("convert", tmp_path / source, "--to", to.removeprefix("roles-"), "-o", tmp_path / "out")
    exported = downloaded(export(to=to))
    assert "Füße" in exported
    assert (tmp_path / "out").read_bytes().decode() == exported


def test_convert_refuses_files_that_declare_a_type_differently(tmp_path):
    (tmp_path / "a").write_text("type t(one).\n" + mlf("1"))
    (tmp_path / "b").write_text("type t(one, two).\n" + mlf("1"))
    with pytest.raises(CommandError, match="b: the type t is declared differently"):
        call_command("convert", tmp_path / "a", tmp_path / "b", "--to", "prolog")


@pytest.fixture
def mixed(project, annotator, import_files):
    """Roles that are imported in 1, corrected in 2 and waiting in 3, which alone is dev and has an MLF."""
    corpus = import_files(project, {"a": clause("1", role="ARG0") + clause("2", role="ARG0") + clause("3")})
    import_files(project, {"b": clause("other", role="ARG0")})
    correct_roles(corpus.sentences.get(name="2"), annotator, CORRECTED)
    annotate(corpus.sentences.get(name="3"), annotator, "poss(i-2,i-1)")
    corpus.sentences.update(split="train")
    corpus.sentences.filter(name="3").update(split="dev")
    return corpus


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ({"to": "conllu"}, "12"),
        ({"to": "conllu", "status": "all"}, "123"),
        ({"to": "conllu", "status": "waiting"}, "3"),
        ({"to": "conllu", "status": "accepted"}, ""),
        ({"to": "conllu", "status": "all", "split": "dev"}, "3"),
        ({"to": "conllu", "task": "mlf"}, "3"),
        ({"to": "roles-jsonl", "status": "imported"}, "1"),
        ({"to": "roles-jsonl", "status": "corrected"}, "2"),
        ({"to": "jsonl", "status": "corrected", "split": "dev"}, "3"),
        ({"to": "jsonl", "status": "imported"}, ""),
        ({"to": "jsonl", "split": "train"}, ""),
    ],
)
def test_exports_are_filtered(mixed, export, query, ids):
    text = downloaded(export(corpus=mixed.pk, **query))
    assert re.findall(r'(?:sent_id = |"id": ")(\w+)', text) == list(ids)


@pytest.mark.parametrize(
    "query",
    [
        {"to": "mlf", "status": "waiting"},
        {"to": "roles-csv", "status": "all"},
        {"to": "prolog", "task": "roles"},
        {"to": "original", "split": "dev"},
    ],
)
def test_a_filter_that_a_format_cannot_honour_is_refused(export, query):
    assert export(**query).status_code == 400


@pytest.mark.parametrize("query", ["", "status=waiting", "status=corrected&split=train", "status=all"])
def test_every_link_on_the_page_leads_on(project, curator, as_user, mixed, query):
    client = as_user(curator)
    page = client.get(f"/projects/{project.pk}/exports/?{query}").text
    links = re.findall(r'href="([^"]*/exports/file/[^"]*)"', page)
    assert {client.get(html.unescape(link), follow=True).status_code for link in links} == {200}
    assert ("to=mlf" in page) == (query in ("", "status=all"))


@pytest.mark.parametrize("to", FORMATS)
def test_a_corpus_leaves_in_every_treebank_format(mixed, export, to):
    exported = open_file(downloaded(export(to=to, corpus=mixed.pk, status="all")).encode(), "out").read()
    assert [each.forms for each in exported] == [("Dogs", "bark")] * 3
