"""What makes a tree, whichever format it came in."""

from collections.abc import Callable, Sequence
from operator import itemgetter

from treebank import limits
from treebank.errors import InputError


def check_token_count(count: int) -> None:
    if not count:
        raise InputError("the sentence has no tokens")
    if count > limits.MAX_TOKENS:
        raise InputError(f"the sentence has more than {limits.MAX_TOKENS:,} tokens")


def too_deep() -> InputError:
    return InputError(f"the tree is nested more than {limits.MAX_DEPTH} deep")


def check_ancestry(parents: Sequence[int], locate: Callable[[int], tuple[str, int]]) -> None:
    """Every node must reach the root, and soon. `locate` gives a node's name and line in the file."""
    if _is_shallow_tree(parents):
        return
    depths = [0] * len(parents)
    depths[0] = 1
    for start in range(1, len(parents)):
        path = []
        node = start
        while not depths[node]:
            depths[node] = -1
            path.append(node)
            node = parents[node]
        depth = depths[node]
        if depth < 0:
            name, line = locate(node)
            raise InputError(f"there is a cycle: {name} is its own ancestor", line=line)
        for node in reversed(path):
            depths[node] = depth = depth + 1
    if max(depths) - 1 > limits.MAX_DEPTH:
        raise too_deep()


def _is_shallow_tree(parents: Sequence[int]) -> bool:
    """The quick answer for almost every sentence: each step doubles how far up all nodes look."""
    ancestors = (0, *parents[1:])
    for _ in range(limits.MAX_DEPTH.bit_length() - 1):
        ancestors = itemgetter(*ancestors)(ancestors)
        if not any(ancestors):
            return True
    return False
