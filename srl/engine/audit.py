"""Gold labels that disagree with their own nearest neighbours.

A model knows its training labels by heart, so each sentence is judged by one that has not seen it.

>>> from treebank.frames import Argument, Frame
>>> from treebank.sentence import Token
>>> from treebank.tree import Tree
>>> def clause(subject, role):
...     tokens = Token(subject, tag="NNS"), Token("sing", tag="VBP")
...     tree = Tree(parents=(-1, 2, 0), edges=("", "nsubj", "root"))
...     return Sentence(subject, tokens, tree, (Frame(2, "", (Argument(1, role),)),))
>>> gold = [clause("birds", "A0"), clause("choirs", "A1"), clause("whales", "A0"), clause("kettles", "A0")]
>>> [(each.sentence.id, each.gold, each.voted) for each in audit(gold, "hamming", "B")]
[('choirs', 'A1', 'A0')]
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from srl.engine.model import Suggested, train
from srl.engine.settings import BEST_APPROACH, BEST_COSTS, Progress
from treebank.errors import WorkbenchError
from treebank.sentence import Sentence

FOLDS = 5


class Disagreement(NamedTuple):
    """`confidence` is how likely the voted role is to be right."""

    sentence: Sentence
    predicate: int
    token: int
    gold: str
    voted: str
    confidence: float


def audit(
    sentences: Sequence[Sentence],
    costs: str = BEST_COSTS,
    approach: str = BEST_APPROACH,
    progress: Progress | None = None,
) -> list[Disagreement]:
    """The labels that were outvoted, the surest vote first."""
    labelled = [sentence for sentence in sentences if count_labels(sentence)]
    if len(labelled) < 2:
        raise WorkbenchError("An audit needs at least two sentences with gold roles.")
    folds = min(FOLDS, len(labelled))
    found: list[Disagreement] = []
    for fold in range(folds):
        if progress:
            progress(fold, folds)
        others = [sentence for place, sentence in enumerate(labelled) if place % folds != fold]
        judged = labelled[fold::folds]
        suggestions = train(others, costs, "arguments").suggest(judged, approach, "arguments")
        for sentence, suggested in zip(judged, suggestions, strict=True):
            found += _disagreements(sentence, suggested)
    return sorted(found, key=lambda each: -each.confidence)


def count_labels(sentence: Sentence) -> int:
    return sum(bool(role) for frame in sentence.frames or () for _, role in frame.arguments)


def _disagreements(sentence: Sentence, suggested: Suggested) -> Iterator[Disagreement]:
    """A token with several roles agrees if any of them wins."""
    for frame, vote in zip(sentence.frames or (), suggested.frames, strict=True):
        for token, voted in vote.arguments:
            gold = [role for each, role in frame.arguments if each == token and role]
            if gold and voted not in gold:
                confidence = suggested.confidence[frame.predicate, token]
                yield Disagreement(sentence, frame.predicate, token, "|".join(gold), voted, confidence)
