"""Candidate arguments: the tokens that a predicate reaches by the kinds of path that led to one in training.

A path climbs from the predicate to its `top` and then descends. In "She wants to play", the path from *play*
to *She* is up by xcomp and down by nsubj. Its *route* is less exact, and so is learnt from few examples:
one step up, one down, the last by nsubj.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from srl.engine.finding.nodes import NO_NODE, Flags, Nodes, Numbers, as_keys
from srl.engine.network import Keys, combine, scramble

# The most steps down after each number of steps up.
_DESCENTS = (2, 2, 1, 1, 1)
# A route is followed if this share of its paths ended at an argument.
_LEAST_YIELD = 0.004


class Paths(NamedTuple):
    """`branch` is the node from which the top was reached. `shape` counts the steps up and down."""

    predicate: Numbers
    end: Numbers
    top: Numbers
    branch: Numbers
    shape: Numbers
    relations: Keys
    tags: Keys

    def select(self, rows: Numbers | Flags) -> "Paths":
        return Paths._make(column[rows] for column in self)

    def routes(self, nodes: Nodes) -> Keys:
        last_step = np.where(self.end == self.top, self.branch, self.end)
        return combine(as_keys(self.shape), nodes.relations[last_step])

    def pairs(self) -> Numbers:
        return pair(self.predicate, self.end)


def pair(predicates: Numbers, arguments: Numbers) -> Numbers:
    """One number for each predicate and argument, which sorts by both."""
    return predicates << 32 | arguments


def walk(nodes: Nodes, predicates: Numbers) -> Paths:
    """All short paths from the predicates to tokens, the empty path too: a noun can be its own argument."""
    paths = Paths(*map(np.concatenate, zip(*_by_shape(nodes, predicates), strict=True)))
    return paths.select(paths.pairs().argsort())


def fruitful_routes(routes: Keys, is_argument: Flags) -> Keys:
    distinct, numbers, counts = np.unique(routes, return_inverse=True, return_counts=True)
    found = np.bincount(numbers[is_argument], minlength=len(distinct))
    fruitful: Keys = distinct[found >= _LEAST_YIELD * counts]
    return fruitful


def _by_shape(nodes: Nodes, predicates: Numbers) -> Iterator[Paths]:
    none, tags = np.zeros_like(predicates), nodes.columns["upos"][predicates]
    climbed = Paths(predicates, predicates, predicates, none, none, as_keys(none), tags)
    for descents in _DESCENTS:
        yield (paths := climbed)
        for _ in range(descents):
            yield (paths := _descend(nodes, paths))
        climbed = _climb(nodes, climbed)


def _climb(nodes: Nodes, paths: Paths) -> Paths:
    paths = paths.select(nodes.parents[nodes.parents[paths.top]] != NO_NODE)
    top = nodes.parents[paths.top]
    relations = combine(paths.relations, scramble(nodes.relations[paths.top]))  # unlike the same step down
    tags = combine(paths.tags, scramble(nodes.columns["upos"][top]))
    return Paths(paths.predicate, top, top, paths.top, paths.shape + 10, relations, tags)


def _descend(nodes: Nodes, paths: Paths) -> Paths:
    owners, ends = nodes.children(paths.end)
    onward = ends != paths.branch[owners]
    paths, ends = paths.select(owners[onward]), ends[onward]
    relations = combine(paths.relations, nodes.relations[ends])
    tags = combine(paths.tags, nodes.columns["upos"][ends])
    return paths._replace(end=ends, shape=paths.shape + 1, relations=relations, tags=tags)
