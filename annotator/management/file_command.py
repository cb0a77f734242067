"""What the commands that work on files alone have in common."""

import sys
from collections.abc import Iterable, Iterator
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from annotator.whole_files import written_whole
from treebank import formats, limits
from treebank.errors import Problem, WorkbenchError
from treebank.sentence import Sentence


class FileCommand(BaseCommand):
    """Needs no database. Results go to standard output or `-o`, messages to standard error."""

    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.add_argument("-o", "--output", type=Path, help="write the result here, whole or not at all")
        parser.add_argument("--encoding", help="of the input files, if not UTF-8, UTF-16 or Windows-1252")
        return parser

    def execute(self, *args: Any, **options: Any) -> None:
        self.output: Path | None = options["output"]
        self.encoding: str | None = options["encoding"]
        if isinstance(sys.stdout, TextIOWrapper):
            # Results are files, and the same in every locale.
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        try:
            super().execute(*args, **options)
        except WorkbenchError as error:
            raise CommandError(str(error)) from error
        except OSError as error:
            raise CommandError(f"{error.filename or 'output'}: {error.strerror}") from error

    def tell(self, message: object) -> None:
        self.stderr.write(str(message), style_func=str)

    def read_bytes(self, path: Path) -> bytes:
        """A file past the limit is refused before it is read; a pipe, as soon as it passes the limit."""
        limits.check_file_size(path.stat().st_size, str(path))
        with path.open("rb") as file:
            data = file.read() if path.is_file() else file.read(limits.MAX_FILE_BYTES + 1)
        limits.check_file_size(len(data), str(path))
        return data

    def open_files(self, paths: Iterable[Path]) -> Iterator[formats.CorpusFile]:
        for path in paths:
            yield from formats.open_files(self.read_bytes(path), str(path), self.encoding)

    def read_sentences(self, paths: Iterable[Path]) -> Iterator[Sentence]:
        """The good sentences of the files. Problems are told as they are met."""
        for corpus_file in self.open_files(paths):
            for item in corpus_file.read():
                if isinstance(item, Problem):
                    self.tell(item)
                else:
                    yield item

    def write_result(self, pieces: Iterable[str]) -> None:
        if self.output is None:
            for piece in pieces:
                self.stdout.write(piece, ending="")
            return
        with written_whole(self.output) as file:
            file.writelines(piece.encode() for piece in pieces)
