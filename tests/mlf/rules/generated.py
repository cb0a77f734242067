"""Random trees and rules over a vocabulary small enough for them to meet."""

from hypothesis import strategies as st

from mlf.rules.syntax import Description, Either, Maybe, Not, Relation, Test, Wildcard
from treebank.sentence import Sentence, Token
from treebank.tree import SecondaryEdge, Tree

LABELS = st.sampled_from("AB")
VALUES = LABELS | st.just(Wildcard("[B-Z]*"))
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
    return Sentence("1", tuple(Token(draw(LABELS), tag=draw(LABELS)) for _ in range(count)), tree)


def several(items, least=1, most=2):
    return st.lists(items, min_size=least, max_size=most).map(tuple)


def conjunctions(values=VALUES):
    def tests(*features):
        return several(st.builds(Test, st.sampled_from(features), several(values), st.booleans()), 0, 1)

    plain = st.one_of(
        st.builds(Description, VARIABLES, tests("cat", "fun", "word")),
        st.builds(Relation, st.sampled_from(PLAIN_RELATIONS), VARIABLES, VARIABLES),
        st.builds(Relation, st.sampled_from(["dom", "chain", "sec"]), VARIABLES, VARIABLES, tests("fun")),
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
