"""Changes to a tree that a format could not hold as it is. None of them moves a word."""

from dataclasses import replace
from itertools import pairwise

from treebank.formats.graph import bottom_up
from treebank.formats.losses import Losses
from treebank.sentence import Sentence
from treebank.tree import ROOT, SecondaryEdge, Tree

HEAD_EDGE = "HD"


def with_phrases(sentence: Sentence, losses: Losses) -> Sentence:
    """In a dependency tree, each token with dependents becomes the head of a phrase named after its tag."""
    tree = sentence.tree
    heads = sorted(set(tree.parents[1:]) - {ROOT}) if tree.is_dependency else []
    if not heads:
        return sentence
    losses.throughout(sentence, "dependencies", "turned into one phrase for each head")
    phrase_of = {ROOT: ROOT} | {head: phrase for phrase, head in enumerate(heads, len(tree.parents))}
    tokens = range(1, len(tree.parents))
    parents = [phrase_of.get(token) or phrase_of[tree.parents[token]] for token in tokens]
    edges = [HEAD_EDGE if token in phrase_of else tree.edges[token] for token in tokens]
    projected = Tree(
        (-1, *parents, *(phrase_of[tree.parents[head]] for head in heads)),
        ("", *edges, *(tree.edges[head] for head in heads)),
        tuple(f"{sentence.token(head).upos or sentence.token(head).tag or 'X'}P" for head in heads),
        tree.secondary,
    )
    return replace(sentence, tree=in_post_order(projected))


def in_post_order(tree: Tree) -> Tree:
    ordered, numbers = bottom_up(tree)
    secondary = (
        SecondaryEdge(numbers[parent], numbers[child], label) for parent, child, label in tree.secondary
    )
    return replace(ordered, secondary=tuple(secondary))


def without_crossing(sentence: Sentence, losses: Losses) -> Sentence:
    """Loose tokens such as commas join the phrase around them, and a phrase with gaps is cut at each."""
    lowered = _lower_loose_tokens(sentence.tree)
    cut = _cut_at_gaps(lowered)
    if len(cut.phrases) > len(lowered.phrases):
        losses.here(sentence, "crossing branches", "phrases cut into their continuous parts")
    elif lowered.parents != sentence.tree.parents:
        losses.here(sentence, "crossing branches", "unattached tokens put into the phrase around them")
    return replace(sentence, tree=cut)


def _lower_loose_tokens(tree: Tree) -> Tree:
    attached = [token for token in range(1, tree.token_count + 1) if tree.parents[token] != ROOT]
    parents = list(tree.parents)
    for left, right in pairwise(attached):
        if right > left + 1:
            parents[left + 1 : right] = [tree.common_ancestor([left, right])] * (right - left - 1)
    return replace(tree, parents=tuple(parents))


def _cut_at_gaps(tree: Tree) -> Tree:
    count = tree.token_count
    parents, edges, phrases = list(tree.parents[: count + 1]), list(tree.edges[: count + 1]), []
    parts = {ROOT: ROOT}
    for token in range(1, count + 1):
        ancestors = list(tree.path_to_root(token))[:0:-1]
        parts = {node: parts[node] for node in ancestors if node in parts}
        for node in ancestors[len(parts) :]:
            parts[node] = len(parents)
            parents.append(parts[tree.parents[node]])
            edges.append(tree.edges[node])
            phrases.append(tree.phrases[node - count - 1])
        parents[token] = parts[tree.parents[token]]
    return Tree(tuple(parents), tuple(edges), tuple(phrases))
