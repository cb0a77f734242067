r"""Zips that list a checksum for each of their files, as releases and exported projects do.

>>> from io import BytesIO
>>> with packing(file := BytesIO(), datetime(2024, 5, 1)) as packer:
...     packer.add("numbers.jsonl", [b"1\n", '"two"\n'])
>>> list(Package(file, "tiny.zip").records("numbers.jsonl", int))
Traceback (most recent call last):
treebank.errors.InputError: tiny.zip/numbers.jsonl:2: Expected `int`, got `str`
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from io import BufferedReader, BufferedWriter
from typing import IO, Any, TypeVar, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import msgspec

from treebank.errors import InputError
from treebank.formats.archives import DAMAGE, JUNK
from treebank.limits import MAX_ARCHIVE_FILES, MAX_COMPRESSION_RATIO, MEGABYTE

CHECKSUMS = "SHA256SUMS"
MOST_UNPACKED_BYTES = 16 * 1024 * MEGABYTE
LONGEST_RECORD = 32 * MEGABYTE
# Higher levels cost much time and save little.
_LEVEL = 3
_LITTER = JUNK | {".DS_Store"}
_CHECKSUM = re.compile(r"([0-9a-f]{64}) [ *](.+)")
_NUL = re.compile(rb"(?<!\\)(?>\\\\)*+\\u0000")

T = TypeVar("T")
_encode = msgspec.json.Encoder().encode


def json_lines(records: Iterable[object]) -> Iterator[bytes]:
    return (_encode(record) + b"\n" for record in records)


class Packer:
    def __init__(self, archive: ZipFile, moment: datetime) -> None:
        self._archive = archive
        self._moment = moment
        self.checksums: dict[str, str] = {}

    def add(self, path: str, pieces: Iterable[str | bytes]) -> None:
        entry: Any = ZipInfo(path, self._moment.timetuple()[:6])
        entry.compress_type, entry._compresslevel, entry.external_attr = ZIP_DEFLATED, _LEVEL, 0o644 << 16
        digest = hashlib.sha256()
        with BufferedWriter(cast("Any", self._archive.open(entry, "w", force_zip64=True)), MEGABYTE) as file:
            for piece in pieces:
                data = piece.encode() if isinstance(piece, str) else piece
                digest.update(data)
                file.write(data)
        self.checksums[path] = digest.hexdigest()

    def add_json(self, path: str, value: object) -> None:
        self.add(path, [msgspec.json.format(_encode(value)), b"\n"])


@contextmanager
def packing(file: IO[bytes], moment: datetime) -> Iterator[Packer]:
    with ZipFile(file, "w") as archive:
        yield (packer := Packer(archive, moment))
        packer.add(CHECKSUMS, [f"{digest}  {path}\n" for path, digest in sorted(packer.checksums.items())])


class Package:
    """A zip from anywhere. It may have been unpacked and packed again, inside a folder of its own."""

    def __init__(self, file: IO[bytes], name: str, *, any_size: bool = False) -> None:
        """`any_size` is for a backup, which must open however large or repetitive the data has become."""
        self.name = name
        with self._reading(""):
            size = file.seek(0, 2)
            self._archive = ZipFile(file)
        entries = (each for each in self._archive.infolist() if not each.filename.endswith("/"))
        members = [each for each in entries if _LITTER.isdisjoint(each.filename.split("/"))]
        self._check_members(members)
        if not any_size:
            self._check_size(members, size)
        folder = members[0].filename.partition("/")[0] + "/"
        folder = folder if all(member.filename.startswith(folder) for member in members) else ""
        self.members = {member.filename.removeprefix(folder): member for member in members}

    def fault(self, cause: str, path: str = "", line: int = 0) -> InputError:
        return InputError(cause, file=f"{self.name}/{path}" if path else self.name, line=line)

    def checksums(self) -> dict[str, str]:
        listed = {}
        for number, line in enumerate(self.text(CHECKSUMS).splitlines(), 1):
            if not (match := _CHECKSUM.fullmatch(line)):
                raise self.fault("expected a SHA-256 checksum and a path", CHECKSUMS, number)
            listed[match[2]] = match[1]
        return listed

    def verify(self) -> None:
        listed = self.checksums()
        for path in sorted({*listed, *self.members} - {CHECKSUMS}):
            if path not in listed:
                raise self.fault(f"the file is not listed in {CHECKSUMS}, so it was added later", path)
            with self._open(path) as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != listed[path]:
                    raise self.fault("the file does not match its checksum: it was changed or damaged", path)

    def text(self, path: str) -> str:
        text = self._whole(path).decode(errors="replace")
        if "\0" in text:
            raise self.fault("text cannot hold a NUL character", path)
        return text

    def json(self, path: str, layout: type[T]) -> T:
        return self._decoded(msgspec.json.Decoder(layout).decode, self._whole(path), path, 0)

    def records(
        self,
        path: str,
        layout: type[T],
        check: Callable[[T], object] = lambda record: None,
        longest: int = LONGEST_RECORD,
    ) -> Iterator[T]:
        """An `InputError` from `check` is given the file and line."""
        decode = msgspec.json.Decoder(layout).decode
        for number, line in enumerate(self.lines(path, longest), 1):
            record = self._decoded(decode, line, path, number)
            try:
                check(record)
            except InputError as error:
                raise self.fault(error.cause, path, number) from None
            yield record

    def lines(self, path: str, longest: int = LONGEST_RECORD) -> Iterator[bytes]:
        with self._open(path) as file:
            for number, line in enumerate(iter(partial(file.readline, longest + 1), b""), 1):
                if len(line) > longest:
                    raise self.fault(f"the line is longer than {longest // MEGABYTE:,} MB", path, number)
                yield line

    def _check_members(self, members: list[ZipInfo]) -> None:
        if not 0 < len(members) <= MAX_ARCHIVE_FILES:
            raise self.fault(f"it must hold between 1 and {MAX_ARCHIVE_FILES:,} files")
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise self.fault("it must be packed with the usual method, Deflate")

    def _check_size(self, members: list[ZipInfo], size: int) -> None:
        allowance = min(max(size * MAX_COMPRESSION_RATIO, 16 * MEGABYTE), MOST_UNPACKED_BYTES)
        if sum(member.file_size for member in members) > allowance:
            raise self.fault(f"it unpacks to more than {allowance // MEGABYTE:,} MB, the limit for its size")

    def _whole(self, path: str) -> bytes:
        with self._open(path) as file:
            if self.members[path].file_size > LONGEST_RECORD:
                raise self.fault(f"the file is larger than {LONGEST_RECORD // MEGABYTE} MB", path)
            return file.read()

    def _decoded(self, decode: Callable[[bytes], T], data: bytes, path: str, line: int) -> T:
        if b"\\u0000" in data and _NUL.search(data):
            raise self.fault("text cannot hold a NUL character", path, line)
        try:
            return decode(data)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self.fault(str(error), path, line) from None
        except RecursionError:
            raise self.fault("the JSON is nested too deeply", path, line) from None

    @contextmanager
    def _open(self, path: str) -> Iterator[BufferedReader]:
        if path not in self.members:
            raise self.fault("the file is missing", path)
        with self._reading(path), self._archive.open(self.members[path]) as member:
            yield BufferedReader(cast("Any", member), MEGABYTE)

    @contextmanager
    def _reading(self, path: str) -> Iterator[None]:
        try:
            yield
        except DAMAGE as error:
            raise self.fault(f"it cannot be unpacked: {error}", path) from error
