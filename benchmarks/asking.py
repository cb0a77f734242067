"""Time the first page of fact patterns and questions on 100,000 English sentences, without a browser.

./run benchmark asking TREEBANK FOLDER

Half of the sentences have gold and half a stored suggestion, both with the starter rules' facts.
"""

import argparse
import json
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from time import process_time
from timeit import repeat
from typing import TYPE_CHECKING

from benchmarks.large_corpus import USER, large_corpus, varied
from treebank import formats

if TYPE_CHECKING:
    from annotator.models import Corpus

PATTERNS = {
    "common": "evt(have,E,[X,Y]), object(I,_,X)",
    "rare": "evt(swim,E,[X])",
    "unknown word": "evt(defenestrate,E,[X,Y])",
    "no match, common words": "evt(have,E,[X,Y]), object(I,_,X), quant(_,_,X), poss(X,Y)",
    "no match, no words": "poss(X,Y), poss(Y,X)",
    "no match, common types": "evt(_,E,[X,Y]), object(_,_,X), prop(_,X,Y)",
}
QUESTIONS = ("Who ate the pizza?", "What do I have?", "Where did the aardvark go?")
A_PAGE = 50


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("folder", type=Path, help="the data folder, built on first use")
    options = parser.parse_args()
    corpus = large_corpus(options.folder, options.treebank, gold_share=0.5)
    _add_facts(corpus, options.treebank)

    from django.contrib.auth.models import User
    from django.test import Client

    from annotator.asking.understanding import pipeline_for
    from annotator.search.fact_search import Scope, search_facts
    from mlf.inventory import DEFAULT_INVENTORY
    from mlf.patterns import parse_pattern

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(username=USER))

    def search(text: str) -> int:
        assert corpus.project
        found = search_facts(Scope(corpus.project), parse_pattern(text, DEFAULT_INVENTORY))
        return len(list(islice(found, A_PAGE)))

    def ask(text: str) -> int:
        return len(
            client.get(f"/api/projects/{corpus.project_id}/ask/", {"question": text}).json()["results"]
        )

    for title, text in PATTERNS.items():
        _time(f"search, {title}", partial(search, text))
        _time(f"ask, {title}", partial(ask, text))
    for text in QUESTIONS if pipeline_for("en") else ():
        _time(text, partial(ask, text))


def _time(title: str, step: Callable[[], int]) -> None:
    """Processor time, which with SQLite includes the database's and is the same on a busy machine."""
    found, best = step(), min(repeat(step, timer=process_time, number=1, repeat=2))
    print(f"{found:3} found {best * 1e3:6.0f} ms  {title}", flush=True)


def _add_facts(corpus: "Corpus", treebank: Path) -> None:
    """The trees come round again and again, so the rules run on the first round only."""
    from django.db import connection, transaction

    from annotator.inserting import insert
    from annotator.models import Revision, Suggestion, Task
    from annotator.reading import BATCH, gold_of, setup_of
    from annotator.rule_sets import interpreter_of
    from annotator.stored import encode_facts

    in_use = setup_of(corpus, Task.MLF).suggestion_set
    assert in_use
    assert in_use.rule_set
    if in_use.suggestions.exists():
        return
    interpreter = interpreter_of(in_use.rule_set)
    trees = varied(treebank, sum(1 for _ in formats.open_file(treebank.read_bytes(), treebank.name).read()))
    facts = [encode_facts(each.fact for each in interpreter.interpret(tree)) for tree in trees]
    contents = dict(zip(corpus.sentences.order_by("number").values_list("pk", flat=True), cycle(facts)))
    gold = gold_of(corpus, Task.MLF).values_list("sentence", "revision")
    rows = [{"sentence_id": key, "content": content} for key, content in contents.items()]
    with transaction.atomic(), connection.cursor() as cursor:
        changes = [(json.dumps(contents[key]), revision) for key, revision in gold]
        cursor.executemany(f"UPDATE {Revision._meta.db_table} SET content = %s WHERE id = %s", changes)
        for start in range(0, len(rows), BATCH):
            insert(Suggestion, rows[start : start + BATCH], suggestion_set_id=in_use.pk)


if __name__ == "__main__":
    main()
