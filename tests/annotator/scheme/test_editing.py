import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotator import annotations
from annotator.drafts import keep_draft
from annotator.models import Layer, RuleSet
from annotator.rule_sets import add_rule_set, read_rules, use_rule_set
from annotator.scheme import editing
from annotator.schemes import inventory_of, scheme_of
from mlf.facts import Fact, Identifier
from mlf.inventory import DEFAULT_INVENTORY, FactType
from projects.models import Project
from tests.annotator.samples import annotate, clause, correct_roles, mlf
from treebank.errors import WorkbenchError
from treebank.frames import Argument, Frame

PAST = {"name": "past", "arguments": ["event"]}


def names(api, kind):
    return [each["name"] for each in api("get", "scheme/")[kind]]


def add_rules(project, text):
    return add_rule_set(project, "mine", RuleSet.Origin.WRITTEN, text, read_rules(project, text))


def test_an_unused_type_is_added_reshaped_and_dropped(api):
    api("post", "scheme/types/", PAST, 201)
    changed = api("patch", "scheme/types/past/", {"arguments": "event, time", "description": "over"})
    assert (changed["arguments"], changed["description"]) == (["event", "time"], "over")
    assert names(api, "fact_types") == [*DEFAULT_INVENTORY, "past"]
    api("delete", "scheme/types/past/", status=204)
    assert names(api, "fact_types") == [*DEFAULT_INVENTORY]
    api("delete", "scheme/types/past/", status=404)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "evt"}, "is taken"),
        ({"name": "two words"}, "Begin with a letter"),
        ({"name": "_"}, "Begin with a letter"),
        ({"arguments": []}, "needs a host or an argument"),
        ({"layout": "list"}, "needs a host before it"),
        ({"reified": True}, "fixed sort"),
        ({"host": "x"}, "not a valid choice"),
        ({"arguments": ["a"] * 11}, "no more than 10"),
    ],
)
def test_a_type_that_cannot_be_is_refused_with_its_cause(api, fields, cause):
    assert cause in str(api("post", "scheme/types/", PAST | fields, 400))
    assert names(api, "fact_types") == [*DEFAULT_INVENTORY]


def test_a_former_name_goes_back_only_to_its_own_type(api):
    api("patch", "scheme/types/evt/", {"name": "event"})
    assert "former name of event" in api("post", "scheme/types/", PAST | {"name": "evt"}, 400)["detail"]
    assert "former name of event" in api("patch", "scheme/types/prop/", {"name": "evt"}, 400)["detail"]
    assert api("patch", "scheme/types/event/", {"name": "evt"})["former_names"] == ["event"]


@pytest.mark.parametrize("name", ["past", "früher"])
def test_a_refusal_counts_the_uses(api, sentences, annotator, name):
    api("post", "scheme/types/", PAST | {"name": name})
    annotate(sentences[0], annotator, f"{name}(e-2)")
    annotate(sentences[1], annotator, f"{name}(e-2)")
    annotate(sentences[1], annotator)
    draft = (Fact(name, (Identifier("e", 2),)),)
    keep_draft(sentences[2], "mlf", annotator, draft, key="k", version=0, written_at=timezone.now())
    uses = "it is used by 1 gold sentence, 2 saved revisions and 1 draft."
    assert api("delete", f"scheme/types/{name}/", status=400)["detail"] == f"{name} cannot be dropped: {uses}"
    assert api("patch", f"scheme/types/{name}/", {"host": "r"}, 400)["detail"].endswith(uses)
    assert api("patch", f"scheme/types/{name}/", {"arguments": ["verb"]})["arguments"] == ["verb"]


def test_similar_names_and_other_projects_are_no_uses(api, project, sentences, annotator, import_files):
    for name in ("past", "Past", "pastime"):
        api("post", "scheme/types/", PAST | {"name": name})
    annotate(sentences[0], annotator, "Past(e-2)", "pastime(e-2)")
    gold = "type past(event).\n" + mlf("s", "past(e-2)")
    import_files(Project.objects.create(name="Other"), {"a.conllu": clause("s"), "a.mlf": gold})
    api("delete", "scheme/types/past/", status=204)


def test_only_a_rule_set_in_use_keeps_a_type_but_any_keeps_its_shape(api, project, corpus):
    api("post", "scheme/types/", PAST)
    rule_set = add_rules(project, "v = [upos: VERB] ==> past(v).")
    assert "1 rule set" in api("patch", "scheme/types/past/", {"host": "r"}, 400)["detail"]
    api("delete", "scheme/types/past/", status=204)
    assert "1 rule set" in api("post", "scheme/types/", PAST | {"host": "r"}, 400)["detail"]
    api("post", "scheme/types/", PAST)
    use_rule_set(Layer.objects.get(), rule_set)
    assert "1 active rule set" in api("delete", "scheme/types/past/", status=400)["detail"]


def test_a_default_type_keeps_the_shape_that_starter_rules_write(api):
    assert "starter rules" in api("patch", "scheme/types/poss/", {"host": "r"}, 400)["detail"]


def test_a_later_starter_set_suggests_no_dropped_type(api, project, admin, as_user, import_files):
    api("delete", "scheme/types/holds/")
    sentence = import_files(project, {"a.conllu": clause("s")}).sentences.get()
    assert {fact["type"] for fact in api("get", f"sentences/{sentence.pk}/mlf/")["start"]} == {
        "object",
        "evt",
    }
    assert "holds" not in inventory_of(project)
    assert "holds(" not in as_user(admin).get(f"/projects/{project.pk}/guide/").text


def test_a_file_brings_back_only_the_dropped_types_that_it_has_facts_of(api, project, import_files):
    for name in ("holds", "poss"):
        api("delete", f"scheme/types/{name}/")
    gold = "% covers = holds poss\n" + mlf("s", "holds(e-2)")
    import_files(project, {"a.conllu": clause("s"), "a.mlf": gold})
    assert scheme_of(project).dropped == {"poss"}


def test_a_save_between_counting_and_dropping_keeps_the_type(project, sentences, annotator, monkeypatch):
    editing.add_type(project, FactType("past", arguments=("event",)))
    count = editing.type_uses

    def count_then_save(*asked):
        uses = count(*asked)
        annotate(sentences[0], annotator, "past(e-2)")
        return uses

    monkeypatch.setattr(editing, "type_uses", count_then_save)
    with pytest.raises(WorkbenchError, match="1 gold sentence"):
        editing.drop_type(project, "past")
    assert "past" in inventory_of(project)


def test_a_drop_between_checking_and_saving_is_undone(
    project, sentences, annotator, monkeypatch, django_capture_on_commit_callbacks
):
    editing.add_type(project, FactType("past", arguments=("event",)))
    check = annotations.checked_content

    def drop_then_check(*asked):
        editing.drop_type(project, "past")
        return check(*asked)

    monkeypatch.setattr(annotations, "checked_content", drop_then_check)
    with django_capture_on_commit_callbacks(execute=True):
        annotate(sentences[0], annotator, "past(e-2)")
    assert "past" in inventory_of(project)


def test_gold_covers_a_new_type_only_if_its_maker_knew_it(api, project, sentences, annotator, import_files):
    annotate(sentences[0], annotator)
    api("post", "scheme/types/", PAST)
    annotate(sentences[1], annotator)
    api("put", f"sentences/{sentences[2].pk}/mlf/", {"version": 0, "content": [], "types": ["evt"]})
    import_files(project, {"old.mlf": mlf("s4", "holds(e-2)", tokens="Dogs4 bark")})
    uncovered = {row["type"]: row["uncovered"] for row in api("get", "scheme/coverage/")}
    assert uncovered == dict.fromkeys(DEFAULT_INVENTORY, 0) | {"past": 3}


def test_the_example_shows_fact_action_and_declaration(api):
    cause = {"name": "cause", "host": "r", "arguments": "the reason, effect", "layout": "list"}
    assert api("post", "scheme/example/", cause) == {
        "forms": ["word", "the reason", "effect"],
        "fact": "cause(word,r-1,[i-2,i-3])",
        "action": "cause(word,[the_reason,effect])",
        "declaration": "type cause(host: r, ['the reason', effect]).",
    }
    assert "cause" not in names(api, "fact_types")


def test_a_first_role_joins_the_usual_ones(api):
    usual = names(api, "roles")
    api("post", "scheme/roles/", {"name": "Cause/Agent", "description": "who brings it about"}, 201)
    api("delete", "scheme/roles/ARG4/")
    assert set(names(api, "roles")) == {*usual, "Cause/Agent"} - {"ARG4"}
    api("delete", "scheme/roles/Cause/Agent/", status=204)


@pytest.mark.parametrize("name", ["V", "_", "a b", "a|b", "..", "ARG0"])
def test_a_role_that_no_file_could_hold_or_that_exists_is_refused(api, name):
    api("post", "scheme/roles/", {"name": name}, 400)


def test_a_role_in_use_is_neither_dropped_nor_merged(api, sentences, annotator):
    assert "4 gold sentences" in api("delete", "scheme/roles/ARG0/", status=400)["detail"]
    correct_roles(sentences[0], annotator, (Frame(2, "Sense", (Argument(1, "Unlisted"),)),))
    assert "1 gold sentence" in api("patch", "scheme/roles/ARG0/", {"name": "Unlisted"}, 400)["detail"]
    api("patch", "scheme/roles/ARG0/", {"name": "Sense"})


def test_references_and_continuations_follow_their_role(api, corpus):
    for name in ("R-ARG0", "C-ARG0"):
        api("post", "scheme/roles/", {"name": name})
    api("patch", "scheme/roles/ARG0/", {"name": "Agent"})
    assert names(api, "roles") == ["Agent", "C-Agent", "R-Agent"]


def test_the_page_asks_no_more_for_more_types(project, admin, as_user, api, sentences, annotator):
    annotate(sentences[0], annotator)
    client, counts = as_user(admin), set()
    for number in range(1, 4):
        api("post", "scheme/types/", PAST | {"name": f"past{number}"})
        with CaptureQueriesContext(connection) as queries:
            page = client.get(f"/projects/{project.pk}/scheme/").text
        counts.add(len(queries))
        assert page.count("1 gold sentence does not cover") == number
    assert len(counts) == 1
