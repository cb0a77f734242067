import gzip
import json

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def trees(tmp_path):
    path = tmp_path / "trees.gz"
    path.write_bytes(gzip.compress(b"(S (NN a) (NN b))\n(S (NN c)\n"))
    return path


def test_describe_sums_over_the_files(trees, capsys):
    call_command("describe", trees, trees, "--json")
    description = json.loads(capsys.readouterr().out)
    assert [problem["line"] for problem in description.pop("problems")] == [2, 2]
    assert description == {"format": "brackets", "sentences": 2, "tokens": 4, "predicates": 0, "arguments": 0}


def test_convert_writes_the_good_sentences_and_tells_of_the_bad(trees, tmp_path, capsys):
    call_command("convert", trees, "--to", "discbracket", "-o", tmp_path / "out")
    assert (tmp_path / "out").read_text() == "(ROOT (S (NN 0=a) (NN 1=b)))\n"
    assert "trees:2: " in capsys.readouterr().err


def test_a_failed_conversion_leaves_the_output_as_it_was(trees, tmp_path):
    output = tmp_path / "out"
    output.write_text("before")
    with pytest.raises(CommandError, match="missing: No such file"):
        call_command("convert", trees, tmp_path / "missing", "--to", "export", "-o", output)
    assert output.read_text() == "before"
    assert set(tmp_path.iterdir()) == {trees, output}


def test_a_missing_output_folder_is_named(trees, tmp_path):
    with pytest.raises(CommandError, match="nowhere does not exist"):
        call_command("convert", trees, "--to", "export", "-o", tmp_path / "nowhere/out")
