"""The nodes of a block that pass a test: `features`, for all its sentences at once."""

import numpy as np

from mlf.rules import features
from mlf.rules.blocks import Block, Mask
from mlf.rules.index import Memo, NodeTest, ValueTest
from mlf.rules.relations import Geometry
from treebank.sentence import unparsed


class NodeSieve:
    """Remembers its verdict on each label from one block to the next."""

    def __init__(self) -> None:
        self._names: Memo[ValueTest, Memo[str, bool]] = Memo(lambda test: Memo(test.names))
        self._verdicts: Memo[ValueTest, dict[str, bool]] = Memo(lambda _: {})

    def passing(self, block: Block, node_test: NodeTest) -> Mask:
        passing: Mask = block.nodes != block.unsaid
        for test in node_test.tests:
            named = self._named(block, test)
            passing &= ~named if test.negated else named
        return passing

    def _named(self, block: Block, test: ValueTest) -> Mask:
        neighbour, _, feature = test.feature.rpartition(".")
        own = self._own(block, feature, test)
        return _by_neighbour(block, neighbour, own & block.is_token) if neighbour else own

    def _own(self, block: Block, feature: str, test: ValueTest) -> Mask:
        names = self._names[test].__getitem__ if test.wildcards else test.literals.__contains__
        match feature:
            case "cat" | "fun" | "word" | "lemma" | "upos":
                return block.having(feature, names)
            case "morph":
                return block.having("morph", lambda morph: any(map(names, features.morph_parts(morph))))
            case "lower" | "ending" | "shape":
                return self._by_form(block, feature, test)
            case "kind":
                top = np.flatnonzero(block.parent == block.root)
                kinds = {"token": block.tokens, "phrase": block.phrases, "root": block.roots, "top": top}
                return block.mask(np.concatenate([top[:0], *(kinds[kind] for kind in kinds if names(kind))]))
            case "phrase":
                return block.having("cat", names)[block.projection]
            case "spine":
                return block.mask(block.head[block.phrases[block.labelled("phrase cat", names)]])
            case "rel":
                unlabelled, above = block.having("fun", "".__eq__), block.having("cat", names)[block.parent]
                return np.where(unlabelled, above, block.having("fun", names))[block.projection]
            case "above":
                only_child = np.bincount(block.parent, minlength=block.unsaid + 1) == 1
                alone = (only_child & block.mask(block.phrases))[block.parent]
                return np.where(alone, block.having("cat", names)[block.parent], names("")) & block.is_token
        assert feature == "draft"
        return np.zeros(block.unsaid + 1, bool)

    def _by_form(self, block: Block, feature: str, test: ValueTest) -> Mask:
        verdicts = self._verdicts[test]
        if new := [form for form in block.column("word").labels if form not in verdicts]:
            values = features.own_values(Geometry(unparsed("", new)), feature)[1:]
            verdicts.update(zip(new, [any(map(test.names, each)) for each in values], strict=True))
        return block.having("word", verdicts.__getitem__)


def _by_neighbour(block: Block, neighbour: str, named: Mask) -> Mask:
    match neighbour:
        case "previous" | "following":
            return np.roll(named, 1 if neighbour == "previous" else -1) & block.is_token
        case "governor":
            return named[block.governor]
        case "dependent":
            return block.mask(block.governor[named])
    left, right = block.fellow_dependents
    return named[left if neighbour == "left" else right]
