"""Tree patterns, over the layer that a corpus has in use for the task."""

from collections.abc import Iterator, Sequence

from annotator.models import Corpus, Parse, Sentence, Setup
from annotator.reading import parsed, setup_of
from annotator.search.conditions import MOST_MATCHES, Match, Numbers, Verdict
from annotator.search.index import BLOCK, LayerIndex
from mlf.rules import Query
from mlf.rules.block_query import BlockQuery
from mlf.rules.blocks import Block, pack
from treebank import sentence as treebank


def blocks_with(corpus: Corpus, task: str, numbers: Numbers) -> Iterator[tuple[Block, dict[int, int], int]]:
    """Each block that has some of the sentences, their keys by place in it, and the number that ends it."""
    index = LayerIndex(corpus.pk, setup_of(corpus, task).layer_id)
    for each in sorted({(number - 1) // BLOCK for number in numbers.values()}):
        block = index.block(each)
        keys = block.column("keys").numbers.tolist()
        yield block, {place: key for place, key in enumerate(keys) if key in numbers}, (each + 1) * BLOCK


def trees_of(sentences: Sequence[Sentence], task: str) -> dict[int, treebank.Sentence]:
    layers = Setup.objects.filter(corpus__in={each.corpus_id for each in sentences}, task=task).values(
        "layer"
    )
    batches = parsed(Parse.objects.filter(layer__in=layers, sentence__in=sentences))
    return {key: tree for batch in batches for key, tree in batch.items()}


class TreeCondition:
    def __init__(self, query: Query, task: str) -> None:
        self.query = BlockQuery(query)
        self.task = task
        self._costly: dict[int, list[dict[str, int]]] = {}

    def sift(self, corpus: Corpus, numbers: Numbers) -> Iterator[Verdict]:
        for block, keys, _ in blocks_with(corpus, self.task, numbers):
            for part in self.query.scan(block, list(keys)):
                last = keys[part.sentences[-1]]
                passing = [keys[place] for place in part.matching()]
                if len(part.sentences) < len(keys):
                    # The block had to be split, so matching these again for a page would be slow.
                    self._costly |= {keys[each]: part.matches(each, MOST_MATCHES) for each in part.matching()}
                yield Verdict(numbers[last], passing, [last] if part.rows is None else [])

    def matches(self, sentences: Sequence[Sentence]) -> dict[int, list[Match]]:
        trees = trees_of(sentences, self.task)
        keys = [key for key in trees if key not in self._costly]
        nodes = self._costly | {
            keys[place]: part.matches(place, MOST_MATCHES)
            for part in self.query.scan(Block(pack([trees[key] for key in keys]).__getitem__))
            for place in part.sentences
        }
        return {key: [_match(each, tree) for each in nodes[key]] for key, tree in trees.items()}


def _match(nodes: dict[str, int], sentence: treebank.Sentence) -> Match:
    """A phrase is highlighted only if no other variable is inside it, or a clause would hide its verb."""
    tree = sentence.tree
    tokens = {name: _tokens_of(node, sentence) for name, node in nodes.items()}
    holders = {above for node in nodes.values() for above in tree.path_to_root(tree.parents[node])}
    lowest = [name for name, node in nodes.items() if tree.is_token(node) or node not in holders]
    text = ", ".join(f"{name} = {_spelt(node, tokens[name], sentence)}" for name, node in nodes.items())
    return Match("tree", sorted({token for name in lowest for token in tokens[name]}), tokens, text)


def _tokens_of(node: int, sentence: treebank.Sentence) -> list[int]:
    tree = sentence.tree
    if tree.is_token(node):
        return [node]
    below = [node]
    for each in below:
        below += tree.children[each]
    return sorted(filter(tree.is_token, below))


def _spelt(node: int, tokens: list[int], sentence: treebank.Sentence) -> str:
    forms = [sentence.token(token).form for token in tokens]
    words = " ".join(forms if len(forms) <= 3 else [forms[0], "…", forms[-1]])
    return words if sentence.tree.is_token(node) else f"[{sentence.category(node)} {words}]"
