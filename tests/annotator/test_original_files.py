import gzip
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest

from annotator import stored
from annotator.exporting import Selection, export_losses
from annotator.models import Gold
from tests.annotator.samples import clause, correct_roles
from treebank.formats import FORMATS, open_file
from treebank.frames import Argument, Frame

CORRECTED = (Frame(2, "bark.01", (Argument(1, "ARG1"),)),)
BAD = "# sent_id = bad\n1\tx\t_\tX\t_\t_\t7\troot\t_\t_\n\n"


@pytest.fixture
def export(project, curator, as_user):
    def get(to="original", **query):
        response = as_user(curator).get(f"/api/projects/{project.pk}/export/", {"to": to, **query})
        return b"".join(response.streaming_content)

    return get


def zipped(files):
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def unzipped(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def real_files(corpora, pattern):
    paths = [path for path in sorted(corpora.glob(f"formats/{pattern}")) if path.suffix != ".tsv"]
    assert paths
    return paths


def cells(data):
    return [cell for line in data.rstrip(b"\n").split(b"\n") for cell in line.split(b"\t")]


def test_every_real_file_comes_back_byte_for_byte(project, import_files, export, corpora):
    for path in real_files(corpora, "*"):
        corpus = import_files(project, {path.name: path.read_bytes()})
        assert export(corpus=corpus.pk) == path.read_bytes(), path.name


def test_real_column_files_keep_all_but_the_corrected_cell(project, annotator, import_files, export, corpora):
    for path in real_files(corpora, "*.conll*"):
        data = path.read_bytes()
        corpus = import_files(project, {path.name: data})
        to = corpus.layers.get().files.get().format
        # Some of the files lack their last blank line, which a writer adds.
        assert export(to, corpus=corpus.pk, status="all").rstrip(b"\n") == data.rstrip(b"\n"), path.name
        golds = Gold.objects.filter(sentence__corpus=corpus, task="roles").order_by("sentence")
        annotated = [(gold.sentence, stored.decode_frames(gold.revision.content)) for gold in golds]
        labelled = [each for each in annotated if each[1] and each[1][0].arguments]
        if not labelled:
            sentence = corpus.sentences.last()
            correct_roles(sentence, annotator, CORRECTED)
            exported = export(corpus=corpus.pk)
            assert b"\tbark.01\t" in exported, path.name
            assert all(map(bytes.startswith, exported.split(b"\n"), data.split(b"\n"))), path.name
            assert export_losses("original", Selection(project, corpus)).count == (to == "conllx"), path.name
            continue
        sentence, (frame, *others) = labelled[-1]
        arguments = (frame.arguments[0]._replace(role="ARG5"), *frame.arguments[1:])
        correct_roles(sentence, annotator, (replace(frame, arguments=arguments), *others))
        pairs = zip(cells(data), cells(export(corpus=corpus.pk)), strict=True)
        changed = [new for old, new in pairs if old != new]
        assert changed, path.name
        # Universal Propositions 2 names a role twice: with its head and with its span.
        assert len(changed) <= 1 + (to == "conllup"), path.name
        assert all(b"ARG5" in cell for cell in changed), path.name


def test_a_part_of_a_real_file_can_be_read_without_the_first_sentence(project, import_files, export, corpora):
    for path in real_files(corpora, "*.conllup") + real_files(corpora, "pcc*.xml"):
        corpus = import_files(project, {path.name: path.read_bytes()})
        corpus.sentences.update(split="dev")
        corpus.sentences.filter(number=1).update(split="train")
        to = corpus.layers.get().files.get().format
        part = open_file(export(to, corpus=corpus.pk, status="all", split="dev"), "out")
        assert FORMATS[part.format] is FORMATS[to]
        assert len([each.forms for each in part.read()]) == corpus.sentence_count - 1


def test_bad_unannotated_and_repeated_sentences_stay(project, annotator, import_files, export):
    before = BAD + clause("1") + "# a note\n"
    corpus = import_files(project, {"a.gz": gzip.compress((before + clause("1", role="ARG0")).encode())})
    correct_roles(corpus.sentences.get(number=2), annotator, CORRECTED)
    assert export().decode() == before + clause("1", role="ARG1")


def test_several_files_leave_as_a_zip_with_safe_and_distinct_names(project, annotator, import_files, export):
    text = clause("1", role="ARG0")
    archive = zipped({"LICENCE": "Free.", "../../a.conllu": text, "a.conllu": text, "C:\\b.conllu": text})
    corpus = import_files(project, {"all.zip": archive})
    correct_roles(corpus.sentences.get(file="all.zip/a.conllu"), annotator, CORRECTED)
    assert unzipped(export()) == {
        "a.conllu": text,
        "C_/b.conllu": text,
        "a-2.conllu": clause("1", role="ARG1"),
    }


def test_a_correction_goes_to_one_of_two_files_of_the_same_name(project, annotator, import_files, export):
    files = {"one/a.conllu": clause("1", role="ARG0"), "two/a.conllu": clause("2", role="ARG0")}
    correct_roles(import_files(project, files).sentences.get(name="2"), annotator, CORRECTED)
    assert list(unzipped(export()).values()) == [clause("1", role="ARG0"), clause("2", role="ARG1")]


def test_each_corpus_has_a_folder(project, import_files, export):
    for name in "12":
        import_files(project, {"a.conllu": clause(name)}, name="News")
    assert unzipped(export()) == {"news/a.conllu": clause("1"), "news-2/a.conllu": clause("2")}


def test_roles_that_the_file_cannot_hold_are_reported(project, annotator, import_files, export):
    trees = b"(S (NP (NNS Dogs)) (VP (VBP bark)))\n"
    correct_roles(import_files(project, {"a.mrg": trees}).sentences.get(), annotator, CORRECTED)
    [loss] = export_losses("original", Selection(project)).listed
    assert (loss.file, export()) == ("a.mrg", trees)
    assert "cannot hold semantic roles" in loss.message
