import csv
import io
import json
from dataclasses import replace

from hypothesis import given

from tests.mlf.generated_mlfs import words
from treebank.frames import Argument, Frame
from treebank.role_records import write
from treebank.sentence import unparsed


def sentence(frames, word="Dogs"):
    return replace(unparsed("s", [word, "bark"]), frames=frames)


@given(words, words)
def test_json_lines_give_words_and_roles_back(word, role):
    text = "".join(write([sentence((Frame(2, "bark.01", (Argument(1, role),)),), word)], "jsonl"))
    [record] = map(json.loads, text.splitlines())
    arguments = [{"role": role, "token": 1, "word": word}]
    assert record["frames"] == [{"predicate": 2, "word": "bark", "sense": "bark.01", "arguments": arguments}]


def test_csv_has_a_row_for_all_that_is_annotated_and_no_formula():
    frames = (Frame(1), Frame(2, "@x", (Argument(1, "+A"),)))
    text = "".join(write([sentence(frames, "=1"), sentence(None), sentence(())], "csv"))
    assert list(csv.reader(io.StringIO(text)))[1:] == [
        ["s", "1", "'=1", "", "", "", "", "'=1 bark"],
        ["s", "2", "bark", "'@x", "'+A", "1", "'=1", "'=1 bark"],
        ["s-2", "", "", "", "", "", "", "Dogs bark"],
    ]
