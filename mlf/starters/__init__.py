"""Rule sets that give a new corpus suggestions before it has any gold.

Each is a file `NAME.rules` in this folder. It says which trees it is for in comment lines that start with
`% fits:`. Together they are a query for the nodes `n` that are labelled as its rules expect:

    % fits: n = [fun: nsubj|obj|det, upos: NOUN|DET]

>>> "negra" in NAMES and "==>" in text("negra")
True
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from itertools import islice

from mlf.rules import Query
from treebank.errors import WorkbenchError
from treebank.sentence import Sentence
from treebank.tree import ROOT

_FILES = {
    file.name.removesuffix(".rules"): file
    for file in files(__name__).iterdir()
    if file.name.endswith(".rules")
}
NAMES = tuple(sorted(_FILES))

SAMPLE_SIZE = 200
# Related schemes share most labels: three quarters of spaCy's English ones are also Universal Dependencies.
LEAST_FIT = 0.9


def text(name: str) -> str:
    """The starter set as it is written, with its comments."""
    if name not in _FILES:
        raise WorkbenchError(f"There is no starter set '{name}'. The starter sets are {', '.join(NAMES)}.")
    return _FILES[name].read_text(encoding="utf-8")


def choose(sentences: Iterable[Sentence]) -> str | None:
    """The starter set that best fits the labels of the first sentences, or None if none fits."""
    sample = list(islice(sentences, SAMPLE_SIZE))
    fits = {name: _fit(_expected_nodes(name), sample) for name in NAMES}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] >= LEAST_FIT else None


@cache
def _expected_nodes(name: str) -> Query:
    return Query("\n".join(re.findall(r"^% fits:(.*)", text(name), flags=re.MULTILINE)))


def _fit(expected_nodes: Query, sample: Sequence[Sentence]) -> float:
    """The share of nodes that are as expected. Roots are left out, as their edges say nothing of a scheme."""
    fitting = total = 0
    for sentence in sample:
        attached = {node for node, parent in enumerate(sentence.tree.parents) if parent > ROOT}
        fitting += len(attached & {match["n"] for match in expected_nodes.matches(sentence)})
        total += len(attached)
    return fitting / total if total else 0.0
