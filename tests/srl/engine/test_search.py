from itertools import combinations, islice
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srl.engine import train
from srl.engine.costs import tabulate
from srl.engine.layout import BLOCK
from srl.engine.search import QUERIES_PER_TASK, Search
from srl.engine.settings import PAPER_COSTS
from tests.srl.engine import reference
from tests.srl.engine.random_frames import random_corpora, random_sentence, sentence
from treebank import formats

every_cost = pytest.mark.parametrize("costs", PAPER_COSTS)


def assert_equals_scan_by_apted(costs, samples, queries):
    model = train(samples, costs)
    subtrees = [model.samples.subtree(number) for number in range(len(model.samples))]
    for query in model.neighbours(queries, len(subtrees)):
        scan = [(reference.distance(costs, query.subtree, other), n) for n, other in enumerate(subtrees)]
        assert [(near.distance, near.sample) for near in query.neighbours] == sorted(scan)


@every_cost
@settings(max_examples=20)
@given(random_corpora(8), random_corpora(2))
def test_order_and_distances_are_those_of_a_scan_by_apted(costs, samples, queries):
    assert_equals_scan_by_apted(costs, samples, queries)


@every_cost
def test_real_sub_trees_have_the_distances_of_apted(costs, corpora):
    path = corpora / "ewt/dev.conllu"
    sentences = list(islice(formats.open_file(path.read_bytes(), path.name).read(), 20))
    assert_equals_scan_by_apted(costs, sentences[4:], sentences[:4])


@every_cost
@given(random_corpora(60), random_corpora(5), st.integers(1, 12))
def test_stopping_at_k_changes_nothing(costs, samples, queries, k):
    model = train(samples, costs)
    for few, every in zip(model.neighbours(queries, k), model.neighbours(queries, 1000), strict=True):
        assert len(every.neighbours) == len(samples)
        assert every.neighbours == sorted(every.neighbours, key=lambda near: (near.distance, near.sample))
        assert few.neighbours == every.neighbours[:k]


@every_cost
@given(random_corpora(5), random_corpora(2))
def test_an_alignment_keeps_order_and_ancestry_and_costs_the_distance(costs, samples, queries):
    model = train(samples, costs)
    for query in model.neighbours(queries, 5):
        for near in query.neighbours:
            edits = model.labeller.edits(query.subtree, near)
            assert sum(edit.cost for edit in edits) == pytest.approx(near.distance)
            sample = model.samples.subtree(near.sample)
            pairs = [(query.subtree.index(a), sample.index(b)) for a, b, _ in edits if a and b]
            for (i, j), (later_i, later_j) in combinations(pairs, 2):
                assert j < later_j
                assert (query.subtree[later_i].leftmost <= i) == (sample[later_j].leftmost <= j)


def test_lemmas_whose_numbers_share_a_byte_stay_apart_in_every_block():
    samples = [sentence(f"w{n}/N/2/subj/A0 go/V/0/root/V", id=str(n)) for n in range(BLOCK + 300)]
    queries = samples[::97]
    for query in train(samples, "hamming").neighbours(queries, 2):
        same, other = query.neighbours
        assert (same.origin, same.distance) == (query.origin, 0)
        assert (other.sample, other.distance) == (1 if same.sample == 0 else 0, 0.25)


def test_the_number_of_threads_changes_nothing():
    random = Random(1)
    forest = train(
        [random_sentence(random, 7) for _ in range(4 * QUERIES_PER_TASK)], "hamming"
    ).samples.forest
    alone, together = (Search(forest, tabulate("hamming"), n).nearest(forest, 5) for n in (1, 4))
    assert all(map(np.array_equal, alone, together))


def test_a_tree_deeper_than_pythons_stack():
    depth = 1200
    middle = " ".join(f"w/N/{n + 1}/dep" for n in range(2, depth))
    chain, short = sentence(f"a/N/2/dep/A0 {middle} go/V/0/root/V"), sentence("a/N/2/dep/A1 go/V/0/root/V")
    (query,) = train([short, chain], "complex").neighbours([chain], 2)
    assert [near.distance for near in query.neighbours] == [0, depth - 2]
