"""The table of Franco-Penya (2010): the accuracy of each of the five costs with each approach.

>>> from treebank.frames import Argument, Frame
>>> from treebank.sentence import Token
>>> from treebank.tree import Tree
>>> def clause(verb, role):
...     tokens = Token("they", tag="PRP"), Token(verb, tag="VBP")
...     tree = Tree(parents=(-1, 2, 0), edges=("", "nsubj", "root"))
...     return Sentence(verb, tokens, tree, (Frame(2, "", (Argument(1, role),)),))
>>> table = grid([([clause("sing", "A0"), clause("rise", "A1")], [clause("rise", "A1")])])
>>> table["binary"]["A"].recall, table["hamming"]["A"].recall  # binary costs read no lemmas
(0.0, 1.0)
"""

from collections.abc import Sequence
from itertools import product

from srl.engine.audit import count_labels
from srl.engine.model import train
from srl.engine.settings import APPROACHES, PAPER_COSTS, Progress
from treebank.errors import WorkbenchError
from treebank.role_scores import score_roles
from treebank.scores import Counts
from treebank.sentence import Sentence

Grid = dict[str, dict[str, Counts]]
"""By costs and approach. The argument positions are given, so accuracy is the recall."""


def grid(
    rounds: Sequence[tuple[Sequence[Sentence], Sequence[Sentence]]], progress: Progress | None = None
) -> Grid:
    """The counts are summed over the rounds, each a pair of sentences to train on and to score on."""
    if not any(count_labels(sentence) for _, test in rounds for sentence in test):
        raise WorkbenchError("There are no gold roles to score on.")
    table = {costs: dict.fromkeys(APPROACHES, Counts()) for costs in PAPER_COSTS}
    for done, ((training, test), costs) in enumerate(product(rounds, PAPER_COSTS)):
        if progress:
            progress(done, len(rounds) * len(PAPER_COSTS))
        model = train(training, costs, "arguments")
        gold = [sentence.frames or () for sentence in test]
        for approach in APPROACHES:
            labelled = model.label(test, approach, "arguments")
            table[costs][approach] += score_roles(zip(gold, labelled, strict=True)).labelled
    return table
