import pytest
from django.core.management import CommandError, call_command

TREES = "(S (NN cats) (VB sleep))\n"
RULES = "type time(host: r, event).\nn = [cat: NN] ==> object(n).\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.mrg").write_text(TREES)
    (tmp_path / "my.rules").write_text(RULES)
    return tmp_path


def test_the_papers_clause(corpora, capsys):
    call_command("interpret", corpora / "cases/clause.export", "--rules", corpora / "cases/clause.rules")
    assert capsys.readouterr().out == (corpora / "cases/clause.mlf").read_text()


def test_the_starter_set_is_chosen_from_the_labels(corpora, capsys):
    call_command("interpret", corpora / "pcc/tiger/maz-00001.xml")
    chosen = capsys.readouterr()
    call_command("interpret", corpora / "pcc/tiger/maz-00001.xml", "--rules", "negra")
    assert "starter set negra" in chosen.err
    assert "\nevt(" in chosen.out
    assert chosen.out == capsys.readouterr().out


def test_several_files_and_declared_types(folder):
    call_command("interpret", "a.mrg", "a.mrg", "--rules", "my.rules", "-o", "out.mlf")
    sentence = "% tokens = cats sleep\nobject(cats,r-1,i-1).\n\n"
    expected = f"type time(host: r, event).\n\n% id = 1\n{sentence}% id = 1-2\n{sentence}"
    assert (folder / "out.mlf").read_text() == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.mrg", "--rules", "nigra"], "neither a file nor a starter set"),
        (["a.mrg", "--rules", "a.mrg"], "a.mrg:1:"),
        (["a.mrg", "gone.mrg", "--rules", "my.rules"], "gone.mrg: No such file"),
    ],
)
def test_a_failure_writes_nothing(folder, arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command("interpret", *arguments, "-o", "out.mlf")
    assert not (folder / "out.mlf").exists()
