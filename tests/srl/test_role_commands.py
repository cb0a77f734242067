import json
from io import StringIO
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

CLAUSE = """\
# sent_id = {id}
1\t{noun}\t{noun}\tNOUN\tNN\t_\t2\tnsubj\t_\t_\t_\t{role}
2\t{verb}\t{verb}\tVERB\tVB\t_\t0\troot\t_\t_\t{verb}.01\tV

"""
CYCLE = CLAUSE.format(id="bad", noun="it", verb="loop", role="ARG2").replace("\t0\t", "\t1\t")


def clauses(*texts):
    names = "id", "noun", "verb", "role"
    return "".join(CLAUSE.format(**dict(zip(names, text.split(), strict=True))) for text in texts)


def call(*arguments):
    out, err = StringIO(), StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


@pytest.fixture
def training(tmp_path):
    path = tmp_path / "train.conllu"
    path.write_text(clauses("t1 bird sing ARG0", "t2 price rise ARG1"), encoding="utf-8")
    return path


@pytest.fixture
def run(tmp_path, training):
    def run(command, text, *options):
        (tmp_path / "input.conllu").write_text(text, encoding="utf-8")
        return call(command, tmp_path / "input.conllu", "--train", training, *options)

    return run


def test_only_roles_change_and_a_bad_sentence_passes_through(run):
    out, err = run("label_roles", clauses("a sea rise ARG0") + CYCLE + clauses("b choir sing ARG0"))
    assert out == clauses("a sea rise ARG1") + CYCLE + clauses("b choir sing ARG0")
    assert err.count("input.conllu:") == 1
    assert "Accuracy: 50.0% (1 of 2 arguments)" in err


@pytest.mark.parametrize("given", ["predicates", "nothing"])
def test_what_is_not_given_is_found(run, given):
    out, _ = run("label_roles", clauses("a price rise _").replace("rise.01", "rise.07"), "--given", given)
    assert out == clauses("a price rise ARG1")


def test_placeholders_are_labelled_but_not_scored(run):
    out, err = run("label_roles", clauses("a sea rise ?"))
    assert out == clauses("a sea rise ARG1")
    assert "Accuracy" not in err


def test_input_without_arguments_is_unchanged_and_the_user_is_told(run):
    out, err = run("label_roles", clauses("a sea rise _"))
    assert out == clauses("a sea rise _")
    assert "Nothing was labelled" in err


def test_training_without_roles_writes_nothing(run, training, tmp_path):
    training.write_text(clauses("t1 bird sing _"))
    with pytest.raises(CommandError, match="no predicate with a labelled argument"):
        run("label_roles", clauses("a sea rise ?"), "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_an_archive_of_several_files_cannot_be_written_as_one(training, tmp_path):
    with ZipFile(tmp_path / "two.zip", "w") as archive:
        archive.write(training, "a.conllu")
        archive.write(training, "b.conllu")
    with pytest.raises(CommandError, match="must hold one file"):
        call("label_roles", tmp_path / "two.zip", "--train", training)


def test_neighbours_are_a_line_for_each_predicate_with_arguments(run):
    out, _ = run("neighbours", clauses("a sea rise ?", "b it rain _"), "--costs", "hamming", "-k", 5)
    alignment = [[1, 1], [2, 2]]
    assert json.loads(out) == {
        "sentence": "a",
        "predicate": 2,
        "neighbours": [
            {"distance": 0.25, "sentence": "t2", "predicate": 2, "alignment": alignment},
            {"distance": 0.75, "sentence": "t1", "predicate": 2, "alignment": alignment},
        ],
    }


def test_k_must_be_positive(run):
    with pytest.raises(CommandError, match="at least 1"):
        run("neighbours", clauses("a sea rise ?"), "-k", 0)


def test_hamming_a_on_the_web_treebank_agrees_with_an_independent_implementation(corpora, tmp_path):
    dev, labelled = corpora / "ewt/dev.conllu", tmp_path / "labelled.conllu"
    method = "--costs", "hamming", "--approach", "A"
    call("label_roles", dev, "--train", corpora / "ewt/train.conllu", *method, "-o", labelled)
    out, _ = call("score", dev, labelled, "--json")
    assert json.loads(out)["accuracy"] == pytest.approx(0.727, abs=0.002)
