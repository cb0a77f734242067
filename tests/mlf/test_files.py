import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlf.files import Mlf, is_mlf, read, write
from mlf.inventory import DEFAULT_INVENTORY
from tests.mlf import generated_mlfs
from treebank.errors import InputError

TEXT = """\
% covers = object poss

% id = a
% tokens = her cat
object(cat,r-2,i-2).
poss(i-1,i-2).

% id = b
% tokens = Oh

% id = c
% tokens = Rome
object('Rome',r-1,i-1).

"""


def rewritten(text):
    file = read(text, "gold.mlf")
    assert file.problems == []
    return "".join(write(file.mlfs, file.inventory))


@pytest.mark.parametrize("name", ["erg/train.mlf", "erg/dev.mlf", "cases/clause.mlf"])
def test_real_files_come_back_the_same(corpora, name):
    text = (corpora / name).read_text(encoding="utf-8")
    assert rewritten(text) == text


@pytest.mark.parametrize(
    "untidy",
    [
        TEXT.rstrip(),
        TEXT.replace("\n\n", "\n"),
        TEXT.replace("\n", "\n\n"),
        TEXT.replace("\n", " \n  "),
        TEXT.replace(" ", "\t"),
        TEXT.replace(").", ")"),
        TEXT.replace("poss(i-1,i-2).", "% checked twice\nposs(i-1,i-2).\nposs(i-1,i-2)."),
        TEXT.replace("% id = c\n% tokens = Rome", "% tokens = Rome\n% id = c"),
    ],
)
def test_untidy_files_read_like_the_clean_one(untidy):
    assert rewritten(untidy) == TEXT


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("object(cat", "object(dog", 5, "the word is dog, but token 2 is cat"),
        ("poss(i-1,i-2)", "poss(i-1,i-3)", 6, "there is no token 3"),
        ("poss(i-1,i-2)", "owns(i-1,i-2)", 6, "'owns' is not a fact type"),
        ("% tokens = her cat", "", 3, "no '% tokens =' line"),
    ],
)
def test_a_bad_sentence_is_reported_and_the_others_keep_their_positions(old, new, line, cause):
    file = read(TEXT.replace(old, new), "gold.mlf")
    [problem] = file.problems
    assert (problem.file, problem.line) == ("gold.mlf", line)
    assert cause in problem.message
    assert [(mlf.id, mlf.position) for mlf in file.mlfs] == [("b", 2), ("c", 3)]


def test_sentences_without_an_id_take_their_position():
    assert [mlf.id for mlf in read("% tokens = Oh\n\n% tokens = Ah\n", "").mlfs] == ["1", "2"]


def test_declared_types_are_read_and_written():
    text = "type time(host: r, event) 'when'.\n\n% id = 1\n% tokens = go now\ntime(now,r-2,e-1).\n\n"
    assert rewritten(text) == text
    assert "time" not in DEFAULT_INVENTORY


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1\tEva\tEva\n", "gold.mlf: this is not an MLF file"),
        (TEXT.replace("object poss", "objekt"), "gold.mlf:1: 'objekt' is not a fact type"),
        ("type t(a).\ntype t(a, b).\n", "gold.mlf:2: the type t is declared twice"),
    ],
)
def test_faults_of_the_whole_file_end_the_reading(text, message):
    with pytest.raises(InputError, match=message):
        read(text, "gold.mlf")


def test_only_colliding_ids_are_renamed():
    mlfs = [Mlf(id, ("Oh",), ()) for id in ("1", "2", "1", "1-2", "1")]
    text = "".join(write(mlfs, DEFAULT_INVENTORY))
    assert [mlf.id for mlf in read(text, "").mlfs] == ["1", "2", "1-2", "1-2-2", "1-3"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_recognised_by_content(encoding):
    assert is_mlf("% tokens = Öl\n".encode(encoding))
    assert not is_mlf("%% tokens = 1\n#BOS 1\n# % tokens = Öl\n".encode(encoding))


@given(st.data())
def test_what_is_written_reads_back_the_same(data):
    mlfs = []
    for number, forms in enumerate(data.draw(st.lists(generated_mlfs.sentences, max_size=3))):
        facts = data.draw(st.lists(generated_mlfs.facts(len(forms)), max_size=3, unique=True))
        covers = data.draw(st.none() | st.frozensets(st.sampled_from(list(DEFAULT_INVENTORY))))
        mlfs.append(Mlf(f"{number}{forms[0]}.", forms, tuple(facts), covers))
    file = read("".join(write(mlfs, DEFAULT_INVENTORY)), "")
    assert (file.mlfs, file.problems) == (mlfs, [])
