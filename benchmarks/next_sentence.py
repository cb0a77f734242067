"""How long does "next" take in a large corpus?

    ./run benchmark next_sentence FOLDER TREES [--sentences 100000] [--gold 0.99]

Ten people take turns to claim and save, under one plan after another. The folder keeps the corpus for the
next run, and the work is rolled back, so the figures are processor time, without the commit.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles
from typing import TYPE_CHECKING

from django.db import transaction

from benchmarks.large_corpus import large_corpus

if TYPE_CHECKING:
    from django.contrib.auth.models import User

    from annotator.models import Corpus, Sentence

PEOPLE, TURNS = 10, 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("trees", type=Path)
    parser.add_argument("--sentences", type=int, default=100_000)
    parser.add_argument("--gold", type=float, default=0.99, help="the share that is done")
    options = parser.parse_args()
    corpus = large_corpus(options.folder, options.trees, options.sentences, options.gold)
    with transaction.atomic():
        measure(corpus)
        transaction.set_rollback(True)


def measure(corpus: "Corpus") -> None:
    from django.contrib.auth.models import User

    from annotator.queues.assignments import assign, assignments_in
    from annotator.queues.claims import claim_next
    from annotator.queues.ranking import rank_queue
    from annotator.rounds import set_plan
    from projects.operations import add_member

    project = corpus.project
    assert project
    people = [User.objects.create_user(f"queued-{number}") for number in range(PEOPLE)]
    for person in people:
        add_member(project, person, "annotator")
    once("Filling the queue", lambda: claim_next(corpus, "mlf", people[0]))
    take_turns("Document order", corpus, people)
    set_plan(corpus, "mlf", order="informative", double_share=20)
    once("Ranking", lambda: rank_queue(corpus, "mlf", "informative"))
    take_turns("Most informative first, 20% doubled", corpus, people)
    keys = corpus.sentences.values_list("pk", flat=True)
    once("Assigning the corpus to two", lambda: assign(project, "mlf", people[:2], keys, "All"))
    once("Counting their progress", lambda: list(assignments_in(project)))
    take_turns("The same, assigned", corpus, people[:2] * (PEOPLE // 2))


def once(title: str, work: Callable[[], object]) -> None:
    started = time.process_time()
    work()
    print(f"{title}: {time.process_time() - started:.2f} s", flush=True)


def take_turns(title: str, corpus: "Corpus", people: "list[User]") -> None:
    """As the review page does, each asks for the sentence to follow the one that they are about to save."""
    from annotator.annotations import save_annotation
    from annotator.queues.claims import claim_next

    assert corpus.project
    shown: dict[User, Sentence | None] = {each: claim_next(corpus, "mlf", each).sentence for each in people}
    times = []
    for person in people * TURNS:
        sentence = shown[person]
        assert sentence
        started = time.process_time()
        shown[person] = claim_next(corpus, "mlf", person, sentence).sentence
        times.append((time.process_time() - started) * 1000)
        save_annotation(corpus.project, sentence, "mlf", person, (), version=0)
    print(
        f"{title}: median {median(times):.1f} ms, 95th percentile {quantiles(times, n=20)[-1]:.1f} ms",
        flush=True,
    )


if __name__ == "__main__":
    main()
