import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlf.facts import Identifier
from mlf.inventory import DEFAULT_INVENTORY
from mlf.notation import parse_fact, parse_identifier, render_fact
from tests.mlf import generated_mlfs
from treebank.errors import InputError

FORMS = ("Eva", "mag", "3,5", "'s", ",", "Äpfel")


def parse(text):
    return parse_fact(text, FORMS, DEFAULT_INVENTORY)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("object(Eva,r-1,i-1)", "object('Eva',r-1,i-1)"),
        ('object("Eva",r-1.2,i-1.2)', "object('Eva',r-1.2,i-1.2)"),
        (" evt( 'mag' , e-2 , [ _ , i-6 , _ ] ) . % passive", "evt(mag,e-2,[_,i-6])"),
        ("evt(mag,e-2.1,[_]).", "evt(mag,e-2.1,[])"),
        ("prep(mag,r-2,[i-1])", "prep(mag,r-2,[i-1,_])"),
        ("quant(3,5,r-3,i-6)", "quant('3,5',r-3,i-6)"),
        ("prop('s,r-4,_)", r"prop('\'s',r-4,_)"),
        ("prop('''s',r-4,_)", r"prop('\'s',r-4,_)"),
        ("group(,,i-5)", "group(',',i-5)"),
        ("object('A\u0308pfel',r-6,i-6)", "object('Äpfel',r-6,i-6)"),
        ("not(e-2)", "not(e-2)"),
    ],
)
def test_many_spellings_are_read_and_one_is_written(typed, written):
    assert render_fact(parse(typed), FORMS, DEFAULT_INVENTORY) == written


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("", 1, "expected a fact"),
        ("thing(i-1)", 1, "'thing' is not a fact type"),
        ("evt(e-2,[])", 5, "expected a word"),
        ("evt(mag,e-2)", 12, "expected ','"),
        ("evt(mag,e-2,[i-1 i-6])", 18, "expected ',' or ']'"),
        ("evt(mag,e-2,[i-1]", 18, "expected ')'"),
        ("evt(mag,e-2,[i-7])", 9, "there is no token 7"),
        ("evt(mögen,e-2,[])", 5, "the word is mögen, but token 2 is mag"),
        ("object(Eva,r-2,i-1)", 12, "the reifier of i-1 is r-1"),
        ("object(Eva,i-1)", 12, "expected the reifier r-1"),
        ("prep(mag,r-2,[i-1,i-3,i-6])", 10, "prep takes 2 (modified, object), not 3"),
        ("poss(i-1)", 6, "poss takes 2 (owner, owned), not 1"),
        ("poss(_,i-1)", 6, "cannot be left unsaid"),
        ("not(e-0)", 5, "numbered from 1"),
        ("not(e-2). not(e-1).", 11, "the end of the line"),
    ],
)
def test_errors_point_at_the_cause(text, column, cause):
    with pytest.raises(InputError) as caught:
        parse(text)
    assert cause in caught.value.cause
    assert (caught.value.column, caught.value.text) == (column, text)


@pytest.mark.parametrize("text", ["", "i", "i-", "3", "i-3x", "i-" + "9" * 5000])
def test_bad_identifiers_are_refused(text):
    with pytest.raises(InputError):
        parse_identifier(text)


def test_a_copy_is_read():
    assert parse_identifier(" e-4.1 ") == Identifier("e", 4, 1)


@given(generated_mlfs.sentences, st.data())
def test_what_is_rendered_parses_to_the_same_fact(forms, data):
    fact = data.draw(generated_mlfs.facts(len(forms)))
    assert parse_fact(render_fact(fact, forms, DEFAULT_INVENTORY), forms, DEFAULT_INVENTORY) == fact


@given(st.integers(0, 22), st.integers(0, 3), st.text("()[],._-'%\\ie019", max_size=3))
def test_a_damaged_fact_is_read_or_refused_with_a_column(start, length, noise):
    text = "evt('mag',e-2,[i-1,i-6])"
    try:
        outcome = parse(text[:start] + noise + text[start + length :]).type
    except InputError as error:
        outcome = error.column > 0
    assert outcome in ("evt", True)
