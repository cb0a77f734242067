import nltk
import pytest

from tests.treebank.formats.files import only_problem, opened, read, read_clean, write
from treebank.errors import InputError

GOOD = "(S (NP-SBJ (PRP We)) (VP (VBD left)))\n"


def test_function_tags_become_edges_and_traces_stay_in_the_source():
    text = "( (S (NP-SBJ-1 (-NONE- *)) (VP (VB Go) (PP-LOC-PRD=2 (NN a-LRB-b-RRB-)))) )\n"
    [sentence] = read_clean(text)
    assert sentence.forms == ("Go", "a(b)")
    assert sentence.tree.phrases == ("PP", "VP", "S")
    assert sentence.tree.edges[3] == "LOC-PRD"
    assert write([sentence], "brackets") == (text, [])
    assert "traces" in write([sentence], "export")[1][0]


@pytest.mark.parametrize(
    "text",
    [
        GOOD.strip() * 2,
        f"  {GOOD}  {GOOD}",
        GOOD.replace(" (", "\n(") * 2,
        f"*x* a header (of the treebank) *x*\n(ROOT {GOOD})\n\n( {GOOD} )",
    ],
)
def test_the_arrangement_of_trees_does_not_matter(text):
    assert read_clean(text) == read_clean(GOOD * 2)


def test_unescaped_brackets_are_words():
    [sentence, _] = read_clean("(S (NN () ($( -) (NNS cat(s)) (NP (NN ))))\n" + GOOD)
    assert sentence.forms == ("(", "-", "cat(s)", ")")
    assert sentence.token(2).tag == "$("


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("(S (NN a)", "never closed"),
        ("(S (SYM :)) (NN a))", "too many"),
        ("(S (-NONE- *))", "no tokens"),
        ("(S " * 5000 + "(NN a)" + ")" * 5000, "nested more than"),
    ],
    ids=["open", "closed", "empty", "deep"],
)
def test_a_bad_tree_costs_only_itself(bad, message):
    text = f"{GOOD}{bad}\n{GOOD}"
    assert only_problem(text).startswith("2: ")
    assert message in only_problem(text)
    assert [sentence.id for sentence in read(text)[0]] == ["1", "3"]


def test_both_dialects_of_discbracket_agree():
    words_inside = read_clean("(S (VP (V 0=Gelesen) (A 2=nie)) (F 1=hat))")
    assert words_inside == read_clean("(VROOT(S(VP(V 1)(A 3))(F 2)))\tGelesen hat nie")
    assert words_inside[0].tree.parents == (-1, 4, 5, 4, 5, 0)
    assert "no leaf has the number 1" in only_problem("(S (A 0=a) (B 2=b))")


def test_crossing_branches_are_cut_and_reported_and_nltk_reads_the_result():
    text, [loss] = write(read_clean("(S (VP (V 0=Gelesen) (A 2=nie)) (F 1=hat))"), "brackets")
    assert text == "(ROOT (S (VP (V Gelesen)) (F hat) (VP (A nie))))\n"
    assert "crossing branches" in loss
    assert nltk.Tree.fromstring(text).leaves() == ["Gelesen", "hat", "nie"]


def test_a_loose_comma_cuts_no_phrase():
    text, _ = write(read_clean("(ROOT (S (A 0=a) (B 2=b)) (, 1=,))"), "brackets")
    assert text == "(ROOT (S (A a) (, ,) (B b)))\n"


def test_roles_are_refused_with_the_remedy():
    with pytest.raises(InputError, match="convert the file"):
        opened(GOOD).rewrite(lambda sentence: ())
