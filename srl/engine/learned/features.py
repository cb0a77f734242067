"""What the learned costs see of an argument in its context. No feature names a word or a relation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from srl.engine.finding.nodes import NO_NODE, Nodes, Numbers, as_keys
from srl.engine.finding.spelling import split
from srl.engine.finding.templates import Examples
from srl.engine.network import Keys, combine, keys_of, scramble
from srl.engine.samples import Query
from treebank.sentence import Sentence

# Universal parts of speech. Where a corpus has none, markers still show among an argument's children.
_MARKING = "ADP", "SCONJ", "PART"
_DISTANCES = np.array([-10, -5, -3, -2, -1, 0, 1, 2, 3, 5, 10])
# The arguments on each side of one that it sees one by one.
_REACH = np.array([-3, -2, -1, 1, 2, 3])


class Contexts(NamedTuple):
    """An example for each argument of each query, and the query's number."""

    examples: Examples
    frames: Numbers


def describe(queries: Sequence[Query]) -> Contexts:
    nodes, frames, predicates, arguments = _locate(queries)
    nodes.columns["stem"] = keys_of(token.lemma_or_form[:4].lower() or "_" for token in nodes.tokens)
    path, tags = _paths(nodes, predicates, arguments)
    side, marker = as_keys(np.sign(arguments - predicates)), _markers(nodes, arguments)
    siblings, order = _siblings(frames, arguments)
    links, present = combine(path, side), siblings >= 0
    traits = _senses(queries, frames) | {
        "path": path,
        "tags": tags,
        "side": side,
        "marker": marker,
        "distance": as_keys(_DISTANCES.searchsorted(arguments - predicates)),
        "opening": nodes.columns["lemma"][_openings(nodes)[arguments]],
        "frame": frame_sums(frames, scramble(links)),
        "order": combine(as_keys(order), side),
        "others": combine(links, marker)[siblings] * present,
        "twins": as_keys(((path[siblings] == path[:, None]) & present) @ np.where(_REACH > 0, 4, 1)),
    }
    previous, following = np.where(present, arguments[siblings], NO_NODE)[:, abs(_REACH) == 1].T
    places = nodes.surroundings(arguments) | {"p": predicates, "a": arguments, "previous": previous}
    places |= {"next": following, "head": nodes.parents[predicates]}
    return Contexts(Examples(nodes, places, traits, ""), frames)


def frame_sums(frames: Numbers, keys: Keys) -> Keys:
    """For each argument, a key for the bag of its whole frame's keys."""
    sums = np.ones(frames.max(initial=0) + 1, np.uint64)
    np.add.at(sums, frames, keys)
    return sums[frames]


def _locate(queries: Sequence[Query]) -> tuple[Nodes, Numbers, Numbers, Numbers]:
    """The sentences' nodes, and for each argument its query's number, its predicate's node and its own."""
    sentences: list[Sentence] = []
    rows: list[int] = []
    for number, query in enumerate(queries):
        if not sentences or query.sentence is not sentences[-1]:
            sentences.append(query.sentence)
        for token in query.arguments:
            rows += number, len(sentences) - 1, query.origin.predicate, token
    frames, owners, predicates, arguments = np.array(rows, np.int64).reshape(-1, 4).T
    nodes = Nodes(sentences)
    return nodes, frames, nodes.roots[owners] + predicates, nodes.roots[owners] + arguments


def _senses(queries: Sequence[Query], frames: Numbers) -> dict[str, Keys]:
    """Each predicate's sense, and its lexeme: the sense's stem, which a verb and its noun may share."""
    lexemes, numbers = [], []
    for query in queries:
        stem, number = split(query.sense)
        lexemes.append(stem or query.sentence.token(query.origin.predicate).lemma_or_form)
        numbers.append(number or "_")
    keys = keys_of(lexemes)[frames]
    return {"lexeme": keys, "sense": combine(keys, keys_of(numbers)[frames])}


def _paths(nodes: Nodes, predicates: Numbers, arguments: Numbers) -> tuple[Keys, Keys]:
    """The relations, and the parts of speech, on the way between the two. The deeper end climbs first."""
    ends = np.stack((predicates, arguments))
    depths = _depths(nodes, ends)
    relations, tags = np.ones((2, len(arguments)), np.uint64)
    while len(apart := np.flatnonzero(ends[0] != ends[1])):
        end = (depths[1, apart] >= depths[0, apart]).astype(np.int64)
        climber = ends[end, apart]
        relations[apart] = combine(relations[apart], as_keys(end), nodes.relations[climber])
        tags[apart] = combine(tags[apart], as_keys(end), nodes.columns["upos"][climber])
        ends[end, apart] = nodes.parents[climber]
        depths[end, apart] -= 1
    return relations, combine(tags, nodes.columns["upos"][ends[0]])


def _depths(nodes: Nodes, climbers: Numbers) -> Numbers:
    depths = np.zeros_like(climbers)
    while climbers.any():
        depths += climbers != NO_NODE
        climbers = nodes.parents[climbers]
    return depths


def _openings(nodes: Nodes) -> Numbers:
    """The first token of each node's phrase."""
    first = np.arange(len(nodes))
    np.minimum.at(first, nodes.parents[nodes.words], nodes.words)
    while (first[first] != first).any():
        first = first[first]
    return first


def _markers(nodes: Nodes, arguments: Numbers) -> Keys:
    """The adpositions and conjunctions among each argument's children."""
    owners, children = nodes.children(arguments)
    marking = np.isin(nodes.columns["upos"][children], keys_of(_MARKING))
    markers = np.ones(len(arguments), np.uint64)
    np.add.at(markers, owners[marking], scramble(nodes.columns["lemma"][children[marking]]))
    return markers


def _siblings(frames: Numbers, arguments: Numbers) -> tuple[Numbers, Numbers]:
    """The examples of the same frame around each one in token order (else -1), and a code for its place."""
    in_order = np.lexsort((arguments, frames))
    ranks = np.argsort(in_order)
    first, last = frames.searchsorted(frames), frames.searchsorted(frames, "right") - 1
    places = ranks[:, None] + _REACH
    inside = (places >= first[:, None]) & (places <= last[:, None])
    order = 4 * np.minimum(ranks - first, 3) + np.minimum(last - ranks, 3)
    return np.where(inside, in_order[places * inside], -1), order
