import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlf import declarations, rules, starters
from mlf.inventory import DEFAULT_INVENTORY, called, renamed
from mlf.rules.respelling import respelled
from treebank.errors import InputError

RENAMED = {name: renamed(each, name.upper()) for name, each in DEFAULT_INVENTORY.items()}
# Only a text that has no former name left can be read with this one.
ONLY_NEW = {
    name.upper(): declarations.parse(declarations.render(each).replace(f"was {name}", ""))
    for name, each in RENAMED.items()
}


@pytest.mark.parametrize("starter", ["negra", "ud", "penn"])
def test_a_starter_set_means_the_same_and_keeps_no_old_name(starter):
    old = starters.text(starter)
    new = respelled(old, RENAMED)
    assert rules.parse(new, inventory=RENAMED).rules == rules.parse(old).rules
    assert rules.parse(new, inventory=ONLY_NEW).rules
    assert new.lower() == old.lower()


@pytest.mark.parametrize(
    "new",
    [
        "v = [cat: V] ==> NOT(v) & % not(v)\n HOLDS (v), PROP(v,v) +1 if not(v = [word: 'not']).",
        "v = [cat: V] ==> EVT(v).\nrevise EVT, PROP.\nv = [draft: 'EVT/2'] ==> EVT(v).",
        "v = [draft != EVT|PROP, lemma: group] & drafted(v,part,[fun: 'EVT/1']) ==> PART(part,v).",
        "v = [governor.draft: 'EVT'] & sec(v,a,[fun: poss]) ==> POSS(a,v).",
    ],
)
def test_only_the_names_of_types_change(new):
    old = new.lower().replace("cat: v", "cat: V")
    assert respelled(old, RENAMED) == new
    assert rules.parse(new, inventory=RENAMED).rules == rules.parse(old).rules


def test_an_old_declaration_does_not_undo_a_renaming():
    known = {"past": renamed(declarations.parse("type past(event)."), "over")}
    old = "type past(event).\nv = [cat: V] ==> past(v)."
    assert rules.parse(old, inventory=known).inventory == known
    assert respelled(old, known) == "type over(event) was past.\nv = [cat: V] ==> over(v)."


def test_one_type_cannot_have_been_another():
    with pytest.raises(InputError, match="evt and prop are different types"):
        rules.parse("type prop(host: e, [...]) was evt.")


@given(st.lists(st.sampled_from(["evt", "event", "was", "type", "über"]), max_size=6))
def test_a_rule_file_carries_any_history_of_names(labels):
    fact_type = DEFAULT_INVENTORY["evt"]
    for label in labels:
        fact_type = renamed(fact_type, label)
    assert declarations.parse(declarations.render(fact_type)) == fact_type
    rule_set = rules.parse("v = [cat: V] ==> evt(v).", inventory=DEFAULT_INVENTORY | {"evt": fact_type})
    read = rules.parse(rules.render(rule_set))
    assert read.rules == rule_set.rules
    assert {called(read.inventory, label).label for label in ["evt", *labels]} == {["evt", *labels][-1]}
