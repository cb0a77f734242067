"""A corpus as the files that it came in, with the roles that people have saved since."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Q, QuerySet
from django.utils.text import slugify

from annotator import stored
from annotator.layers import layers_of
from annotator.models import Corpus, CorpusFile, Gold, Task, Upload
from annotator.reading import gold_of, in_batches
from annotator.scheme.holding import holds
from annotator.schemes import Terms, scheme_of
from treebank import formats
from treebank.errors import InputError, Problem
from treebank.formats.ids import UniqueIds
from treebank.formats.losses import ROLES
from treebank.frames import Frame

Report = Callable[[Problem], None]
Saved = dict[int, tuple[Frame, ...]]
"""Frames by the position of their sentence in its file."""

_PIECE = 1 << 20
# Marks of direction could make a name seem to have another extension.
_NOT_IN_A_PATH = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"|?*\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]')


def files_of(corpus: Corpus) -> QuerySet[CorpusFile]:
    """The first layer's: those of later layers are other parsers' views of the corpus."""
    return layers_of(corpus)[0].files.all()


def original_files(corpus: Corpus, report: Report) -> Iterator[tuple[str, bytes]]:
    """Each file with a relative path that is safe to unpack. Only one upload is in memory at a time."""
    assert corpus.project_id
    scheme = scheme_of(corpus.project_id)
    saved = _saved_roles(corpus, scheme)
    namesakes: Counter[str] = Counter()
    for file, path, data in _uploaded(corpus):
        namesakes[file.name] += 1
        if frames := saved.get((file.name, namesakes[file.name])):
            try:
                data = _with_roles(file, data, corpus.origin.encoding or None, frames, report)
            except InputError as error:
                message = f"{error.cause}. The file leaves as uploaded, without the roles saved here"
                report(Problem(file.name, error.line, message))
        yield path, data


def safe_path(name: str) -> str:
    parts = re.split(r"[/\\]", _NOT_IN_A_PATH.sub("_", name))
    return "/".join(part for part in parts if part.strip(". ")) or "corpus"


def zip_of(corpora: list[Corpus], report: Report) -> Iterator[bytes]:
    """Several corpora get a folder each."""
    outbox, folders, stems = _Outbox(), UniqueIds(), defaultdict[str, UniqueIds](UniqueIds)
    with ZipFile(outbox, "w", ZIP_DEFLATED) as archive:
        for corpus in corpora:
            folder = folders.claim(slugify(corpus.name, allow_unicode=True) or "corpus")
            for name, data in original_files(corpus, report):
                path = PurePosixPath(folder if len(corpora) > 1 else "", name)
                stem = stems[path.suffix].claim(str(path).removesuffix(path.suffix))
                with archive.open(stem + path.suffix, "w") as member:
                    for start in range(0, len(data), _PIECE):
                        member.write(data[start : start + _PIECE])
                        yield outbox.take()
    yield outbox.take()


class _Outbox:
    """A file that cannot seek, which makes `zipfile` write a stream."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, data: bytes, /) -> int:
        self._pieces.append(data)
        return len(data)

    def take(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)

    def flush(self) -> None: ...

    def close(self) -> None: ...


def _uploaded(corpus: Corpus) -> Iterator[tuple[CorpusFile, str, bytes]]:
    for key, files in groupby(files_of(corpus), lambda file: file.upload_id):
        upload = Upload.objects.get(pk=key)
        members = formats.unpack(upload.content, upload.name)
        for file in files:
            # The files are recorded in the archive's order, without the members that hold no trees.
            data = next(data for name, data in members if name == file.name)
            yield file, safe_path(file.name.removeprefix(f"{upload.name}/")), data


def _with_roles(file: CorpusFile, data: bytes, encoding: str | None, saved: Saved, report: Report) -> bytes:
    if file.format not in formats.FORMATS:
        raise InputError("Plain text cannot hold semantic roles")
    original = formats.open_file(data, file.name, encoding)
    text = "".join(original.rewrite(lambda each: saved.get(each.position, each.frames)))
    if ROLES not in (format := formats.FORMATS[file.format]).holds:
        message = f"{format.title} has no columns for roles: they are appended, and readers may ignore them"
        report(Problem(file.name, 0, message))
    return text.encode()


def _saved_roles(corpus: Corpus, scheme: Terms) -> dict[tuple[str, int], Saved]:
    """By a file's name and its number among the files of that name.

    Imported roles are in the file already, unless one of them has been renamed.
    """
    gold = gold_of(corpus, Task.ROLES)
    changed = ~Q(origin=Gold.Origin.IMPORTED)
    for name in {role.name for role in scheme.renamed_roles.values()}:
        changed |= holds(Task.ROLES, "revision__content", name)
    gold = gold.filter(changed)
    contents = dict(gold.values_list("sentence_id", "revision__content"))
    saved: dict[tuple[str, int], Saved] = defaultdict(dict)
    for key, file, position in _places(corpus) if contents else ():
        if key in contents:
            saved[file][position] = scheme.labelled(stored.decode_frames(contents[key])) or ()
    return saved


def _places(corpus: Corpus) -> Iterable[tuple[int, tuple[str, int], int]]:
    namesakes: Counter[str] = Counter()
    last_name, last_position = None, 0
    for batch in in_batches(corpus.sentences.all(), "number", "pk", "file", "position"):
        for _, key, name, position in batch:
            namesakes[name] += name != last_name or position <= last_position
            last_name, last_position = name, position
            yield key, (name, namesakes[name]), position
