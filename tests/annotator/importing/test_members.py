import gzip

import pytest

from annotator.models import Sentence
from tests.annotator.samples import clause, zipped

UNREADABLE = {
    "utf-16 without a mark": ("b.txt", clause("2").encode("utf-16-le")),
    "mixed encodings": ("b.txt", clause("2", "Füße").encode() + clause("3", "Füße").encode("latin-1")),
    "a stray NUL": ("b", (clause("2") * 9).encode() + b"\0"),
    "overwritten": ("b.conllu", bytes(100)),
    "broken XML": ("b.xml", b'<corpus><body><s id="1"><graph root="1"><terminals>'),
    "cut off": ("b.gz", gzip.compress(clause("2").encode())[:-9]),
}


@pytest.mark.parametrize(("name", "data"), UNREADABLE.values(), ids=UNREADABLE)
def test_an_unreadable_treebank_in_an_archive_fails_the_import_as_the_preview_said(send, upload, name, data):
    files = {"all.zip": zipped({"a.conllu": clause("1"), name: data})}
    foreseen = send(files, "preview/").data["error"]
    job = upload(files)
    assert (job.state, job.error) == ("failed", foreseen)
    assert job.error.startswith(f"all.zip/{name}")
    assert not Sentence.objects.exists()


def test_files_in_no_known_format_are_listed_and_left_out(upload):
    others = {"LICENCE": "© Us".encode("latin-1"), "manual.pdf": b"%PDF\n\0\x81", "meta.xml": "<meta/>"}
    result = upload({"all.zip": zipped({"a.conllu": clause("1"), **others})}, encoding="utf-8").result
    assert result["sentences"] == 1
    assert [problem["file"] for problem in result["problems"]] == [f"all.zip/{name}" for name in others]


def test_a_file_that_is_only_compressed_is_not_left_out(upload):
    assert upload({"a.conllu": clause("1"), "b.gz": gzip.compress(b"Dear all,")}).state == "failed"
