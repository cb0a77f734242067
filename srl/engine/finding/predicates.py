"""Which tokens are predicates: a classifier decides for each token whose part of speech has been one."""

from typing import NamedTuple

import numpy as np

from srl.engine.finding.nodes import Nodes, Numbers
from srl.engine.finding.templates import Examples
from srl.engine.network import Keys, Network, Training, fit

# A much narrower layer can start with no unit that speaks for a predicate, and then never finds one.
_TRAINING = Training(width=32, epochs=5, least_count=1)
_TEMPLATES = """
    p.lemma, p.form, p.tag, p.upos, p.morph, p.edge, p.family, p.edges, p.children, p.capital p.upos,
    p.lemma p.upos, p.lemma p.relation, p.ending p.upos, p.last_letter p.upos, p.tag p.relation,
    p.lemma p.first, p.upos p.edges,
    head.lemma p.relation, head.tag p.relation, head.relation p.relation, head.lemma p.lemma,
    before.form, after.form, before.tag, after.tag
"""


class PredicateFinder(NamedTuple):
    tags: Keys
    network: Network

    def find(self, nodes: Nodes) -> Numbers:
        candidates = _candidates(nodes, self.tags)
        return candidates[_examples(nodes, candidates).odds(self.network) > 0]


def train(nodes: Nodes, predicates: Numbers) -> PredicateFinder:
    tags = np.unique(nodes.columns["upos"][predicates])
    candidates = _candidates(nodes, tags)
    features = _examples(nodes, candidates).features()
    return PredicateFinder(tags, fit(features, np.isin(candidates, predicates), 2, _TRAINING))


def _candidates(nodes: Nodes, tags: Keys) -> Numbers:
    return nodes.words[np.isin(nodes.columns["upos"][nodes.words], tags)]


def _examples(nodes: Nodes, tokens: Numbers) -> Examples:
    return Examples(nodes, nodes.surroundings(tokens), {}, _TEMPLATES)
