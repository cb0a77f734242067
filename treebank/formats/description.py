"""What a set of files holds, in counts."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from treebank.errors import Problem
from treebank.formats.reading import CorpusFile
from treebank.sentence import Sentence


@dataclass
class Description:
    formats: list[str] = field(default_factory=list)
    sentences: int = 0
    tokens: int = 0
    predicates: int = 0
    arguments: int = 0
    problems: list[Problem] = field(default_factory=list)

    def count(self, sentence: Sentence) -> None:
        self.sentences += 1
        self.tokens += len(sentence.tokens)
        for frame in sentence.frames or ():
            self.predicates += 1
            self.arguments += len(frame.arguments)


def describe(files: Iterable[CorpusFile]) -> Description:
    description = Description()
    for file in files:
        if file.format not in description.formats:
            description.formats.append(file.format)
        for item in file.read():
            if isinstance(item, Problem):
                description.problems.append(item)
            else:
                description.count(item)
    return description
