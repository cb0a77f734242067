"""Time the scheme's page and its changes on 100,000 gold sentences, without a browser.

./run benchmark scheme TREEBANK FOLDER
"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from timeit import repeat

from benchmarks.large_corpus import USER, large_corpus
from mlf.inventory import DEFAULT_INVENTORY

# Only the size of the gold matters here, so every sentence gets these twelve facts.
FACTS = [["object", "i-1"], ["evt", "e-2", "i-1", "i-4"], ["prop", "r-3", "i-4"]] * 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("folder", type=Path, help="the data folder, built on first use")
    options = parser.parse_args()
    corpus = large_corpus(options.folder, options.treebank, gold_share=1)
    assert corpus.project_id

    from django.contrib.auth.models import User
    from django.test import Client

    from annotator.models import Revision
    from annotator.schemes import inventory_of

    gold = Revision.objects.filter(annotation__sentence__corpus=corpus)
    gold.filter(content=[]).update(content=FACTS, covers=list(DEFAULT_INVENTORY))
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(username=USER))
    page = f"/projects/{corpus.project_id}/scheme/"

    def ask(method: str, path: str, status: int, name: str = "") -> None:
        answer = client.generic(method, path, f'{{"name": "{name}"}}', "application/json")
        if answer.status_code != status:
            raise SystemExit(f"{method} {path} answered {answer.status_code}")

    labels = iter(("event", "evt", "happening"))
    steps: dict[str, Callable[[], object]] = {
        "rename a type": lambda: ask("PATCH", f"/api{page}types/evt/", 200, next(labels)),
        "refuse to drop it": partial(ask, "DELETE", f"/api{page}types/evt/", 400),
        "the page": partial(ask, "GET", page, 200),
        "inventory_of": partial(inventory_of, corpus.project_id),
    }
    for title, step in steps.items():
        print(f"{min(repeat(step, number=1, repeat=3)) * 1e3:8.2f} ms  {title}")


if __name__ == "__main__":
    main()
