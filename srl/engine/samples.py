"""The labelled sub-trees of a training corpus, in file order, and the bytes that they are stored as."""

import io
import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from srl.engine.forest import Forest, Vocabulary
from srl.engine.subtrees import Subtree, extract
from treebank.errors import InputError
from treebank.frames import Frame
from treebank.heads import to_dependencies
from treebank.sentence import Sentence

_VERSION = 1


class Origin(NamedTuple):
    """Which frame a sub-tree was made from."""

    file: str
    sentence: str
    predicate: int


def subtrees_of(sentence: Sentence, frames: Iterable[Frame]) -> Iterator[tuple[Origin, Subtree]]:
    """A sub-tree for each of the frames that has arguments."""
    for frame in frames:
        if frame.arguments:
            sentence = to_dependencies(sentence)
            yield Origin(sentence.file, sentence.id, frame.predicate), extract(sentence, frame)


@dataclass(frozen=True)
class Samples:
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    forest: Forest = field(default_factory=lambda: Vocabulary().encode([]))
    origins: tuple[Origin, ...] = ()

    def __len__(self) -> int:
        return len(self.origins)

    def subtree(self, number: int) -> Subtree:
        return self.vocabulary.decode(self.forest, number)

    def including(self, sentences: Iterable[Sentence]) -> "Samples":
        """These samples, and after them those of the sentences."""
        origins = list(self.origins)

        def subtrees() -> Iterator[Subtree]:
            for sentence in sentences:
                for origin, subtree in subtrees_of(sentence, _labelled(sentence)):
                    origins.append(origin)
                    yield subtree

        vocabulary, added = self.vocabulary.grow(subtrees())
        forest = Forest(
            np.concatenate((self.forest.nodes, added.nodes)),
            np.concatenate((self.forest.starts, added.starts[1:] + len(self.forest.nodes))),
        )
        return Samples(vocabulary, forest, tuple(origins))


def _labelled(sentence: Sentence) -> Iterator[Frame]:
    """The frames, less any argument whose role is still open."""
    for frame in sentence.frames or ():
        labelled = tuple(argument for argument in frame.arguments if argument.role)
        yield frame if labelled == frame.arguments else replace(frame, arguments=labelled)


def write(samples: Samples, costs: str) -> bytes:
    """A NumPy archive of the forest's arrays and one JSON text."""
    header = {
        "version": _VERSION,
        "costs": costs,
        "names": samples.vocabulary.names,
        "origins": samples.origins,
    }
    archive = io.BytesIO()
    text = np.frombuffer(json.dumps(header).encode(), np.uint8)
    np.savez_compressed(archive, header=text, nodes=samples.forest.nodes, starts=samples.forest.starts)
    return archive.getvalue()


def read(data: bytes) -> tuple[Samples, str]:
    """The samples and the name of the costs that `write` stored."""
    try:
        with np.lib.npyio.NpzFile(io.BytesIO(data), allow_pickle=False) as archive:
            header = json.loads(archive["header"].tobytes())
            forest = Forest(archive["nodes"], archive["starts"])
        if header["version"] != _VERSION:
            raise InputError("this role model is from another version of the workbench: train it again")
        origins = tuple(map(Origin._make, header["origins"]))
        return Samples(Vocabulary(header["names"]), forest, origins), header["costs"]
    except (BadZipFile, KeyError, ValueError, zlib.error) as error:
        raise InputError("this is not a role model, or it is damaged") from error
