"""Getting a model of some gold: by training, or by adding to a model of nearly all of it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from annotator.splits import Trial
from srl import engine
from srl.engine.audit import count_labels
from srl.stored_models import Gold
from treebank.sentence import Sentence

# Added sentences become neighbours, but teach neither the costs nor the finders. So they must stay few.
MOST_GROWTH = 0.1


class Method(NamedTuple):
    """`given` is what is taken from the gold when scoring."""

    costs: str
    approach: str
    given: str


@dataclass(frozen=True)
class Trained:
    """A model of the sentences with these keys, `built_from` of which it was fully trained on."""

    model: engine.Model
    keys: frozenset[int]
    built_from: int

    def can_grow_to(self, keys: frozenset[int]) -> bool:
        return self.keys <= keys and _few_added(self.built_from, len(keys))

    def grown_to(self, keys: frozenset[int], gold: Gold) -> "Trained":
        added = sentences_of(gold, keys - self.keys)
        return Trained(self.model.including(added) if added else self.model, keys, self.built_from)


def common_base(
    trial: Trial, build: Callable[[frozenset[int]], Trained], old: Trained | None
) -> Trained | None:
    """A model that those of the trial and its rounds can all grow from: `old`, or one of what they share."""
    if old and old.can_grow_to(trial.training):
        return old
    shared = trial.training - trial.held_out
    return build(shared) if _few_added(len(shared), len(trial.training)) else None


def usable_rounds(trial: Trial, gold: Gold) -> Iterator[tuple[frozenset[int], list[int]]]:
    """The trial's rounds, less any that leaves nothing to learn from."""
    return ((keys, fold) for keys, fold in trial.rounds() if has_labels(gold, keys))


def has_labels(gold: Gold, keys: Iterable[int]) -> bool:
    return any(count_labels(gold[key]) for key in keys)


def sentences_of(gold: Gold, keys: Iterable[int]) -> list[Sentence]:
    """In corpus order, which decides between equally near samples."""
    return [gold[key] for key in sorted(keys)]


def _few_added(before: int, after: int) -> bool:
    return after - before <= before * MOST_GROWTH
