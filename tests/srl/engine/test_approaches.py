from collections import Counter
from itertools import groupby, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srl.engine import train
from srl.engine.settings import APPROACHES, PAPER_COSTS
from tests.srl.engine.random_frames import random_corpora, random_sentence, sentence

any_costs = st.sampled_from(PAPER_COSTS)


def roles_of(model, query, approach):
    ((frame,),) = model.label([query], approach)
    return [role for _, role in frame.arguments]


def offers(model, query):
    """For every sample, nearest first: its distance, and its role or None for each argument."""
    (found,) = model.neighbours([query], len(model.samples))
    for near in found.neighbours:
        roles = {
            a.token: b.role for a, b, _ in model.labeller.edits(found.subtree, near) if a and b and b.role
        }
        yield near.distance, [roles.get(token) for token, _ in query.frames[0].arguments]


def frequencies(samples):
    return Counter(role for sample in samples for _, role in sample.frames[0].arguments)


def majority_votes(offered, argument):
    votes = Counter()
    for _, equally_near in groupby(offered, key=lambda offer: offer[0]):
        votes.update(roles[argument] for _, roles in equally_near if roles[argument])
        if list(votes.values()).count(max(votes.values(), default=0)) == 1:
            break
    return votes


@given(random_corpora(25), random_corpora(1), any_costs)
def test_a_takes_the_first_usable_sample_and_c_the_first_usable_for_all(samples, queries, costs):
    model, (query,), counts = train(samples, costs), queries, frequencies(samples)
    offered = [roles for _, roles in offers(model, query)]
    by_a = roles_of(model, query, "A")
    for role, candidates in zip(by_a, zip(*offered, strict=True), strict=True):
        if any(candidates):
            assert role == next(filter(None, candidates))
        else:
            assert counts[role] == max(counts.values())
    assert roles_of(model, query, "C") == next(filter(all, offered), by_a)


@given(random_corpora(25), random_corpora(1), any_costs)
def test_b_lets_the_nearest_vote_until_a_role_leads(samples, queries, costs):
    model, (query,), counts = train(samples, costs), queries, frequencies(samples)
    offered = list(offers(model, query))
    for argument, role in enumerate(roles_of(model, query, "B")):
        votes = majority_votes(offered, argument)
        assert (votes[role], counts[role]) == max((votes[other], counts[other]) for other in counts)


@given(random_corpora(40), st.randoms(use_true_random=True), any_costs)
def test_d_has_most_votes_without_a_core_role_twice(samples, random, costs):
    def consistent(roles):
        return all(roles.count(core) < 2 for core in ("A0", "A1", "A2"))

    def total(roles):
        return sum(tally[role] for tally, role in zip(votes, roles, strict=True))

    model, query = train(samples, costs), random_sentence(random, 4)
    chosen, offered = roles_of(model, query, "D"), list(offers(model, query))
    votes = [majority_votes(offered, argument) for argument in range(len(chosen))]
    assert consistent(chosen)
    assert total(chosen) == max(
        map(total, filter(consistent, product(frequencies(samples), repeat=len(votes))))
    )


def test_a_follows_file_order_where_b_follows_the_majority():
    samples = [sentence(f"it/N/2/subj/{role} go/V/0/root/V") for role in ("A1", "A0", "A0")]
    model = train(samples, "binary")
    assert [roles_of(model, samples[0], approach) for approach in "AB"] == [["A1"], ["A0"]]


@pytest.mark.parametrize("approach", APPROACHES)
def test_without_a_usable_sample_the_commonest_role_is_given(approach):
    samples = [sentence(f"it/N/2/subj/{role} go/V/0/root/V") for role in ("A0", "AM-TMP", "AM-TMP")]
    query = sentence("it/N/3/subj/? now/R/3/adv/? go/V/0/root/V")
    assert roles_of(train(samples, "hamming"), query, approach)[1] == "AM-TMP"


def test_d_labels_every_argument_even_with_too_few_roles():
    query = sentence("it/N/3/subj/? it/N/3/subj/? go/V/0/root/V")
    model = train([sentence("it/N/2/subj/A0 go/V/0/root/V")], "hamming")
    assert roles_of(model, query, "D") == ["A0", "A0"]
