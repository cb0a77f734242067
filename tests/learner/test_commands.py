import pytest
from django.core.management import CommandError, call_command

RULES = """
n = [cat: NN] ==> object(n).
s = [cat: S] & idom(s,[n = [cat: NN], v = [cat: VB]]) ==> evt(v,[n]).
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Two files of trees whose ids collide, and gold that rules made for both."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.mrg").write_text("(S (NN cats) (VB sleep))\n(S (NN dogs) (VB bark))\n")
    (tmp_path / "b.mrg").write_text("(S (VB come) (NN boy))\n(S (NN cats) (VB sleep))\n")
    (tmp_path / "my.rules").write_text(RULES)
    call_command("interpret", "a.mrg", "b.mrg", "--rules", "my.rules", "-o", "gold.mlf")
    return tmp_path


def test_learned_rules_give_the_gold_again(folder, capsys):
    call_command("learn", "a.mrg", "b.mrg", "--gold", "gold.mlf", "--learner", "basic", "-o", "new.rules")
    assert "Sentences with gold: 4 of 4." in capsys.readouterr().err
    call_command("interpret", "a.mrg", "b.mrg", "--rules", "new.rules")
    assert capsys.readouterr().out == (folder / "gold.mlf").read_text()


def test_gold_that_joins_no_tree_is_reported(capsys):
    call_command("learn", "a.mrg", "--gold", "gold.mlf")
    assert "gold.mlf:11: sentence 1-2 is left out" in capsys.readouterr().err


def test_nothing_is_learned_from_no_gold(folder):
    (folder / "c.mrg").write_text("(S (NN birds) (VB sing))\n")
    with pytest.raises(CommandError, match="no MLF for any sentence"):
        call_command("learn", "c.mrg", "--gold", "gold.mlf")


def test_learning_starts_from_a_file_or_a_starter_set(capsys):
    call_command("learn", "a.mrg", "--gold", "gold.mlf", "--start", "my.rules")
    # Two sentences are too few to revise anything.
    assert capsys.readouterr().out.endswith("v = [cat: 'VB']\n==> evt(v,[n]).\n")
    with pytest.raises(CommandError, match="neither a file nor a starter set"):
        call_command("learn", "a.mrg", "--gold", "gold.mlf", "--start", "pen")


def test_crossvalidate_says_that_gold_is_rule_made_and_shows_both_learners(capsys):
    call_command("crossvalidate", "a.mrg", "b.mrg", "--gold", "gold.mlf", "--made-by", "my.rules")
    title, facts, *_ = capsys.readouterr().out.split("\n\n")
    assert title.endswith("The gold is rule-made: it is the output of my.rules.")
    assert sorted(facts.splitlines()[1].split()) == ["basic", "refined"]


def test_crossvalidate_prints_the_papers_tables(capsys):
    call_command("crossvalidate", "a.mrg", "b.mrg", "--gold", "gold.mlf", "--learner", "basic")
    title, facts, verbs, rules, _ = (" ".join(part.split()) for part in capsys.readouterr().out.split("\n\n"))
    assert title == "4-fold cross-validation on 4 sentences"
    assert facts.endswith("(Figure 7) basic precision 1.000 recall 0.875 F1 0.933")
    assert verbs.endswith("(Figure 8) basic precision 1.000 recall 0.750 F1 0.857")
    assert rules.endswith("basic, all facts 3 4,3,1 1 basic, verbs 2 3,1 1")
