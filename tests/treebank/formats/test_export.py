import pytest

from tests.treebank.formats.files import only_problem, read, read_clean, write
from treebank.sentence import Token
from treebank.tree import SecondaryEdge

GOOD = "#BOS 7 0 0 0 %% note\nWir PPER Nom.Pl SB 500 OA 500 %% why\n#500 S -- -- 0\n#EOS 7\n"


def test_format_3_is_read():
    [sentence] = read_clean(GOOD)
    assert (sentence.id, sentence.tokens) == ("7", (Token("Wir", tag="PPER", morph="Nom.Pl"),))
    assert sentence.tree.secondary == (SecondaryEdge(2, 1, "OA"),)


def test_tables_and_comments_come_back_in_format_4():
    text, losses = write(read_clean("#FORMAT 3\n#BOT EDITOR\n0 me\n#EOT EDITOR\n" + GOOD), "export")
    assert text.startswith("#FORMAT 4\n#BOT EDITOR\n0 me\n#EOT EDITOR\n#BOS 7 0 0 0 %% note\nWir\t--\tPPER")
    assert "%% why" in text
    assert (read_clean(text), losses) == (read_clean(GOOD), [])


def test_a_word_between_tabs_may_have_a_space():
    assert read_clean("#BOS 1\nNew York\tNE\t--\t--\t0\n#EOS 1")[0].forms == ("New York",)


@pytest.mark.parametrize(
    ("old", "new", "message", "sentences"),
    [
        ("SB 500", "SB 509", "2: the node 509 does not exist", 0),
        ("-- -- 0", "-- -- 500", "3: there is a cycle", 0),
        ("#EOS 7\n", "", "1: #EOS is missing", 0),
        ("#EOS 7\n", "#EOS 7\nJa ITJ -- -- 0\n#EOS 8\n", "6: #EOS has no #BOS", 1),
        ("OA 500", "OA 509", "2: the node 509 of a secondary edge", 1),
        ("500 OA 500 %% why\n", "501\n#500 NP -- -- 0\n#501 VP -- -- 0\n%% ", "3: the phrase 500 has no", 1),
    ],
)
def test_faults_are_reported_at_their_line(old, new, message, sentences):
    assert only_problem(GOOD.replace(old, new)).startswith(message)
    assert len(read(GOOD.replace(old, new))[0]) == sentences
