"""The gold sentences as one run of words, each with the conditions that hold for it.

Words are numbered through the corpus from 1, and 0 is no word. Values come from the interpreter's own
index, so a condition means in learning just what it will mean in a rule.
"""

from collections import Counter
from collections.abc import Sequence

from learner.engine.examples import Example
from mlf.rules import Interpreter, RuleSet
from mlf.rules.features import drafted_arguments
from mlf.rules.index import SentenceIndex
from mlf.rules.sorts import Key

# A feature and its value, or a relation between host and argument and what its third place holds.
Atom = tuple[str, str]

_CORE = ("rel", "lemma", "draft")
_FURTHER = (
    *("cat", "above", "phrase", "spine", "upos", "morph", "ending", "shape"),
    *("left.rel", "right.rel", "governor.rel", "dependent.rel"),
)
_NEIGHBOURS = ("governor", "dependent", "previous", "following")


class Words:
    """`core` holds each word's most telling conditions, which are also tried in pairs; `atoms` holds all."""

    def __init__(self, examples: Sequence[Example], draft: RuleSet) -> None:
        self.examples = examples
        self.sentence_of = [0]
        self.offsets: list[int] = []
        self.governors = [0]
        self.dependents: list[list[int]] = [[]]
        self.gold: list[Key] = []
        self.draft: list[Key] = []
        indexes = [SentenceIndex(sentence) for sentence, _ in examples]
        interpreter = Interpreter(draft)
        for index, (sentence, mlf) in zip(indexes, examples, strict=True):
            index.set_draft([found.fact.key for found in interpreter.interpret(sentence)])
            self._add(index, [fact.key for fact in mlf.covered(mlf.facts)])
        # Where all words have one category, the phrase above a word is what tells its kind.
        self.tag = max(("cat", "above"), key=lambda feature: -_concentration(_column(indexes, feature)))
        self.tags = ["", *(values[0] for values in _column(indexes, self.tag))]
        self.rels = ["", *(values[0] for values in _column(indexes, "rel"))]
        self.drafted: dict[tuple[int, int], tuple[str, ...]] = {}
        for host, argument, label in drafted_arguments(self.draft):
            self.drafted[host, argument] = (*self.drafted.get((host, argument), ()), label)
        core = (self.tag, *_CORE)
        further = [feature for feature in _FURTHER if feature not in core]
        further += [f"{neighbour}.{own}" for neighbour in _NEIGHBOURS for own in (self.tag, "lemma")]
        self.numbers: dict[Atom, int] = {("", ""): 0}
        self.core = self._numbered(indexes, core)
        self.atoms = [a + b for a, b in zip(self.core, self._numbered(indexes, further), strict=True)]

    def _add(self, index: SentenceIndex, gold: Sequence[Key]) -> None:
        offset, geometry = len(self.governors) - 1, index.geometry
        self.sentence_of += [len(self.offsets)] * geometry.tree.token_count
        self.offsets.append(offset)
        self.governors += [token and token + offset for token in geometry.governors[1:]]
        self.dependents += [[token + offset for token in family] for family in geometry.dependents[1:]]
        for keys, known in (gold, self.gold), (index.draft, self.draft):
            known += [(name, tuple(token and token + offset for token in tokens)) for name, tokens in keys]

    def _numbered(self, indexes: Sequence[SentenceIndex], features: Sequence[str]) -> list[list[int]]:
        """A value that occurs once, or nearly everywhere, tells nothing."""
        atoms: list[list[int]] = [[] for _ in self.governors]
        for feature in features:
            column = _column(indexes, feature)
            counts = Counter(value for values in column for value in values)
            numbers = {
                value: self.number((feature, value))
                for value, count in counts.items()
                if value
                and (1 < count < 0.9 * len(column) or feature == "draft")
                and not _is_bundle(feature, value)
            }
            for known, values in zip(atoms[1:], column, strict=True):
                known += [numbers[value] for value in values if value in numbers]
        return atoms

    def number(self, atom: Atom) -> int:
        return self.numbers.setdefault(atom, len(self.numbers))

    def covered(self, fact_type: str) -> list[int]:
        """The words of the sentences whose gold speaks for the type."""
        speaks = [mlf.covers is None or fact_type in mlf.covers for _, mlf in self.examples]
        return [word for word, sentence in enumerate(self.sentence_of) if word and speaks[sentence]]


def _is_bundle(feature: str, value: str) -> bool:
    return feature == "morph" and not value.isalnum()


def _column(indexes: Sequence[SentenceIndex], feature: str) -> list[tuple[str, ...]]:
    return [v for index in indexes for v in index.values[feature][1 : index.geometry.tree.token_count + 1]]


def _concentration(column: Sequence[tuple[str, ...]]) -> int:
    return sum(count * count for count in Counter(column).values())
