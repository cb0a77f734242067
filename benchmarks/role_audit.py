"""Swap some gold roles on purpose, and see how many of them the audit finds.

./run benchmark role_audit CORPUS [--costs NAME] [--share 0.02]
"""

import argparse
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from benchmarks.role_search import read
from srl.engine.audit import audit
from srl.engine.settings import BEST_COSTS, COSTS
from treebank.frames import Argument, Frame
from treebank.sentence import Sentence

Place = tuple[int, int, int]
"""A sentence's position, a predicate and an argument's token."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--costs", choices=COSTS, default=BEST_COSTS)
    parser.add_argument("--share", type=float, default=0.02, help="of the labels to swap")
    options = parser.parse_args()
    sentences, swapped = swap_roles(list(read(options.corpus)), options.share)
    start = time.perf_counter()
    found = audit(sentences, options.costs)
    print(f"{len(swapped)} labels swapped, {len(found)} listed in {time.perf_counter() - start:.0f} s")
    places = [(each.sentence.position, each.predicate, each.token) for each in found]
    for length in (50, 100, len(swapped), 2 * len(swapped), len(found)):
        hits = len(swapped.keys() & places[:length])
        print(f"first {length}: {hits / length:.1%} are swapped, {hits / len(swapped):.1%} of the swapped")
    restored = sum(swapped.get(place) == each.voted for place, each in zip(places, found, strict=True))
    print(f"the vote is the original role for {restored / len(swapped):.1%} of the swapped")


def swap_roles(sentences: Sequence[Sentence], share: float) -> tuple[list[Sentence], dict[Place, str]]:
    """The changed sentences, and the original roles. A wrong role is as common as it is in the corpus."""
    labels = {
        (sentence.position, frame.predicate, token): role
        for sentence in sentences
        for frame in sentence.frames or ()
        for token, role in frame.arguments
    }
    random, roles = Random(0), list(labels.values())
    swapped = {place: labels[place] for place in random.sample(list(labels), round(len(labels) * share))}
    wrong = {
        place: random.choice([each for each in roles if each != role]) for place, role in swapped.items()
    }

    def changed(position: int, frame: Frame) -> Frame:
        arguments = (
            Argument(token, wrong.get((position, frame.predicate, token), role))
            for token, role in frame.arguments
        )
        return replace(frame, arguments=tuple(arguments))

    return [
        replace(sentence, frames=tuple(changed(sentence.position, frame) for frame in sentence.frames))
        for sentence in sentences
        if sentence.frames
    ], swapped


if __name__ == "__main__":
    main()
