"""Features written as text. `p.lemma a.relation` crosses a column at node `p` with one at node `a`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

import numpy as np

from srl.engine.finding.nodes import Nodes, Numbers
from srl.engine.network import Floats, Keys, Network, combine, table

# Features are built for so many examples at a time as fit in the processor's cache.
_BATCH = 4096


@dataclass(frozen=True)
class Examples:
    """An example has a node in each of the `places`, and a key in each of the `traits`."""

    nodes: Nodes
    places: Mapping[str, Numbers]
    traits: Mapping[str, Keys]
    templates: str

    def features(self) -> Keys:
        """All rows, filled in place: joining the batches would need the memory twice."""
        batches = self._batches()
        first = next(batches)
        features = np.empty((len(self.places["p"]), first.shape[1]), np.uint64)
        for number, batch in enumerate(chain([first], batches)):
            features[number * _BATCH :][: len(batch)] = batch
        return features

    def odds(self, network: Network) -> Floats:
        """The log odds that a network of two classes gives each example."""
        scores = np.concatenate([network.scores(features) for features in self._batches()])
        return scores[:, 1] - scores[:, 0]

    def _batches(self) -> Iterator[Keys]:
        templates = [template.split() for template in self.templates.split(",")]
        names = {name for template in templates for name in template}
        for first in range(0, len(self.places["p"]) or 1, _BATCH):
            columns = {name: self._column(name, slice(first, first + _BATCH)) for name in names}
            yield table([combine(*(columns[name] for name in template)) for template in templates])

    def _column(self, name: str, rows: slice) -> Keys:
        place, _, column = name.rpartition(".")
        keys = self.nodes.columns[column][self.places[place][rows]] if place else self.traits[name][rows]
        return keys if keys.ndim > 1 else keys[:, None]
