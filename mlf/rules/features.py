"""The values that each feature has at each node of a sentence.

>>> morph_parts("Case=Acc,Nom|Number=Sing")
('Case=Acc,Nom|Number=Sing', 'Acc', 'Case=Acc', 'Nom', 'Case=Nom', 'Sing', 'Number=Sing')
>>> morph_parts("Masc.Nom")
('Masc.Nom', 'Masc', 'Nom')
>>> [shape(form) for form in ("Eva", "USA", "iPod", "1,5", "--")]
['Aa', 'A', 'aAa', '0.0', '.']
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from mlf.rules.relations import Geometry
from mlf.rules.sorts import Key
from treebank.sentence import ROOT_CATEGORY
from treebank.tree import ROOT

KINDS = ("token", "phrase", "root", "top")
_MANY_VALUED = frozenset({"morph", "kind", "spine", "ending", "draft"})

# Indexed by node. A column may stop after the last token.
Column = Sequence[tuple[str, ...]]


def has_one_value(feature: str) -> bool:
    """Whether no node can have two values of it."""
    neighbour, _, own = feature.rpartition(".")
    return neighbour != "dependent" and own not in _MANY_VALUED


def own_values(geometry: Geometry, feature: str) -> Column:
    sentence = geometry.sentence
    tokens, tree = sentence.tokens, sentence.tree
    match feature:
        case "cat":
            return [(ROOT_CATEGORY,), *[(token.category,) for token in tokens], *zip(tree.phrases)]
        case "fun":
            return list(zip(tree.edges))
        case "kind":
            kinds = ["root", *["token"] * len(tokens), *["phrase"] * len(tree.phrases)]
            return [(k, "top") if up == ROOT else (k,) for k, up in zip(kinds, tree.parents, strict=True)]
        case "morph":
            return [(), *[morph_parts(token.morph) for token in tokens]]
        case "ending":
            return [(), *[_endings(token.form) for token in tokens]]
        case "spine":
            return _spines(geometry)
    return [(), *zip(_token_values(geometry, feature))]


def _token_values(geometry: Geometry, feature: str) -> list[str]:
    sentence = geometry.sentence
    tokens, tree = sentence.tokens, sentence.tree
    match feature:
        case "word":
            return [token.form for token in tokens]
        case "lower":
            return [token.form.lower() for token in tokens]
        case "lemma":
            return [token.lemma_or_form for token in tokens]
        case "upos":
            return [token.upos for token in tokens]
        case "shape":
            return [shape(token.form) for token in tokens]
        case "rel":
            return [tree.edges[n] or sentence.category(tree.parents[n]) for n in geometry.projections[1:]]
        case "phrase":
            return [sentence.category(node) for node in geometry.projections[1:]]
    assert feature == "above"
    return [
        sentence.category(parent) if parent > len(tokens) and len(tree.children[parent]) == 1 else ""
        for parent in tree.parents[1 : len(tokens) + 1]
    ]


def _spines(geometry: Geometry) -> Column:
    tree = geometry.tree
    spines: list[dict[str, None]] = [{} for _ in geometry.projections]
    for node, category in enumerate(tree.phrases, tree.token_count + 1):
        spines[geometry.heads[node]][category] = None
    return [tuple(spine) for spine in spines]


def neighbours_values(geometry: Geometry, neighbour: str, values: Column) -> Column:
    """For each token, the values of its governor, its dependents or another of its `NEIGHBOURS`."""
    own = [(), *values[1 : geometry.tree.token_count + 1]]
    match neighbour:
        case "previous":
            return [(), *own[:-1]]
        case "following":
            return [(), *own[2:], ()]
        case "governor":
            return [own[governor] for governor in geometry.governors]
        case "dependent":
            return [tuple({v: None for d in family for v in own[d]}) for family in geometry.dependents]
    column: list[tuple[str, ...]] = [()] * len(own)
    for family in geometry.dependents:
        for left, right in pairwise(family):
            token, beside = (right, left) if neighbour == "left" else (left, right)
            column[token] = own[beside]
    return column


def place_label(fact_type: str, place: int) -> str:
    """How rules name an argument place of the draft's facts, counted from 1."""
    return f"{fact_type}/{place}"


def drafted_arguments(draft: Iterable[Key]) -> list[tuple[int, int, str]]:
    """The first token, the argument and the place's label, for each argument that is said."""
    return [
        (tokens[0], argument, place_label(name, place))
        for name, tokens in draft
        for place, argument in enumerate(tokens[1:], 1)
        if argument
    ]


def draft_values(draft: Sequence[Key], token_count: int) -> Column:
    """The types of the draft's facts that begin with each token, and the places that they fill."""
    values: list[set[str]] = [set() for _ in range(token_count + 1)]
    for name, tokens in draft:
        values[tokens[0]].add(name)
    for token, _, label in drafted_arguments(draft):
        values[token].add(label)
    return [tuple(sorted(labels)) for labels in values]


@lru_cache(maxsize=1 << 14)
def shape(form: str) -> str:
    kinds = ("A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else "." for c in form)
    return "".join(kind for kind, _ in groupby(kinds))


@lru_cache(maxsize=1 << 14)
def _endings(form: str) -> tuple[str, ...]:
    return tuple(form.lower()[-length:] for length in (1, 2, 3) if length < len(form))


@lru_cache(maxsize=4096)
def morph_parts(morph: str) -> tuple[str, ...]:
    """The values that a test of `morph` can name: the whole, and each part with and without its attribute."""
    parts = [morph]
    for item in re.split(r"[|.]", morph):
        attribute, _, values = item.rpartition("=")
        for value in values.split(","):
            parts += (value, f"{attribute}={value}") if attribute else (value,)
    return tuple(dict.fromkeys(parts))
