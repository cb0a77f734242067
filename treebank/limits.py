"""The largest input that is read. Each limit lies well above real corpora."""

from treebank.errors import InputError

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 512 * MEGABYTE
MAX_UNPACKED_BYTES = 1024 * MEGABYTE
MAX_ARCHIVE_FILES = 20_000
MAX_ARCHIVE_DEPTH = 2
# Treebanks shrink to a tenth or so; a file that shrinks to a three-hundredth is refused unread.
MAX_COMPRESSION_RATIO = 300

MAX_SENTENCE_CHARACTERS = 4 * MEGABYTE
# XML is built in memory before it can be measured, at twenty times its size.
MAX_XML_SENTENCE_BYTES = 8 * MEGABYTE
MAX_TOKENS = 2_000
MAX_DEPTH = 200


def check_file_size(size: int, file: str) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"the file is larger than {MAX_FILE_BYTES // MEGABYTE} MB", file=file)
