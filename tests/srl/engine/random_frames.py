"""Sentences with one frame each, written out or drawn at random."""

from hypothesis import strategies as st

from treebank.frames import Argument, Frame
from treebank.sentence import Sentence, Token
from treebank.tree import Tree

ROLES = ["A0", "A1", "A2", "AM-TMP"]


def sentence(text, id="1"):
    """Tokens are `lemma/tag/head/relation`, and then `/V` for the predicate or `/ROLE` for an argument."""
    lemmas, tags, heads, relations, marks = zip(*([*w.split("/"), ""][:5] for w in text.split()), strict=True)
    arguments = tuple(Argument(n, mark) for n, mark in enumerate(marks, 1) if mark not in ("", "V"))
    tokens = tuple(Token(lemma, lemma, tag) for lemma, tag in zip(lemmas, tags, strict=True))
    tree = Tree((-1, *map(int, heads)), ("", *relations))
    return Sentence(id, tokens, tree, (Frame(marks.index("V") + 1, "", arguments),))


def random_sentence(random, longest):
    """Few labels, so that ties abound; any tree, with crossing edges and several roots."""
    count = random.randint(1, longest)
    numbers = random.sample(range(1, count + 1), count)
    parents = {token: random.choice([0, *numbers[:place] * 3]) for place, token in enumerate(numbers)}
    tree = Tree((-1, *map(parents.get, sorted(numbers))), ("", *random.choices("rst", k=count)))
    tokens = tuple(Token(random.choice("abc"), tag=random.choice("NV")) for _ in numbers)
    places = sorted(random.sample(numbers, random.randint(1, count)))
    arguments = tuple(Argument(token, random.choice(ROLES)) for token in places)
    return Sentence("1", tokens, tree, (Frame(random.choice(numbers), "", arguments),))


def random_corpora(size):
    """Some have only tiny trees, and some have trees so large that the lower bounds saturate."""
    return st.builds(
        lambda random, longest: [random_sentence(random, longest) for _ in range(size)],
        st.randoms(use_true_random=True),
        st.sampled_from([2, 4, 7, 18]),
    )
