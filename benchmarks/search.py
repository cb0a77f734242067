"""Time the first page of searches in 100,000 sentences, each as the first request of a new web process.

./run benchmark search TREEBANK FOLDER

The patterns are for English Universal Dependencies. Gold is the starter rules' facts and the file's roles.
"""

import argparse
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from multiprocessing import get_context
from pathlib import Path
from typing import TYPE_CHECKING
from unittest.mock import patch

from benchmarks.large_corpus import USER, large_corpus, varied
from mlf import starters
from mlf.rules import Interpreter, Query, parse
from mlf.rules.blocks import pack
from treebank import formats
from treebank.sentence import Sentence

if TYPE_CHECKING:
    from django.test import Client

    from annotator.models import Corpus

OBJECT = "v = [upos: VERB] & idom(v, o = [fun: obj])"
SEARCHES = [
    {"word": "house"},
    {"lemma": "be"},
    {"lemma": "xylophone"},
    {"tree": OBJECT},
    {"tree": f"{OBJECT} & v = [lemma: sell] & idom(o, a = [fun: amod])"},
    {"tree": "idom(d = [fun: det], v = [fun: nsubj]) & idom(v, o = [fun: obj])"},
    {"tree": "a = [lower: ~'*q*z*x*']"},
    {"tree": "v = [upos: VERB] & not(idom(v, s = [fun: nsubj])) & dom(v, n = [cat: NNP])"},
    {"tree": "a = [] & b = [] & c = [] & d = []"},
    {"facts": "evt(_,E,[X,Y])"},
    {"facts": "evt(sell,E,[_,Y]), prop(_,_,Y)"},
    {"facts": "poss(X,Y), poss(Y,X)"},
    {"role": "ARG1"},
    {"role": "ARG2", "sense": "sell.*"},
    {"role": "ARG9"},
    {"lemma": "buy", "tree": OBJECT, "facts": "evt(_,E,[X]), not(E)", "role": "ARG0", "sort": "longest"},
]
SAMPLE = 5000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("folder", type=Path, help="a data folder of its own, built on first use")
    parser.add_argument("--busy", action="store_true", help="let searches count CPU time, on a busy machine")
    options = parser.parse_args()
    corpus = large_corpus(options.folder, options.treebank)
    _add_gold(corpus, options.treebank)

    from django.contrib.auth.models import User
    from django.db import connections
    from django.test import Client

    import workbench.wsgi  # noqa: F401

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(username=USER))
    connections.close_all()
    print("  first request      repeated\n   wall     CPU     wall     CPU")
    for search in SEARCHES:
        # As the web server does, which loads the application and then forks.
        process = get_context("fork").Process(target=_first_page, args=(client, corpus, search, options.busy))
        process.start()
        process.join()
    _correct(client, corpus)
    _compare(options.treebank)


@contextmanager
def _timed() -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{time.perf_counter() - wall:5.2f} s {time.process_time() - cpu:5.2f} s", end="  ")


def _first_page(client: "Client", corpus: "Corpus", search: dict[str, str], busy: bool) -> None:
    for _ in range(2):
        with (
            _timed(),
            patch("annotator.search.finding.monotonic", time.process_time) if busy else nullcontext(),
        ):
            page = client.get(f"/projects/{corpus.project_id}/sentences/", search).text
    count = re.findall(r"([\d,]+) found", page)[0]
    reach = re.findall(r"sentences 1 to ([\d,]+)", page) or ["all"]
    print(f"{count:>6} in {reach[0]:<6}  {search}", flush=True)


def _correct(client: "Client", corpus: "Corpus") -> None:
    path = f"/api/projects/{corpus.project_id}/corrections/"
    asked = {"facts": "evt(have,E,[X,Y])", "split": "train", "word": "a", "remedy": "replace"}
    with _timed():
        preview = client.post(path, asked | {"to": "evt(_,E,[Y,X])"}, "application/json").json()
    print(f"preview of a correction to {preview['planned']:,} sentences")
    for step in ("apply", "undo"):
        with _timed():
            state = client.post(f"{path}{preview['id']}/{step}/").json()["state"]
        print(state)


def _compare(file: Path) -> None:
    trees, query = list(varied(file, SAMPLE)), Query(OBJECT)
    with _timed():
        count = sum(bool(query.matches(tree)) for tree in trees)
    print(f"the first tree pattern, sentence by sentence: {count:,} in {SAMPLE:,}")
    with _timed():
        for start in range(0, SAMPLE, 500):
            pack(trees[start : start + 500])
    print(f"packing {SAMPLE:,} trees")


def _add_gold(corpus: "Corpus", file: Path) -> None:
    """The corpus repeats the file's trees, so each copy can have the facts and frames of its original."""
    from annotator import stored
    from annotator.importing.gold import add_revisions, make_gold
    from annotator.models import Task
    from annotator.reading import gold_of, in_batches, setup_of
    from mlf.inventory import DEFAULT_INVENTORY

    if gold_of(corpus, Task.ROLES).exists():
        return
    read = formats.open_file(file.read_bytes(), file.name).read()
    originals = [each for each in read if isinstance(each, Sentence)]
    rules = Interpreter(parse(starters.text(setup_of(corpus, Task.MLF).layer.starter)))
    facts = [stored.encode_facts(each.fact for each in rules.interpret(tree)) for tree in originals]
    frames = [stored.encode_frames(tree.frames or ()) for tree in originals]
    for task, contents, covers in ((Task.MLF, facts, list(DEFAULT_INVENTORY)), (Task.ROLES, frames, None)):
        for batch in in_batches(corpus.sentences.all(), "number", "pk"):
            rows = [(key, contents[(number - 1) % len(contents)], covers) for number, key in batch]
            make_gold(task, add_revisions(corpus.origin, task, rows))


if __name__ == "__main__":
    main()
