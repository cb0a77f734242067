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

from srl.engine.audit import count_labels
from srl.engine.model import train
from srl.engine.settings import APPROACHES, PAPER_COSTS, Progress
from treebank.errors import WorkbenchError
from treebank.role_scores import score_roles
from treebank.scores import Counts
from treebank.sentence import Sentence

Grid = dict[str, dict[str, Counts]]
"""By costs and approach. The argument positions are given, so accuracy is the recall."""

Rounds = Sequence[tuple[Sequence[Sentence], Sequence[Sentence]]]
"""Pairs of sentences to train on and to score on."""


def grid(rounds: Rounds, progress: Progress | None = None) -> Grid:
    table = {}
    for done, costs in enumerate(PAPER_COSTS):
        if progress:
            progress(done, len(PAPER_COSTS))
        table[costs] = grid_row(rounds, costs)
    return table


def grid_row(rounds: Rounds, costs: str, progress: Progress | None = None) -> dict[str, Counts]:
    """The counts are summed over the rounds."""
    if not any(count_labels(sentence) for _, test in rounds for sentence in test):
        raise WorkbenchError("There are no gold roles to score on.")
    row = dict.fromkeys(APPROACHES, Counts())
    for done, (training, test) in enumerate(rounds):
        if progress:
            progress(done, len(rounds))
        model = train(training, costs, "arguments")
        gold = [sentence.frames or () for sentence in test]
        for approach in APPROACHES:
            labelled = model.label(test, approach, "arguments")
            row[approach] += score_roles(zip(gold, labelled, strict=True)).labelled
    return row
