"""Scores the refined learner, through the text of its rules.

    python -m benchmarks.learning TRAIN_TREES TEST_TREES [--sentences 100 1596] [--start spacy-en]

The gold of each file of trees is the `.mlf` file beside it. Times are processor time.
"""

import argparse
import time
from pathlib import Path

from learner.engine import refined
from learner.engine.evaluation import evaluate
from mlf import files, rules, starters
from mlf.inventory import DEFAULT_INVENTORY
from mlf.joining import join
from treebank.formats import open_file
from treebank.sentence import Sentence


def read_examples(trees):
    gold = files.read(trees.with_suffix(".mlf").read_text(encoding="utf-8"), trees.name)
    sentences = [s for s in open_file(trees.read_bytes(), trees.name).read() if isinstance(s, Sentence)]
    return join(sentences, gold.mlfs)[0]


def timed(function, *arguments, **options):
    began = time.process_time()
    return function(*arguments, **options), time.process_time() - began


def report(training, test, start):
    learned, learning = timed(refined.learn, training, DEFAULT_INVENTORY, start=start)
    text = rules.render(learned)
    rule_set, parsing = timed(rules.parse, text)
    score, interpreting = timed(evaluate, rule_set, test)
    print(
        f"{len(training)} sentences: F1 {score.overall.f1:.3f}, evt {score.of_type('evt').f1:.3f}; "
        f"{len(rule_set.rules)} rules in {len(text.splitlines())} lines; learned in {learning:.1f} s, "
        f"parsed in {parsing:.1f} s, {1000 * interpreting / len(test):.1f} ms a sentence",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("--sentences", type=int, nargs="+", default=[100, None])
    parser.add_argument("--start", choices=starters.NAMES)
    options = parser.parse_args()
    training, test = read_examples(options.train), read_examples(options.test)
    start = options.start and rules.parse(starters.text(options.start))
    for count in options.sentences:
        report(training[:count], test, start)


if __name__ == "__main__":
    main()
