"""Reading the files of an import, with progress and problems."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import cached_property
from itertools import islice
from typing import Any

from annotator.importing.members import Member, members_of, open_trees
from annotator.models import CorpusFile, Import, Layer, Upload
from jobs.running import Run
from treebank import formats
from treebank.errors import InputError, Problem, WorkbenchError
from treebank.pipelines import Pipeline
from treebank.sentence import Sentence
from treebank.text import decode

MOST_PROBLEMS_LISTED = 5000
PLAIN_TEXT = "text"


class ImportedFiles:
    """One reading of the uploads, which holds only one of them in memory at a time."""

    def __init__(self, run: Run, origin: Import) -> None:
        self.run = run
        self.origin = origin
        self.encoding = origin.encoding or None
        self.problems: list[Problem] = []
        self._tree_files: list[CorpusFile] = []
        self._lines = sum(member.line_count for _, member in self._members())
        self._lines_read = 0
        self._upload = 0

    def __iter__(self) -> Iterator[Member]:
        for upload, member in self._members():
            self._upload = upload
            self.run.progress(self._lines_read, self._lines, member.name)
            yield member
            self._lines_read += member.line_count

    def sentences(self, member: Member) -> Iterator[Sentence]:
        """The trees of the member that iterating has come to."""
        file = self._open_text(member) if self.origin.pipeline else open_trees(member, self.encoding)
        if isinstance(file, Problem):
            self.problems.append(file)
            return
        format, items = (PLAIN_TEXT, file) if isinstance(file, Iterator) else (file.format, file.read())
        self._tree_files.append(CorpusFile(upload_id=self._upload, name=member.name, format=format))
        for item in items:
            self.run.progress(self._lines_read + item.line, self._lines, member.name)
            if isinstance(item, Problem):
                self.problems.append(item)
            else:
                yield item

    def record_in(self, layer: Layer) -> None:
        """Note that the layer's trees are from the files read so far."""
        for file in self._tree_files:
            file.layer = layer
        CorpusFile.objects.bulk_create(self._tree_files)

    def failure(self, message: str) -> WorkbenchError:
        return WorkbenchError("\n".join([message, *map(str, self.problems[:10])]))

    def problem_list(self) -> dict[str, Any]:
        listed = [asdict(problem) for problem in self.problems[:MOST_PROBLEMS_LISTED]]
        return {"problem_count": len(self.problems), "problems": listed}

    @cached_property
    def pipeline(self) -> Pipeline:
        return Pipeline(self.origin.pipeline)

    def _members(self) -> Iterator[tuple[int, Member]]:
        for key, name in list(self.origin.uploads.order_by("pk").values_list("pk", "name")):
            for member in members_of(Upload.objects.get(pk=key).content, name):
                yield key, member

    def _open_text(self, member: Member) -> Iterator[Sentence | Problem]:
        text = decode(member.data, member.name, self.encoding)
        if self._has_trees(member):
            raise InputError("this is a treebank and not plain text: upload it as trees", file=member.name)
        return self.pipeline.parse_text(text, member.name)

    def _has_trees(self, member: Member) -> bool:
        """Prose may begin with a bracket, but it does not go on as trees do."""
        try:
            first = list(islice(formats.open_file(member.data, member.name, self.encoding).read(), 3))
        except InputError:
            return False
        return bool(first) and all(isinstance(item, Sentence) for item in first)
