"""Time the agreement page on made-up rounds of two people, without a browser.

./run benchmark agreement TREEBANK FOLDER [--rounds 10000]

TREEBANK needs roles. One person of a round gives its frames and the starter rules' facts; the other drops
or changes a tenth of them. The first request counts the rounds, and later ones use those counts.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from time import perf_counter
from typing import Any

from benchmarks.large_corpus import USER, large_corpus
from mlf import rules, starters
from treebank import formats

PEOPLE = 6
SLIPS = 0.1
chance = random.Random(0)


def slipped(task: str, rows: list[Any]) -> list[Any]:
    if task == "mlf":
        return [row if chance.random() > SLIPS / 2 else [*row[:2], *row[:1:-1]] for row in _most(rows)]
    return [
        [
            predicate,
            sense,
            [[token, role if chance.random() > SLIPS / 2 else "ARG2"] for token, role in _most(own)],
        ]
        for predicate, sense, own in rows
    ]


def _most(rows: list[Any]) -> Iterator[Any]:
    return (row for row in rows if chance.random() > SLIPS / 2)


def add_rounds(corpus: Any, treebank: Path) -> None:
    from django.contrib.auth.models import User

    from annotator import stored
    from annotator.inserting import insert
    from annotator.models import Annotation, Entry, Revision, Round
    from mlf.inventory import DEFAULT_INVENTORY

    people = [User.objects.get_or_create(username=f"person{number}")[0].pk for number in range(PEOPLE)]
    originals = list(formats.open_file(treebank.read_bytes(), treebank.name).read())
    interpreter = rules.Interpreter(rules.parse(starters.text(corpus.layers.get().starter)))
    answers = {
        "mlf": [stored.encode_facts(each.fact for each in interpreter.interpret(tree)) for tree in originals],
        "roles": [stored.encode_frames(tree.frames or ()) for tree in originals],
    }
    for task, contents in answers.items():
        covers = list(DEFAULT_INVENTORY) if task == "mlf" else None
        for key, content in zip(
            corpus.sentences.order_by("number").values_list("pk", flat=True), cycle(contents)
        ):
            round = Round.objects.create(
                sentence_id=key, task=task, size=2, assisted=key % 4 > 0, state="disputed"
            )
            for person, own in zip(chance.sample(people, 2), (content, slipped(task, content)), strict=True):
                [work] = insert(Annotation, [{"sentence_id": key, "annotator_id": person}], task=task)
                [revision] = insert(Revision, [{"annotation_id": work, "content": own, "covers": covers}])
                insert(Entry, [{"round_id": round.pk, "annotator_id": person, "revision_id": revision}])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("folder", type=Path, help="the data folder, built on first use")
    parser.add_argument("--rounds", type=int, default=10_000)
    options = parser.parse_args()
    corpus = large_corpus(options.folder, options.treebank, options.rounds, gold_share=0)

    from django.contrib.auth.models import User
    from django.db import transaction
    from django.test import Client

    if not corpus.sentences.filter(rounds__isnull=False).exists():
        with transaction.atomic():
            add_rounds(corpus, options.treebank)
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(username=USER))
    client.get("/")
    for query in ("mlf", "mlf", "mlf&key=missing+object", "roles", "roles", "roles&key=role+ARG1+ARG2"):
        start = perf_counter()
        if (
            status := client.get(f"/projects/{corpus.project_id}/agreement/?task={query}").status_code
        ) != 200:
            raise SystemExit(f"{query} answered {status}")
        print(f"{(perf_counter() - start) * 1e3:6.0f} ms  task={query}")


if __name__ == "__main__":
    main()
