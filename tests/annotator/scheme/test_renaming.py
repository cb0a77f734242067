import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.exporting import EXPORTS, Holds, Selection, export
from annotator.models import Gold
from annotator.schemes import inventory_of
from mlf import rules
from mlf.patterns.goals import parse_pattern, render_pattern
from projects.models import Project
from tests.annotator.samples import annotate, clause, clauses, mlf

EVENT = {"type": "evt", "identifiers": ["e-2", "i-1"]}


def frames(role):
    return [{"predicate": 2, "sense": "bark.01", "arguments": [{"token": 1, "role": role}]}]


def words(text):
    return set(re.findall(r"\w+", text))


@pytest.fixture
def renamed(api, sentences, annotator):
    annotate(sentences[0], annotator, "evt(bark,e-2,[i-1])", "not(e-2)")
    for old, new in {"types/evt": "happening", "types/holds": "real", "types/not": "neg"}.items():
        api("patch", f"scheme/{old}/", {"name": new})
    api("patch", "scheme/roles/ARG0/", {"name": "Agent"})


@pytest.mark.parametrize("what", ["types/evt", "roles/ARG0"])
def test_a_renaming_is_one_update(api, sentences, annotator, what):
    annotate(sentences[0], annotator, "evt(bark,e-2,[i-1])")
    with CaptureQueriesContext(connection) as queries:
        api("patch", f"scheme/{what}/", {"name": "new"})
    statements = (each["sql"] or "" for each in queries)  # Django logs no text for a prepared read.
    [write] = [each for each in statements if each.startswith(("UPDATE", "INSERT", "DELETE"))]
    assert write.startswith('UPDATE "annotator_scheme"')


def test_gold_covers_and_stored_suggestions_follow(api, renamed, sentences):
    review = api("get", f"sentences/{sentences[0].pk}/mlf/")
    assert [fact["type"] for fact in review["gold"]["content"]] == ["happening", "neg"]
    assert {"happening", "real", "neg"} <= set(review["gold"]["covers"])
    assert {fact["type"] for fact in review["suggestion"]["content"]} == {"object", "happening", "real"}
    assert review["frames"] == frames("Agent")
    assert review["seeds"] == [EVENT | {"type": "happening"}]


def test_work_under_either_name_is_the_same_work(api, renamed, sentences):
    path = f"sentences/{sentences[1].pk}/mlf/"
    draft = {"key": "k", "version": 0, "written_at": "2026-01-01T00:00Z", "content": [EVENT]}
    assert api("post", f"{path}drafts/", draft)[0]["content"] == [EVENT | {"type": "happening"}]
    first = api("put", path, {"version": 0, "content": [EVENT]})
    again = api("put", path, {"version": 0, "content": [EVENT | {"type": "happening"}]})
    assert first["gold"] == again["gold"]


@pytest.mark.parametrize("role", ["ARG0", "Agent"])
def test_a_role_is_stored_under_its_first_name(api, renamed, sentences, role):
    path = f"sentences/{sentences[1].pk}/roles/"
    saved = api("put", path, {"version": api("get", path)["version"], "content": frames(role)})
    assert saved["gold"]["content"] == frames("Agent")
    assert Gold.objects.get(sentence=sentences[1]).revision.content == [[2, "bark.01", [[1, "ARG0"]]]]


def test_a_client_can_keep_the_names_that_it_knows(api, renamed, sentences):
    api("patch", "scheme/types/neg/", {"name": "denied"})
    review = api("get", f"sentences/{sentences[0].pk}/mlf/?names=neg")
    assert [fact["type"] for fact in review["start"]] == ["evt", "neg"]
    assert review["frames"] == frames("ARG0")


@pytest.mark.parametrize("to", [name for name, each in EXPORTS.items() if each.holds is Holds.MLFS])
def test_every_mlf_export_has_only_the_new_names(api, renamed, to):
    text = re.sub(r"(?m)^type .*", "", api("get", f"export/?to={to}"))
    assert "happening" in words(text)
    assert words(text).isdisjoint({"evt", "holds", "not"})


def test_negation_stays_negation_in_logic(api, renamed):
    assert "-real(e2)" in api("get", "export/?to=fol")


@pytest.mark.parametrize("to", ["original", "conllu", "conll09", "tigerxml", "roles-csv", "roles-jsonl"])
def test_role_exports_have_only_the_new_name(api, renamed, to):
    text = api("get", f"export/?to={to}")
    assert (text.count("Agent"), text.count("ARG0")) == (4, 0)


def test_the_original_file_changes_in_nothing_else(api, renamed):
    assert api("get", "export/?to=original") == clauses(4, role="Agent")


def test_files_under_either_name_still_import(api, project, renamed, import_files):
    trees = clause("a", role="ARG0") + clause("b", role="Agent")
    gold = "% covers = evt\n" + mlf("a", "evt(bark,e-2,[i-1])") + mlf("b", "happening(bark,e-2,[i-1])")
    corpus = import_files(project, {"more.conllu": trees, "more.mlf": gold})
    rows = Gold.objects.filter(sentence__corpus=corpus).order_by("task")
    facts, roles = [["evt", "e-2", "i-1"]], [[2, "bark.01", [[1, "ARG0"]]]]
    assert [each.revision.content for each in rows] == [facts, facts, roles, roles]
    assert [role["name"] for role in api("get", "scheme/")["roles"]] == ["Agent"]
    suggestion = api("get", f"sentences/{corpus.sentences.first().pk}/mlf/")["suggestion"]
    assert EVENT | {"type": "happening"} in suggestion["content"]


def test_an_export_takes_its_names_to_an_empty_project(api, project, renamed, import_files):
    gold, other = api("get", "export/?to=mlf"), Project.objects.create(name="Other")
    import_files(other, {"dogs.conllu": clauses(4), "dogs.mlf": gold})
    assert inventory_of(other) == inventory_of(project)
    assert "".join(export("mlf", Selection(other, task="mlf")).pieces) == gold


def test_an_old_rule_set_is_shown_and_downloaded_with_the_new_names(api, project, renamed, admin, as_user):
    page = as_user(admin).get(f"/projects/{project.pk}/rules/1/?q=happening(").text
    for text in (page, api("get", "rule-sets/1/draft/")["text"], api("get", "rule-sets/1/text/")):
        assert "happening(" in text
        assert not re.search(r"(==>|==&gt;) evt\(", text)


def test_the_guide_has_only_the_new_names(project, renamed, admin, as_user):
    assert words(as_user(admin).get(f"/projects/{project.pk}/guide/").text).isdisjoint({"evt", "ARG0"})


def test_rules_from_before_are_edited_under_the_new_name(api, corpus, sentences):
    api("post", "scheme/types/", {"name": "past", "arguments": ["event"]})
    api("post", "rule-sets/", {"name": "old", "text": "type past(event).\nv = [upos: VERB] ==> past(v).\n"})
    api("patch", "scheme/types/past/", {"name": "over"})
    text = api("get", "rule-sets/2/draft/")["text"] + "n = [upos: NOUN] ==> over(n).\n"
    api(
        "post",
        "rule-drafts/save/",
        {"base": 2, "text": text, "name": "new", "corpus": corpus.pk, "use": True},
    )
    assert [fact["type"] for fact in api("get", f"sentences/{sentences[0].pk}/mlf/")["start"]] == ["over"] * 2
    assert [each.actions[0].type for each in rules.parse(api("get", "rule-sets/3/text/")).rules] == [
        "past"
    ] * 2


def test_a_fact_pattern_takes_either_name(project, renamed):
    inventory = inventory_of(project)
    assert parse_pattern("not(E)", inventory).goals == parse_pattern("neg(E)", inventory).goals
    assert render_pattern(parse_pattern("not(E)", inventory), inventory) == "neg(E)"
