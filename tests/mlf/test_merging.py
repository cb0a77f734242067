from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from mlf.facts import Fact, Identifier
from mlf.inventory import DEFAULT_INVENTORY
from mlf.merging import merge_facts

identifiers = st.builds(Identifier, st.just("i"), st.integers(1, 2), st.integers(0, 1))
facts = st.builds(Fact, st.sampled_from(["evt", "poss"]), st.tuples(identifiers, st.none() | identifiers))
versions = st.lists(st.lists(facts, unique=True, max_size=6), min_size=2, max_size=5)


@given(versions)
def test_siding_with_one_person_throughout_gives_their_version(versions):
    agreed, differences = merge_facts(versions, DEFAULT_INVENTORY)
    assert set(agreed) == set.intersection(*map(set, versions))
    for number, version in enumerate(versions):
        own = [each for difference in differences for each in difference if number in each.versions]
        assert len(own) == len(differences)
        assert {*agreed, *(fact for each in own for fact in each.claims)} == set(version)


@given(versions)
def test_each_type_and_host_is_one_choice_whatever_the_order_of_the_people(versions):
    def places(versions):
        return [
            {(fact.type, fact.identifiers[0]) for each in difference for fact in each.claims}
            for difference in merge_facts(versions, DEFAULT_INVENTORY).differences
        ]

    found = places(versions)
    assert all(len(each) == 1 and found.count(each) == 1 for each in found)
    assert found == places(versions[::-1])


def test_a_sort_is_no_difference():
    one, other = ([Fact("not", (Identifier(sort, 2),))] for sort in "ie")
    assert merge_facts([one, other], DEFAULT_INVENTORY) == (tuple(one), ())


def test_facts_of_which_there_may_be_several_do_not_compete():
    one, other = ([Fact("poss", (Identifier("i", 1), Identifier("i", owned)))] for owned in (2, 3))
    several = {"poss": replace(DEFAULT_INVENTORY["poss"], several=True)}
    counts = [len(merge_facts([one, other], each).differences) for each in (DEFAULT_INVENTORY, several)]
    assert counts == [1, 2]
