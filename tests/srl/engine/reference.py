"""The paper's costs written a second time, with apted for the distance."""

from apted import APTED, Config

from srl.engine.subtrees import ARGUMENT, PREDICATE


def match_cost(costs, a, b):
    tag, relation, lemma = a.tag != b.tag, a.relation != b.relation, a.lemma != b.lemma
    predicates = bool(a.kind & PREDICATE) + bool(b.kind & PREDICATE)
    arguments = bool(a.kind & ARGUMENT) + bool(b.kind & ARGUMENT)
    predicate = predicates == 1 or (predicates == 2 and lemma)
    pairs = (tag and relation) + (tag and lemma) + (relation and lemma)
    return {
        "binary": 20 * (tag or relation),
        "ternary": 10 * tag + 10 * relation,
        "hamming": 5 * (tag + relation + lemma + predicate),
        "predicate": 6 * tag + 6 * relation + 20 * predicate,
        "complex": 2 * (tag + relation + lemma + pairs) + 8 * predicate + 40 * (1 in (predicates, arguments)),
    }[costs]


def distance(costs, query, sample):
    class Costs(Config):
        def rename(self, a, b):
            return match_cost(costs, a[0], b[0])

        def delete(self, a):
            return 40 if costs == "complex" and a[0].kind else 20

        insert = delete

        def children(self, a):
            return a[1]

    return APTED(nested(query), nested(sample), Costs()).compute_edit_distance() / 20


def nested(subtree):
    stack = []
    for node in subtree:
        children = [tree for tree in stack if tree[0].leftmost >= node.leftmost]
        stack = [*stack[: len(stack) - len(children)], (node, children)]
    (root,) = stack
    return root
