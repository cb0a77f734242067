import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlf.files import Mlf, read, write
from mlf.inventory import DEFAULT_INVENTORY
from mlf.joining import join


def corpus(text, file="trees"):
    """`a:Yes b:No,thanks` is two sentences with the ids a and b."""
    entries = [entry.split(":") for entry in text.split()]
    return [
        Mlf(id, tuple(words.split(",")), (), file=file, position=position, line=position)
        for position, (id, words) in enumerate(entries, 1)
    ]


@pytest.mark.parametrize(
    ("trees", "gold", "positions"),
    [
        ("a:Yes b:Yes", "b:Yes", [(2, 1)]),
        ("1:Yes 1:No", "1:No 1:Yes", [(1, 2), (2, 1)]),
        ("5:Yes 1:No 1:Yes", "1-2:Yes", [(3, 1)]),
        ("5:Yes 1:No 1-2:Yes", "1:Yes", [(3, 1)]),
        ("1:No 2:Yes 3:Yes", "a:No b:Yes", [(1, 1), (2, 2)]),
        ("1:No 2:Yes", "b:Yes", [(2, 1)]),
        ("1:O\u0308l", "1:Öl", [(1, 1)]),
    ],
)
def test_who_joins_whom(trees, gold, positions):
    pairs, problems = join(corpus(trees), corpus(gold))
    assert [(sentence.position, mlf.position) for sentence, mlf in pairs] == positions
    assert problems == []


@pytest.mark.parametrize(
    ("trees", "gold", "line", "cause"),
    [
        ("a:No,thanks", "a:No,way", 1, "token 2 is 'way' here and 'thanks' in trees"),
        ("a:No", "a:No,way", 1, "2 tokens here and 1 in trees"),
        ("a:No", "b:Yes", 1, "no sentence has this id or these tokens"),
        ("a:No", "a:No a:No", 2, "has an MLF already"),
        ("1:No 2:Yes 3:Yes", "b:Yes", 1, "neither id nor position"),
    ],
)
def test_what_does_not_join_is_reported(trees, gold, line, cause):
    _, [problem] = join(corpus(trees), corpus(gold, "gold.mlf"))
    assert (problem.file, problem.line) == ("gold.mlf", line)
    assert cause in problem.message


@given(st.lists(st.sampled_from(["1:Yes", "1:No", "2:Yes", "1-2:Yes", "1-2:No"])))
def test_our_own_export_joins_whole(entries):
    sentences = corpus(" ".join(entries))
    pairs, problems = join(sentences, read("".join(write(sentences, DEFAULT_INVENTORY)), "").mlfs)
    assert problems == []
    assert [mlf.position for _, mlf in pairs] == [sentence.position for sentence in sentences]
