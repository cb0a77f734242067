"""Random sentences, with the words that have broken other tools."""

from dataclasses import replace

from hypothesis import strategies as st

from treebank.formats.reshaping import in_post_order
from treebank.frames import Argument, Frame
from treebank.sentence import Sentence, Token
from treebank.tree import SecondaryEdge, Tree

RESERVED = [
    "#",
    "#1",
    "#500",
    "#BOS",
    "#EOS",
    "_",
    "--",
    "(",
    ")",
    "a(b)",
    "<",
    "&",
    '"',
    "|",
    "0=a",
    "3",
    "Y",
    "%",
]
forms = st.sampled_from(RESERVED) | st.text("abß雪=.", min_size=1, max_size=3)
edges = st.sampled_from(["", "SB", "HD", "LOC-PRD"])
tokens = st.builds(
    Token,
    forms,
    st.sampled_from(["", "a", "#"]),
    st.sampled_from(["NN", "$(", "$,", "#"]),
    st.sampled_from(["", "NOUN"]),
    st.sampled_from(["", "Case=Nom|Number=Sing"]),
)


@st.composite
def frames(draw, size):
    token = st.integers(1, size)
    arguments = st.lists(
        st.builds(Argument, token, st.sampled_from(["A0", "ARGM-TMP"])), max_size=3, unique=True
    )
    return tuple(
        Frame(predicate, draw(st.sampled_from(["", "go.01"])), tuple(sorted(draw(arguments))))
        for predicate in sorted(draw(st.sets(token, min_size=1, max_size=3)))
    )


@st.composite
def dependency_trees(draw, size):
    parents, placed = [-1] + [0] * size, [0]
    for token in draw(st.permutations(range(1, size + 1))):
        parents[token] = draw(st.sampled_from(placed))
        placed.append(token)
    return Tree(tuple(parents), ("", *(draw(edges) for _ in range(size))))


@st.composite
def phrase_trees(draw, size, crossing=True):
    parents, loose = [-1] + [0] * size, list(range(1, size + 1))
    phrases = draw(st.lists(st.sampled_from(["S", "NP", "ROOT"]), min_size=1, max_size=5))
    for phrase in range(size + 1, size + 1 + len(phrases)):
        loose = list(draw(st.permutations(loose))) if crossing else loose
        start = draw(st.integers(0, len(loose) - 1))
        end = draw(st.integers(start + 1, len(loose)))
        for child in loose[start:end]:
            parents[child] = phrase
        loose[start:end] = [phrase]
        parents.append(0)
    tree = in_post_order(Tree(tuple(parents), ("", *(draw(edges) for _ in parents[1:])), tuple(phrases)))
    secondary = st.builds(SecondaryEdge, st.integers(size + 1, len(parents) - 1), st.integers(1, size), edges)
    return replace(tree, secondary=tuple(sorted(draw(st.lists(secondary, max_size=2)))))


@st.composite
def corpora(draw, trees):
    sentences = []
    for id in draw(st.lists(st.sampled_from(["1", "2", "s1", "a b"]), min_size=1, max_size=3, unique=True)):
        words = tuple(draw(st.lists(tokens, min_size=1, max_size=6)))
        document = draw(st.sampled_from(["one", "<two>"]))
        sentences.append(Sentence(id, words, draw(trees(len(words))), draw(frames(len(words))), document))
    return sentences
