"""What an upload would bring, found without storing anything.

A request must end soon, so only the start of a large upload is read.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from django.core.files import File

from annotator.importing.members import Member, members_of, open_trees
from annotator.importing.repeats import repeats
from annotator.importing.uploads import check_upload, digests
from annotator.releases.layout import is_release, open_release, read_card
from annotator.schemes import check_declarations, scheme_of
from mlf import files as mlf_files
from mlf.inventory import Inventory
from projects.models import Project
from treebank.errors import InputError, Problem
from treebank.formats import FORMATS
from treebank.formats.archives import GZIP_MAGIC, ZIP_MAGIC
from treebank.formats.description import Description
from treebank.limits import MEGABYTE
from treebank.sentence import Sentence
from treebank.text import decoded

MOST_BYTES = 8 * MEGABYTE
MOST_FILES = 1000
MOST_ITEMS = 20_000
PROBLEMS_SHOWN = 20
TREES_SHOWN = 3


@dataclass
class FileGroup(Description):
    """The files of one format and encoding."""

    format: str = ""
    encoding: str = ""
    files: int = 0


@dataclass
class Preview:
    repeats: list[str]
    groups: list[FileGroup] = field(default_factory=list)
    trees: list[Sentence] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    problem_count: int = 0
    is_partial: bool = False
    error: str = ""


def preview_import(project: Project, files: Sequence["File[bytes]"], encoding: str = "") -> Preview:
    check_upload(files, encoding)
    preview = Preview(repeats(project, digests(files)))
    members = (member for file in files for member in members_of(_content(file), file.name or ""))
    try:
        if release := next(filter(is_release, files), None):
            preview.groups = [_release_group(release, len(files))]
        else:
            _Reading(project, preview, encoding or None).read(members)
    except InputError as error:
        preview.error = str(error)
    return preview


def _release_group(file: "File[bytes]", uploads: int) -> FileGroup:
    package = open_release(file, file.name or "", uploads)
    card = read_card(package)
    group = FileGroup(
        format=f"Release {card.name} of {card.project}", encoding="UTF-8", files=len(package.members)
    )
    group.sentences, group.tokens = card.sentences, card.tokens
    for gold in card.gold:
        if gold.task == "roles":
            group.predicates, group.arguments = gold.predicates, gold.items
    return group


class _Reading:
    def __init__(self, project: Project, preview: Preview, encoding: str | None) -> None:
        self.preview = preview
        self.encoding = encoding
        self.inventory: Inventory = scheme_of(project).known_types
        self.bytes_left = MOST_BYTES
        self.items_left = MOST_ITEMS

    def read(self, members: Iterable[Member]) -> None:
        for count, member in enumerate(members):
            is_cut = len(member.data) > self.bytes_left
            # A scrap of a later file might not even show its format.
            if count == MOST_FILES or (is_cut and self.bytes_left < MOST_BYTES // 8):
                self.preview.is_partial = True
                return
            if is_cut:
                member = member._replace(data=_first_lines(member.data, self.bytes_left))
            self.bytes_left -= len(member.data)
            self.preview.is_partial = is_cut
            read = self._read_gold if mlf_files.is_mlf(member.data) else self._read_trees
            read(member, is_cut)
            if self.preview.is_partial:
                return

    def _read_gold(self, member: Member, is_cut: bool) -> None:
        text, encoding = decoded(member.data, member.name, self.encoding)
        file = mlf_files.read(text.rpartition("\n\n")[0] if is_cut else text, member.name, self.inventory)
        check_declarations(self.inventory, file.inventory.values(), member.name)
        self.inventory = file.inventory
        group = self._join_group("Gold MLFs", encoding)
        group.sentences += len(file.mlfs)
        group.tokens += sum(len(mlf.forms) for mlf in file.mlfs)
        for problem in file.problems:
            self._note(problem)

    def _read_trees(self, member: Member, is_cut: bool) -> None:
        file = open_trees(member, self.encoding)
        if isinstance(file, Problem):
            self._note(file)
            return
        group = self._join_group(FORMATS[file.format].title, file.encoding)
        for item in _before_the_cut(file.read(), member.line_count) if is_cut else file.read():
            if not self.items_left:
                self.preview.is_partial = True
                return
            self.items_left -= 1
            if isinstance(item, Problem):
                self._note(item)
                continue
            group.count(item)
            if len(self.preview.trees) < TREES_SHOWN:
                self.preview.trees.append(item)

    def _join_group(self, format: str, encoding: str) -> FileGroup:
        groups = self.preview.groups
        group = next((each for each in groups if (each.format, each.encoding) == (format, encoding)), None)
        if group is None:
            groups.append(group := FileGroup(format=format, encoding=encoding))
        group.files += 1
        return group

    def _note(self, problem: Problem) -> None:
        self.preview.problem_count += 1
        if len(self.preview.problems) < PROBLEMS_SHOWN:
            self.preview.problems.append(problem)


def _content(file: "File[bytes]") -> bytes:
    """All of an archive, but of another file only enough to see whether it must be cut."""
    file.seek(0)
    start: bytes = file.read(MOST_BYTES + 1)
    if not start.startswith((*ZIP_MAGIC, GZIP_MAGIC)):
        return start
    file.seek(0)
    return bytes(file.read())


def _first_lines(data: bytes, size: int) -> bytes:
    end = max(data.rfind(b"\n", 0, size), data.rfind(b" ", 0, size))
    end = end if end > 0 else size
    # UTF-16 and UTF-32 must not end in the middle of a character.
    return data[: end - end % 4 if b"\0" in data[:1000] else end]


def _before_the_cut(items: Iterable[Sentence | Problem], last_line: int) -> Iterator[Sentence | Problem]:
    """The last sentence may be broken by the cut, and XML always is."""
    try:
        yield from (item for item, _ in pairwise(items))
    except InputError as error:
        if 0 < error.line < last_line:
            raise
