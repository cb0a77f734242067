"""The token that stands for each phrase, and the dependency tree that follows from that.

A coordination is headed by its last conjunction, else by the comma before its last conjunct, since that token
hosts the group. Any other phrase takes the head of one child: the one on an `HD` edge, else the one that the
table of its scheme names, else the one that looks most like the phrase. Punctuation is the last resort.

    (PP (APPR mit) (CNP (NN Salz) (KON und) (NN Brot)))

>>> from treebank.sentence import Token
>>> tags = {"mit": "APPR", "Salz": "NN", "und": "KON", "Brot": "NN"}
>>> tokens = [Token(form, tag=tag) for form, tag in tags.items()]
>>> tree = Tree((-1, 6, 5, 5, 5, 6, 0), ("", "AC", "CJ", "CD", "CJ", "NK", ""), ("CNP", "PP"))
>>> sentence = Sentence("1", tuple(tokens), tree)
>>> lexical_heads(sentence)[5:]
(3, 3)
>>> to_dependencies(sentence).tree.parents[1:]
(3, 3, 0, 3)
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from treebank.head_tables import GERMAN, PENN
from treebank.sentence import ROOT_CATEGORY, Sentence
from treebank.tree import ROOT, SecondaryEdge, Tree

_PUNCTUATION = ".,;:!?…-–—/()[]{}\"'`´“”„‘’‚«»‹›¿¡·•。，、；：！？（）「」"
_CONJUNCTIONS = frozenset({"KON", "CC", "CONJP", "CCONJ"})
_NEGRA_COORDINATIONS = frozenset({"CAC", "CAP", "CAVP", "CCP", "CNP", "CO", "CPP", "CS", "CVP", "CVZ"})
_NOMINALS = frozenset({"NP", "NX", "NML", "NAC", "WHNP", "QP"})
# STTS tags and Negra edges that Penn trees never have.
_GERMAN_TAG = re.compile(r"ART|NE|KON|KOU.|APP.+|ADJ[AD]|V[VAM](FIN|INF|PP|IMP)|PPER|\$[.,(\[]")
_GERMAN_EDGES = frozenset({"NK", "HD", "CJ", "PNC"})
# HPSG derivations name a phrase after its two daughters, as in `sb-hd_mc_c`.
_HPSG_LEFT_HEADED = re.compile(r"(hdn?|mrk)-[a-z]+_")
_HPSG_RIGHT_HEADED = re.compile(r"[a-z]+-[a-z]+_")


class _Child(NamedTuple):
    edge: str
    category: str
    is_token: bool


def lexical_heads(sentence: Sentence) -> tuple[int, ...]:
    """For each node its head token. A token is its own head."""
    tree, count = sentence.tree, len(sentence.tokens)
    heads = list(range(len(tree.parents)))
    if tree.is_dependency:
        heads[ROOT] = next(iter(tree.children[ROOT]), ROOT)
        return tuple(heads)
    tags = [token.category for token in sentence.tokens]
    categories = [ROOT_CATEGORY, *tags, *tree.phrases]
    german = not _GERMAN_EDGES.isdisjoint(tree.edges) or any(map(_is_german_tag, tags))
    is_content = [
        True,
        *[bool(t.form.strip(_PUNCTUATION)) and t.category != "PUNCT" for t in sentence.tokens],
    ]
    is_content += [False] * len(tree.phrases)
    for phrase in _bottom_up(tree):
        children = tree.children[phrase]
        content = [child for child in children if is_content[child]]
        is_content[phrase] = bool(content)
        candidates = content or children
        if len(candidates) == 1:
            heads[phrase] = heads[candidates[0]]
            continue
        shape = tuple([(tree.edges[child], categories[child], child <= count) for child in candidates])
        index, wants_comma = _choose(categories[phrase], shape, german)
        comma = _comma(sentence, phrase, candidates, heads) if wants_comma and content else None
        heads[phrase] = comma or heads[candidates[index]]
    return tuple(heads)


def to_dependencies(sentence: Sentence) -> Sentence:
    """Each token takes the place of the largest phrase that it heads: its edge, else its category."""
    tree = sentence.tree
    if tree.is_dependency:
        return sentence
    heads = (ROOT, *lexical_heads(sentence)[1:])
    largest = list(range(tree.token_count + 1))
    for phrase in _bottom_up(tree)[:-1]:
        largest[heads[phrase]] = phrase
    parents = (-1, *(heads[tree.parents[node]] for node in largest[1:]))
    edges = ("", *(tree.edges[node] or sentence.category(node) for node in largest[1:]))
    secondary = tuple(
        SecondaryEdge(heads[edge.parent], heads[edge.child], edge.label)
        for edge in tree.secondary
        if heads[edge.parent] != heads[edge.child]
    )
    return replace(sentence, tree=Tree(parents, edges, secondary=secondary))


def _bottom_up(tree: Tree) -> list[int]:
    """The phrases, each after those below it, and the virtual root last."""
    count, children = tree.token_count, tree.children
    phrases = [ROOT]
    for phrase in phrases:
        phrases += [child for child in children[phrase] if child > count]
    return phrases[::-1]


@lru_cache(maxsize=1024)
def _is_german_tag(tag: str) -> bool:
    return bool(_GERMAN_TAG.fullmatch(tag))


@lru_cache(maxsize=1 << 15)
def _choose(category: str, shape: tuple[tuple[str, str, bool], ...], german: bool) -> tuple[int, bool]:
    """The index of the head child, and whether a comma between the children would be better."""
    children = [_Child(*child) for child in shape]
    edges = [child.edge for child in children]
    if category == ROOT_CATEGORY:
        return next((index for index, child in enumerate(children) if not child.is_token), 0), False
    if "HD" in edges:
        return edges.index("HD"), False
    if (conjunction := _conjunction(category, children, german)) is not None:
        return conjunction, False
    if _is_coordination(category, children, german):
        return edges.index("CJ") if "CJ" in edges else 0, True
    return _head_child(category, children, german), False


def _conjunction(category: str, children: Sequence[_Child], german: bool) -> int | None:
    """The last conjunction between two children. A clause that only begins with "but" coordinates nothing."""
    inner = range(len(children) - 2, 0, -1)
    index = next(
        (i for i in inner if children[i].edge == "CD" or children[i].category in _CONJUNCTIONS), None
    )
    if index is None or children[index].edge == "JU":
        return None
    # In Penn's flat "oil and gas companies", only the modifiers are coordinated.
    only_modifiers = not german and category in _NOMINALS and children[-1].is_token and index < inner.start
    return None if only_modifiers else index


def _is_coordination(category: str, children: Sequence[_Child], german: bool) -> bool:
    if german:
        return category in _NEGRA_COORDINATIONS or any(child.edge in ("CJ", "KONJ") for child in children)
    # Two noun phrases with a comma are more often an apposition.
    enough = len(children) > 2 or category not in _NOMINALS
    return category in PENN and enough and all(child.category == category for child in children)


def _comma(sentence: Sentence, phrase: int, conjuncts: Sequence[int], heads: Sequence[int]) -> int | None:
    """The last free comma before a conjunct. Negra leaves it outside the phrase, under the virtual root."""
    tree = sentence.tree
    for conjunct in reversed(conjuncts[1:]):
        for token in range(tree.positions[conjunct] - 1, tree.positions[phrase], -1):
            form = sentence.token(token).form
            is_free = tree.parents[token] in (ROOT, phrase) and token not in heads[tree.token_count + 1 :]
            if form == "," and is_free:
                return token
            if form.strip(_PUNCTUATION):
                break
    return None


def _head_child(category: str, children: Sequence[_Child], german: bool) -> int:
    # In a Negra NP or PP the head is a noun kernel or a placeholder, never an attribute or apposition.
    kernel = [i for i, child in enumerate(children) if child.edge in ("NK", "PH")]
    indexes = kernel or list(range(len(children)))
    for search in (GERMAN if german else PENN).get(category, ()):
        found = [i for i in indexes if not search.categories or children[i].category in search.categories]
        if found:
            return found[search.end]
    if _HPSG_LEFT_HEADED.match(category):
        return indexes[0]
    if _HPSG_RIGHT_HEADED.match(category):
        return indexes[-1]
    # By X-bar theory a phrase is named after its head: NP after NP or NN, VXFIN after VVFIN.
    same = [i for i in indexes if children[i].category == category]
    alike = [i for i in indexes if children[i].category[:1] == category[:1]]
    return same[0] if same else (alike or indexes)[-1]
