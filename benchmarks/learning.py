"""Scores the refined learner, through the text of its rules.

    ./run benchmark learning TRAIN_TREES TEST_TREES [--sentences 100 1596] [--start spacy-en]
    ./run benchmark learning TREES --made-by negra TREEBANK [--folds 10] [--start spacy-de]

The gold of each file of trees is the `.mlf` file beside it, or with `--made-by` the output of a starter set
on a treebank of the same sentences. Times are processor time.
"""

import argparse
import time
from pathlib import Path

from learner.engine import refined
from learner.engine.evaluation import deal, evaluate
from mlf import files, rules, starters
from mlf.confidence import confidence_of
from mlf.inventory import DEFAULT_INVENTORY
from mlf.joining import join
from mlf.scoring import Score
from treebank.formats import open_file
from treebank.sentence import Sentence

FOLDS = 10


def read_trees(path):
    paths = sorted(path.iterdir()) if path.is_dir() else [path]
    return [s for p in paths for s in open_file(p.read_bytes(), p.name).read() if isinstance(s, Sentence)]


def read_examples(trees):
    gold = files.read(trees.with_suffix(".mlf").read_text(encoding="utf-8"), trees.name)
    return join(read_trees(trees), gold.mlfs)[0]


def rule_made_folds(trees, starter, treebank):
    """What to learn from and what to score on, for each fold."""
    interpret = rules.Interpreter(rules.parse(starters.text(starter))).interpret
    gold = [files.Mlf(s.id, s.forms, tuple(d.fact for d in interpret(s))) for s in read_trees(treebank)]
    hands = deal(join(read_trees(trees), gold)[0], FOLDS)
    return [([e for hand in hands if hand is not test for e in hand], test) for test in hands]


def timed(function, *arguments, **options):
    began = time.process_time()
    return function(*arguments, **options), time.process_time() - began


def figures(score):
    return f"F1 {score.overall.f1:.3f}, evt {score.of_type('evt').f1:.3f}"


def calibration_error(rule_set, test):
    """The mean gap between confidence and the share of right facts, over ten bands of confidence."""
    interpret, gaps, count = rules.Interpreter(rule_set).interpret, [0.0] * 10, 0
    for sentence, gold in test:
        right = {fact.key for fact in gold.facts}
        for found in interpret(sentence):
            if gold.covers is None or found.fact.type in gold.covers:
                confidence = confidence_of(found)
                gaps[min(int(confidence * 10), 9)] += confidence - (found.fact.key in right)
                count += 1
    return sum(map(abs, gaps)) / max(count, 1)


def report(training, test, start):
    learned, learning = timed(refined.learn, training, DEFAULT_INVENTORY, start=start)
    text = rules.render(learned)
    rule_set, parsing = timed(rules.parse, text)
    score, interpreting = timed(evaluate, rule_set, test)
    print(
        f"{len(training)} sentences: {figures(score)}; "
        f"{len(rule_set.rules)} rules in {len(text.splitlines())} lines; learned in {learning:.1f} s, "
        f"parsed in {parsing:.1f} s, {1000 * interpreting / len(test):.1f} ms a sentence; "
        f"calibration error {calibration_error(rule_set, test):.3f}",
        flush=True,
    )
    return score


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("train", type=Path)
    gold = parser.add_mutually_exclusive_group(required=True)
    gold.add_argument("test", type=Path, nargs="?")
    gold.add_argument("--made-by", nargs=2, metavar=("STARTER", "TREEBANK"))
    parser.add_argument("--folds", type=int, default=FOLDS, help=f"how many of the {FOLDS} to run")
    parser.add_argument("--sentences", type=int, nargs="+", default=[None])
    parser.add_argument("--start", choices=starters.NAMES)
    options = parser.parse_args()
    if options.made_by:
        starter, treebank = options.made_by
        folds = rule_made_folds(options.train, starter, Path(treebank))[: options.folds]
    else:
        folds = [(read_examples(options.train), read_examples(options.test))]
    start = options.start and rules.parse(starters.text(options.start))
    refined.learn(folds[0][0][:5], DEFAULT_INVENTORY)  # So that loading numba is not timed.
    for count in options.sentences:
        scores = [report(training[:count], test, start) for training, test in folds]
        if len(scores) > 1:
            print(f"{len(scores)} folds: {figures(sum(scores, Score()))}")


if __name__ == "__main__":
    main()
