"""Which tokens are a predicate's arguments: a classifier decides for each path of a fruitful route."""

from typing import NamedTuple

import numpy as np

from srl.engine.finding.nodes import Nodes, Numbers, as_keys
from srl.engine.finding.paths import Paths, fruitful_routes, walk
from srl.engine.finding.templates import Examples
from srl.engine.network import Keys, Network, Training, fit

_TRAINING = Training(width=32, epochs=4)
_DISTANCES = np.array([-10, -5, -3, -2, -1, 0, 1, 2, 3, 5, 10])
# p is the predicate, a the candidate, and top the highest node of the path between them.
_TEMPLATES = """
    path, route, tags, shape, distance, path distance, path p.tag, path a.tag, path p.lemma, path a.lemma,
    p.lemma, p.tag, p.morph, p.edge, p.edges, p.markers, shape p.family, path p.first, path p.first_tag,
    a.lemma, a.tag, a.morph, a.edge, a.edges, a.markers, path a.first, p.upos a.relation a.first,
    p.lemma a.first, p.lemma a.lemma, p.upos a.upos route,
    head.lemma path, head.tag, head.edge, top.edge shape, above.lemma, above.upos shape, shape above.edges,
    shape own middle twins, path own middle, path order, path a.evokes top.evokes,
    p.lemma p.events, a.lemma a.events, above.lemma above.events, before.tag, after.tag
"""


class ArgumentFinder(NamedTuple):
    routes: Keys
    network: Network

    def find(self, nodes: Nodes, predicates: Numbers) -> list[list[int]]:
        """Each predicate's arguments, in token order."""
        paths = walk(nodes, np.unique(predicates))
        paths = paths.select(np.isin(paths.routes(nodes), self.routes))
        paths = paths.select(_examples(nodes, paths).odds(self.network) > 0)
        starts, stops = (paths.predicate.searchsorted(predicates + step).tolist() for step in (0, 1))
        ends = paths.end.tolist()
        return [ends[start:stop] for start, stop in zip(starts, stops, strict=True)]


def train(nodes: Nodes, predicates: Numbers, pairs: Numbers) -> ArgumentFinder:
    """`pairs` are those of a predicate and its argument, packed by `paths.pair`."""
    paths = walk(nodes, predicates)
    routes, is_argument = paths.routes(nodes), np.isin(paths.pairs(), pairs)
    fruitful = fruitful_routes(routes, is_argument)
    followed = np.isin(routes, fruitful)
    features = _examples(nodes, paths.select(followed)).features()
    return ArgumentFinder(fruitful, fit(features, is_argument[followed], 2, _TRAINING))


def _examples(nodes: Nodes, paths: Paths) -> Examples:
    predicate, end, head = paths.predicate, paths.end, nodes.parents[paths.predicate]
    relations = nodes.relations[end]
    numbers = {
        "shape": paths.shape,
        "distance": _DISTANCES.searchsorted(end - predicate),
        "order": 2 * (end < predicate) + (end < paths.top),
        # A clause borrows a subject from above only if it has none, and none stands nearer.
        "own": nodes.count_children(predicate, relations) > 0,
        "middle": nodes.count_children(paths.branch, relations) > 0,
        "twins": nodes.count_children(nodes.parents[end], relations) > 1,
    }
    traits = {name: as_keys(column) for name, column in numbers.items()}
    traits |= {"path": paths.relations, "tags": paths.tags, "route": paths.routes(nodes)}
    around = nodes.surroundings(end)
    above = np.where(paths.top == predicate, 0, paths.top)
    places = around | {"p": predicate, "a": end, "head": head, "top": paths.top, "above": above}
    return Examples(nodes, places, traits, _TEMPLATES)
