"""The files inside zip and gzip archives, unpacked in memory and never to a path."""

import gzip
import zipfile
import zlib
from collections.abc import Iterator
from io import BufferedIOBase, BytesIO
from pathlib import PurePosixPath
from typing import IO

from treebank import limits
from treebank.errors import InputError
from treebank.limits import MEGABYTE

ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
GZIP_MAGIC = b"\x1f\x8b"
JUNK = {"__MACOSX", "Thumbs.db", "desktop.ini"}
# zipfile raises RuntimeError for a password or an unknown compression, ValueError for a bad offset or name.
DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)


def unpack(data: bytes, name: str) -> Iterator[tuple[str, bytes]]:
    """The name and bytes of each file in an archive, or of the file itself."""
    limits.check_file_size(len(data), name)
    return _Unpacking(len(data)).files(data, name, depth=0)


class _Unpacking:
    """One allowance of bytes and files for an archive and all the archives inside it."""

    def __init__(self, packed_size: int) -> None:
        plausible = max(packed_size * limits.MAX_COMPRESSION_RATIO, 16 * MEGABYTE)
        self.allowance = min(plausible, limits.MAX_UNPACKED_BYTES)
        self.size = 0
        self.count = 0

    def files(self, data: bytes, name: str, depth: int) -> Iterator[tuple[str, bytes]]:
        if not data.startswith((*ZIP_MAGIC, GZIP_MAGIC)):
            yield name, data
            return
        if depth == limits.MAX_ARCHIVE_DEPTH:
            raise InputError(f"archives are nested more than {depth} deep", file=name)
        members = self._gunzip if data.startswith(GZIP_MAGIC) else self._unzip
        try:
            for member_name, member in members(data, name):
                yield from self.files(member, member_name, depth + 1)
        except DAMAGE as error:
            raise InputError(f"the archive cannot be unpacked: {error}", file=name) from error

    def _gunzip(self, data: bytes, name: str) -> Iterator[tuple[str, bytes]]:
        """Unlike zip, gzip does not say how large it is, so it is measured before any of it is kept."""
        with gzip.GzipFile(fileobj=BytesIO(data)) as stream:
            while stream.read(MEGABYTE):
                self._check_size(self.size + stream.tell(), name)
            stream.rewind()
            yield name.removesuffix(".gz"), self._read(stream, name)

    def _unzip(self, data: bytes, name: str) -> Iterator[tuple[str, bytes]]:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not _is_junk(member.filename)]
            if not members:
                raise InputError("the archive holds no files", file=name)
            self.count += len(members)
            if self.count > limits.MAX_ARCHIVE_FILES:
                raise InputError(f"the archive holds more than {limits.MAX_ARCHIVE_FILES:,} files", file=name)
            self._check_size(self.size + sum(member.file_size for member in members), name)
            for member in sorted(members, key=lambda member: member.filename):
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    # zipfile unpacks the other methods without a bound on memory.
                    raise InputError("the archive must be packed with the usual method, Deflate", file=name)
                with archive.open(member) as stream:
                    yield f"{name}/{member.filename}", self._read(stream, name)

    def _read(self, stream: IO[bytes] | BufferedIOBase, name: str) -> bytes:
        unpacked = BytesIO()
        while piece := stream.read(MEGABYTE):
            self.size += unpacked.write(piece)
            self._check_size(self.size, name)
        return unpacked.getvalue()

    def _check_size(self, size: int, name: str) -> None:
        if size > self.allowance:
            cause = (
                f"the archive unpacks to more than {self.allowance // MEGABYTE} MB, the limit for its size"
            )
            raise InputError(cause, file=name)


def _is_junk(path: str) -> bool:
    """Folders, and what file managers and version control leave in them."""
    parts = PurePosixPath(path).parts
    return path.endswith("/") or any(part in JUNK or (part[0] == "." and part != "..") for part in parts)
