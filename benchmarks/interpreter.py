"""Times the rule interpreter beside spaCy's DependencyMatcher and NLTK's tgrep.

    ./run benchmark interpreter TREES.conllu

The patterns are the corpus's commonest downward paths of two and three nodes, each with tag and relation.
All three must count the same matches. Trees and patterns are prepared before the clock starts; our time
includes making the facts. The first lines time a rule set of the size that a learner writes.
"""

import argparse
import random
import time
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from nltk import tgrep
from nltk.tree import ParentedTree
from spacy.matcher import DependencyMatcher
from spacy.tokens import Doc
from spacy.vocab import Vocab

from mlf.rules import Interpreter, Rule, RuleSet, parse, render
from mlf.rules.syntax import Action, Description, Relation, Test, Weighted
from treebank.formats import open_file
from treebank.sentence import Sentence

SENTENCES = 200


def label(sentence, node):
    return sentence.category(node), sentence.tree.edges[node]


def common_paths(sentences, count):
    paths = Counter()
    for sentence in sentences:
        for token in range(1, len(sentence.tokens) + 1):
            above = [label(sentence, node) for node in sentence.tree.path_to_root(token) if node][:3]
            paths.update(tuple(above[:length][::-1]) for length in range(2, len(above) + 1))
    return [path for path, _ in paths.most_common(count)]


def as_rule(path):
    names = "abc"[: len(path)]
    nodes = [
        Description(name, (Test("cat", (tag,)), Test("fun", (edge,))))
        for name, (tag, edge) in zip(names, path, strict=True)
    ]
    edges = [Relation("idom", *pair) for pair in pairwise(names)]
    return Rule((*nodes, *edges), (Action("prop", (names[-1], "a")),))


def ours(paths, sentences):
    interpreter = Interpreter(RuleSet(tuple(map(as_rule, paths))))
    return lambda: sum(len(interpreter.candidates(sentence)) for sentence in sentences)


def with_spacy(paths, sentences):
    vocab, docs = Vocab(), []
    for sentence in sentences:
        heads = [(parent or token) - 1 for token, parent in enumerate(sentence.tree.parents[1:], 1)]
        tags, deps = [token.category for token in sentence.tokens], list(sentence.tree.edges[1:])
        docs.append(Doc(vocab, list(sentence.forms), tags=tags, heads=heads, deps=deps))
    matcher = DependencyMatcher(vocab)
    for number, path in enumerate(paths):
        nodes = [{"RIGHT_ID": str(n), "RIGHT_ATTRS": {"TAG": t, "DEP": e}} for n, (t, e) in enumerate(path)]
        for upper, lower in pairwise(nodes):
            lower.update(LEFT_ID=upper["RIGHT_ID"], REL_OP=">")
        matcher.add(str(number), [nodes])
    return lambda: sum(len(matcher(doc)) for doc in docs)


def with_tgrep(paths, sentences):
    def plain(pair):
        return "n" + "/".join(pair).encode().hex()

    def tree(sentence, node):
        return ParentedTree(
            plain(label(sentence, node)), [tree(sentence, c) for c in sentence.tree.children[node]]
        )

    def upwards(path):
        return plain(path[-1]) + (f" > ({upwards(path[:-1])})" if path[:-1] else "")

    nodes = [node for sentence in sentences for node in tree(sentence, 0).subtrees()]
    patterns = [tgrep.tgrep_compile(upwards(path)) for path in paths]
    return lambda: sum(1 for pattern in patterns for node in nodes if pattern(node))


def weighted_rules(paths, sentences, count):
    """Each rule gets tests of its own nodes, pairs of them, and tests for a child, drawn from the corpus."""
    draw = random.Random(0)
    tokens = [(s.token(n), s.tree.edges[n]) for s in sentences for n in range(1, len(s.tokens) + 1)]

    def test(name):
        token, edge = draw.choice(tokens)
        feature, value = draw.choice([("lemma", token.lemma_or_form), ("cat", token.category), ("fun", edge)])
        return Description(name, (Test(feature, (value,)),))

    def term():
        shapes = [(test("a"),), (test("a"), test("b")), (Relation("idom", "b", "x"), test("x"))]
        return Weighted(round(draw.uniform(-1, 1), 2), draw.choice(shapes))

    return RuleSet(tuple(replace(as_rule(p), weighted=tuple(term() for _ in range(count))) for p in paths))


def timed(work):
    start = time.process_time()
    result = work()
    return result, time.process_time() - start


def compare(paths, sample):
    counts = set()
    for name, prepare in {"interpreter": ours, "spaCy": with_spacy, "tgrep": with_tgrep}.items():
        count, seconds = timed(prepare(paths, sample))
        counts.add(count)
        print(f"{len(paths):5} rules  {name:12}{seconds / len(sample) * 1000:8.2f} ms each  {count} matches")
    assert len(counts) == 1, "the matchers disagree"


def time_learned_size(paths, sentences):
    text = render(weighted_rules(paths, sentences, 20))
    rule_set, parsing = timed(lambda: parse(text))
    interpreter, planning = timed(lambda: Interpreter(rule_set))
    print(f"{len(paths)} rules, 20 weights each: parsed in {parsing:.2f} s, planned in {planning:.2f} s")
    for turn in ("first", "second"):
        _, seconds = timed(lambda: [interpreter.interpret(sentence) for sentence in sentences])
        print(f"  {turn} pass: {seconds / len(sentences) * 1000:.2f} ms a sentence")


def main(file):
    sentences = [s for s in open_file(file.read_bytes(), file.name).read() if isinstance(s, Sentence)]
    # First, or its plans would come from the cache.
    time_learned_size(common_paths(sentences, 2000), sentences)
    for count in (50, 2000):
        compare(common_paths(sentences, count), sentences[:SENTENCES])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trees", type=Path)
    main(parser.parse_args().trees)
