"""How good a rule set is, and how good a learner is on gold that it has not seen.

>>> [len(fold) for fold in deal(range(10), folds=3)]
[4, 3, 3]
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

from learner.engine.examples import Example, Learner
from mlf.inventory import Inventory
from mlf.rules import Interpreter
from mlf.rules.syntax import RuleSet
from mlf.scoring import Score, score
from treebank.errors import InputError

T = TypeVar("T")


def evaluate(rule_set: RuleSet, examples: Iterable[Example]) -> Score:
    interpret = Interpreter(rule_set).interpret
    return score((gold, [found.fact for found in interpret(sentence)]) for sentence, gold in examples)


def crossvalidate(
    learn: Learner,
    examples: Sequence[Example],
    inventory: Inventory,
    folds: int = 10,
    *,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
) -> Score:
    """Each sentence is scored once, by rules learned from the other folds, and the counts are summed."""
    if folds < 2 or len(examples) < 2:
        raise InputError("cross-validation needs at least 2 folds and 2 gold sentences")
    total = Score()
    hands = deal(examples, folds, seed)
    for number, held_out in enumerate(hands, 1):
        training = [example for hand in hands if hand is not held_out for example in hand]
        total += evaluate(learn(training, inventory), held_out)
        if progress:
            progress(number, len(hands))
    return total


def deal(items: Sequence[T], folds: int, seed: int = 0) -> list[list[T]]:
    """The items shuffled into folds of equal size, the same for the same seed. No fold is empty."""
    shuffled = Random(seed).sample(items, len(items))
    return [shuffled[fold::folds] for fold in range(min(folds, len(items)))]
