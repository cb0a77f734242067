"""Which gold may teach a model, and which must judge it."""

from collections.abc import Collection, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b

from annotator.models import Corpus, Split
from annotator.reading import gold_of
from treebank.errors import WorkbenchError

FEW_DOCUMENTS = 50
FEWEST_DEV_SENTENCES = 20
FOLDS = 5


def split_of(text: str) -> Split:
    """One in ten is dev and one in ten test, the same on every machine."""
    tenth = int.from_bytes(blake2b(text.encode(), digest_size=4).digest()) % 10
    return {0: Split.DEV, 1: Split.TEST}.get(tenth, Split.TRAIN)


@dataclass(frozen=True)
class Trial:
    """Keys of the sentences to learn from and to score on. If they overlap, it is by cross-validation."""

    training: frozenset[int]
    held_out: frozenset[int]
    description: str

    def __str__(self) -> str:
        return (
            f"Learning from {len(self.training)} sentences, scoring {len(self.held_out)}: {self.description}."
        )

    def rounds(self) -> Iterator[tuple[frozenset[int], list[int]]]:
        """Pairs of what to learn from and what to score that model on."""
        held_out = sorted(self.held_out)
        folds = 1 if self.training.isdisjoint(held_out) else FOLDS
        for start in range(min(folds, len(held_out))):
            fold = held_out[start::folds]
            yield self.training.difference(fold), fold


def plan_trial(
    task: str,
    training: Collection[Corpus],
    target: Corpus,
    seen: Set[int] = frozenset(),
    usable: Set[int] | None = None,
) -> Trial:
    """Other corpora are used whole; a target that is also trained on is divided by its splits.

    `seen` is what the model in use was trained on. Scoring there would flatter it, so that is left out.
    `usable` narrows the gold to some sentences, such as those that a layer has trees for.
    """
    keys = partial(_keys, task, usable)
    own = keys(target, [Split.TRAIN]) if target in training else frozenset()
    taught = own.union(*(keys(corpus) for corpus in training if corpus != target))
    if not taught:
        raise WorkbenchError("There is no gold to learn from yet. Annotate some sentences, or import gold.")
    if target not in training:
        return Trial(taught, keys(target) - seen, f"the gold of {target}")
    held_out, description = held_out_gold(task, target, seen, usable)
    if not taught.isdisjoint(held_out):
        description = f"{target}, by {FOLDS}-fold cross-validation"
    return Trial(taught, held_out, description)


def held_out_gold(
    task: str, corpus: Corpus, seen: Set[int], usable: Set[int] | None = None
) -> tuple[frozenset[int], str]:
    """The keys that may judge models which have learned from `seen`, and in words which they are."""
    dev, train = (_keys(task, usable, corpus, [split]) - seen for split in (Split.DEV, Split.TRAIN))
    if len(dev) >= FEWEST_DEV_SENTENCES:
        return dev, f"the dev split of {corpus}"
    return dev | train, f"the dev split of {corpus}, and train sentences not yet learned from"


def _keys(task: str, usable: Set[int] | None, corpus: Corpus, splits: Sequence[str] = ()) -> frozenset[int]:
    keys = frozenset(gold_of(corpus, task, splits).values_list("sentence_id", flat=True))
    return keys if usable is None else keys.intersection(usable)
