import gzip
import json

import pytest
from django.core.management import CommandError, call_command

FIRST_MLF = "% id = a\n% tokens = her cat\nobject(cat,r-2,i-2).\nposs(i-1,i-2).\n\n"
MLFS = FIRST_MLF + "% id = b\n% tokens = dogs\nobject(dogs,r-1,i-1).\n"
FIRST_FRAME = (
    "1\tcats\tcat\tcat\tNNS\tNNS\t_\t_\t2\t2\tSBJ\tSBJ\t_\t_\tA0\n"
    "2\teat\teat\teat\tVBP\tVBP\t_\t_\t0\t0\tROOT\tROOT\tY\teat.01\t_\n"
    "3\tfish\tfish\tfish\tNN\tNN\t_\t_\t2\t2\tOBJ\tOBJ\t_\t_\tA1\n\n"
)
FRAMES = FIRST_FRAME + FIRST_FRAME.replace("cats", "dogs")


@pytest.fixture
def score(tmp_path, capsys):
    def run(gold, system, *options):
        for name, content in ("gold", gold), ("system", system):
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        call_command("score", tmp_path / "gold", tmp_path / "system", *options)
        return capsys.readouterr()

    return run


def test_a_lacking_sentence_counts_as_missed(score):
    assert score(MLFS, FIRST_MLF.replace("i-1,i-2", "i-2,i-1")).out == (
        "type     precision  recall     F1  right  found  gold\n"
        "overall      0.500   0.333  0.400      1      2     3\n"
        "object       1.000   0.500  0.667      1      1     2\n"
        "poss         0.000   0.000  0.000      0      1     1\n"
        "\n"
        "Gold sentences: 2\n"
        "Gold sentences that the system lacks: 1\n"
    )


def test_other_tokens_are_reported(score):
    result = score(MLFS, MLFS.replace("her", "his"), "--json")
    assert "token 1 is 'his' here and 'her'" in result.err
    assert json.loads(result.out)["missing_sentences"] == 1


def test_sentences_without_gold_are_not_scored(score):
    result = score(FIRST_MLF, MLFS, "--json")
    assert json.loads(result.out)["overall"]["f1"] == 1
    assert result.err == "System sentences without gold, not scored: 1.\n"


def test_packed_and_utf_16_files(score):
    result = score(gzip.compress(MLFS.encode()), MLFS.replace("\n", "\r\n").encode("utf-16"))
    assert result.out == score(MLFS, MLFS).out


def test_roles(score):
    result = json.loads(score(FRAMES, FIRST_FRAME.replace("A1", "A2"), "--json").out)
    assert (result["accuracy"], result["overall"]["precision"], result["missing_sentences"]) == (0.25, 0.5, 1)
    assert result["by_role"]["A0"]["recall"] == 0.5
    assert (result["semantic"]["right"], result["semantic"]["found"]) == (2, 3)
    assert "Semantic: precision 1.000, recall 1.000, F1 1.000" in score(FRAMES, FRAMES).out


@pytest.mark.parametrize(
    ("gold", "system", "message"),
    [
        (MLFS, FRAMES, "system: this is not an MLF file"),
        (FRAMES, MLFS, "holds MLFs, but the gold"),
        ("(S (N cats))", FRAMES, "neither MLFs nor roles"),
        ("% covers = evt\n", MLFS, "no MLFs to score against"),
    ],
)
def test_files_that_cannot_be_compared(score, gold, system, message):
    with pytest.raises(CommandError, match=message):
        score(gold, system)
