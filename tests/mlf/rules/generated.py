"""Random trees and rules over a vocabulary small enough for them to meet."""

from dataclasses import replace

from hypothesis import strategies as st

from mlf.rules.syntax import (
    NEIGHBOURS,
    Action,
    Choice,
    Description,
    Either,
    Maybe,
    Not,
    Relation,
    Rule,
    RuleSet,
    SharedScore,
    Test,
    Use,
    Weighted,
    Wildcard,
)
from treebank.sentence import Sentence, Token
from treebank.tree import SecondaryEdge, Tree

LABELS = st.sampled_from("AB")
VALUES = LABELS | st.sampled_from([Wildcard("[B-Z]*"), "b"])
OWN_FEATURES = ["cat", "fun", "word", "shape", "ending", "rel", "phrase", "spine", "above"]
FEATURES = st.sampled_from(OWN_FEATURES) | st.builds(
    "{}.{}".format, st.sampled_from(NEIGHBOURS), st.sampled_from(OWN_FEATURES)
)
VARIABLES = st.sampled_from("abcd")
PLAIN_RELATIONS = [
    "idom",
    "first",
    "last",
    "head",
    "sibling",
    "lp",
    "ilp",
    "before",
    "next",
    "eq",
    "other",
    "dep",
]


@st.composite
def sentences(draw):
    """Dependency trees, and phrase structure with crossing branches."""
    count = draw(st.integers(2, 5))
    phrases = draw(st.integers(0, min(count, 3)))
    order = draw(st.permutations(range(1, count + 1)))
    inner = list(range(count + 1, count + phrases + 1)) or order
    parents = {node: draw(st.sampled_from([0, *inner[:place]])) for place, node in enumerate(inner)}
    for place, token in enumerate(order if phrases else ()):
        parents[token] = inner[place] if place < phrases else draw(st.sampled_from([0, *inner]))
    nodes = st.sampled_from(sorted(parents))
    tree = Tree(
        (-1, *(parents[node] for node in sorted(parents))),
        ("", *(draw(LABELS) for _ in parents)),
        tuple(draw(LABELS) for _ in range(phrases)),
        tuple(draw(st.lists(st.builds(SecondaryEdge, nodes, nodes, LABELS), max_size=2))),
    )
    return Sentence(
        "1", tuple(Token(draw(LABELS | st.just("Ab")), tag=draw(LABELS)) for _ in range(count)), tree
    )


def several(items, least=1, most=2):
    return st.lists(items, min_size=least, max_size=most).map(tuple)


def conjunctions(values=VALUES):
    def tests(features):
        return several(st.builds(Test, features, several(values), st.booleans()), 0, 1)

    plain = st.one_of(
        st.builds(Description, VARIABLES, tests(FEATURES)),
        st.builds(Relation, st.sampled_from(PLAIN_RELATIONS), VARIABLES, VARIABLES),
        st.builds(
            Relation, st.sampled_from(["dom", "chain", "sec"]), VARIABLES, VARIABLES, tests(st.just("fun"))
        ),
        st.builds(Relation, st.just("near"), VARIABLES, VARIABLES, st.just(()), st.integers(0, 2)),
    )
    conditions = plain
    for _ in range(2):
        inner = several(conditions)
        conditions = st.one_of(
            plain,
            st.builds(Not, inner),
            st.builds(Either, several(inner, 2)),
            st.builds(Maybe, several(inner)),
        )
    return several(conditions, 1, 3)


@st.composite
def weighing_rule_sets(draw):
    """Rules for `evt` on `a`, with the score `fit` and the choice `way`, above and below a `revise` line."""
    test = st.builds(Test, FEATURES, several(LABELS), st.booleans())
    links = st.builds(Relation, st.sampled_from(["dep", "before", "other"]), st.just("a"), st.just("b"))
    described = st.builds(Description, st.sampled_from("ab"), several(test, 1, 1))
    terms = several(st.builds(Weighted, st.integers(-3, 3), several(described | links)), 0, 3)
    fit = st.sampled_from([(), (Use("fit", ("a", "b")),), (Use("fit", ("b", "a")),)])

    def case():
        tokens = (Description(name, (Test("word", (Wildcard("*"),)),)) for name in "ab")
        weight = draw(st.integers(-1, 3))
        return Rule((*tokens, draw(links)), (), weight=weight, weighted=draw(terms), uses=draw(fit))

    def rule(draft):
        start, way = case(), Use("way", ("a", "c"), draw(st.booleans()))
        actions = (Action("evt", ("a", "b", "c")),)
        return replace(start, actions=actions, uses=(*start.uses, way), draft=draft)

    revised = draw(st.sampled_from([(), ("evt",), ("not",)]))
    return RuleSet(
        (rule(bool(revised)), rule(False)),
        scores={"fit": SharedScore(("a", "b"), draw(terms))},
        choices={"way": Choice(("a", "b"), (case(), case()))},
        revised=revised,
    )
