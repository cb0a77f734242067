import gzip
import zipfile
from io import BytesIO

import pytest

from treebank import formats, limits
from treebank.errors import InputError

TREE = b"(S (NN a))"


def zipped(files):
    data = BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_archives_are_unpacked_without_their_junk():
    data = zipped(
        {"b.gz": gzip.compress(TREE), "a/": b"", "a/x": TREE, "__MACOSX/x": b"", "a/.DS_Store": b""}
    )
    assert list(formats.unpack(data, "c.zip")) == [("c.zip/a/x", TREE), ("c.zip/b", TREE)]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (gzip.compress(TREE)[:-9], "cannot be unpacked"),
        (zipped({"a": TREE})[:-9], "cannot be unpacked"),
        (zipped({}), "no files"),
        (gzip.compress(gzip.compress(gzip.compress(TREE))), "nested"),
        (b" \n", "is empty"),
        (b"Just some prose (and no more).", "none of the known formats"),
    ],
    ids=["gzip", "zip", "empty zip", "nested", "empty", "prose"],
)
def test_what_cannot_be_opened_is_refused_with_its_cause(data, message):
    with pytest.raises(InputError, match=message):
        list(formats.open_files(data, "file"))


@pytest.mark.parametrize(
    ("limit", "data", "message"),
    [
        ("MAX_FILE_BYTES", TREE, "larger than"),
        ("MAX_UNPACKED_BYTES", gzip.compress(TREE), "unpacks to more"),
        ("MAX_UNPACKED_BYTES", zipped({"a": TREE}), "unpacks to more"),
        ("MAX_ARCHIVE_FILES", zipped({"a": TREE, "b": TREE}), "more than 1 files"),
    ],
    ids=["file", "gzip", "zip", "members"],
)
def test_limits(monkeypatch, limit, data, message):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match=message):
        list(formats.unpack(data, "file"))
