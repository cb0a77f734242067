"""Most informative first, with dev and test sentences at their natural rate.

Only train sentences are chosen by what the machine doubts. If dev and test sentences were too, scores would
be measured on the hardest sentences. They are shuffled, and spread evenly among the others.

>>> sure, unsure = [["evt", [2], 0.99]], [["evt", [2], 0.4]]
>>> waiting = [(1, "train", sure), (2, "train", []), (3, "train", unsure), (4, "dev", unsure)]
>>> informative_order(waiting)
[3, 1, 4, 2]
"""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import blake2b

from annotator.models import Split
from annotator.suggestions import Confidence

# As if each sentence had this many sure facts more, so that a fragment with one doubtful fact does not lead.
SURE_FACTS = 2


def informativeness(confidence: Confidence) -> float:
    """The share of the suggested facts or roles that is expected to be wrong."""
    return sum(1.0 - float(row[-1]) for row in confidence) / (len(confidence) + SURE_FACTS)


def informative_order(waiting: Iterable[tuple[int, str, Confidence]]) -> list[int]:
    """Takes each sentence's number, split and confidence, and gives the numbers in order."""
    splits = defaultdict(list)
    for number, split, confidence in waiting:
        merit = informativeness(confidence) if split == Split.TRAIN else _lot(number)
        splits[split].append((-merit, number))
    spread = (
        ((place + 0.5) / len(members), number)
        for members in splits.values()
        for place, (_, number) in enumerate(sorted(members))
    )
    return [number for _, number in sorted(spread)]


def _lot(number: int) -> float:
    return int.from_bytes(blake2b(str(number).encode(), digest_size=4).digest())
