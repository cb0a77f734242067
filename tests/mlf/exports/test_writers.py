import csv
import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.sem.logic import Expression, read_logic

from mlf import exports, files
from mlf.exports.logic import MOST_VARIABLES
from mlf.facts import Fact, Identifier
from mlf.files import Mlf
from mlf.inventory import DEFAULT_INVENTORY
from mlf.notation import parse_fact
from tests.mlf import generated_mlfs

HOSTILE = (
    *("=1+1", "-2", "+x", "@SUM(A1)", " =1", "\t=1", "a;=1", 'a;"=1', "\n=1", "＝1", "'", "'=1", "\0"),
    *("not", "all", "exists", "x", "e1", "P", "&", "->", ".", "#", "_", "_41_", "\x85", "\u2028", "\ufeff"),
    *("dynamic", "mod", "table", "end_of_file", ":-", "[]", "{}", "|", "/*", "0'", "\\", "Füße", "𝔘", "猫"),
)
words = st.sampled_from(HOSTILE) | generated_mlfs.words
ODD_TYPES = """
type all(host: r, what).
type P(first, second).
type write(what).
type größe(host: e, [...]).
% id = s1
% tokens = a b
all(a,r-1,i-2).
P(i-1,_).
write(i-1).
größe(b,e-2,[i-1]).
"""
PASSIVE = """
% id = s1
% tokens = Uhren nicht repariert
object('Uhren',r-1,i-1).
evt(repariert,e-3,[_,i-1]).
evt(repariert,e-3.1,[]).
not(e-3).

% id = s1
% tokens = Ja
"""


@st.composite
def mlfs(draw):
    forms = tuple(draw(st.lists(words, min_size=1, max_size=5)))
    facts = draw(st.lists(generated_mlfs.facts(len(forms)), max_size=4, unique=True))
    return Mlf(draw(words), forms, tuple(facts))


def naming_each(forms):
    facts = (Fact("object", (Identifier("i", token),)) for token in range(1, len(forms) + 1))
    return Mlf("s", tuple(forms), tuple(facts))


def written(mlf, to):
    return "".join(exports.write([mlf], DEFAULT_INVENTORY, to))


def converted(text, to):
    file = files.read(text, "gold.mlf")
    assert not file.problems
    return "".join(exports.write(file.mlfs, file.inventory, to))


@given(mlfs())
def test_json_lines_give_the_mlf_back(mlf):
    [record] = map(json.loads, written(mlf, "jsonl").splitlines())
    assert (record["id"], tuple(record["tokens"])) == (mlf.id, mlf.forms)
    for fact, each in zip(mlf.facts, record["facts"], strict=True):
        assert (each["type"], tuple(token or 0 for token in each["tokens"])) == fact.key
        assert parse_fact(each["text"], mlf.forms, DEFAULT_INVENTORY) == fact


def test_json_lines_mark_what_is_unsaid_and_keep_sentences_apart():
    first, second = map(json.loads, converted("% covers = evt\n" + PASSIVE, "jsonl").splitlines())
    assert first["facts"][1]["identifiers"] == ["e-3", None, "i-1"]
    assert second == {"id": "s1-2", "tokens": ["Ja"], "facts": [], "covers": ["evt"]}


@given(mlfs() | st.just(naming_each(HOSTILE)))
def test_csv_gives_the_words_back_and_holds_no_formula(mlf):
    text = written(mlf, "csv").removeprefix("\ufeff")
    for delimiter in ",;\t":
        cells = [
            cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter) for cell in row
        ]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]
    rows = [
        {name: re.sub(r"(\A|[;\t\r\n])'", r"\1", cell) for name, cell in row.items()}
        for row in csv.DictReader(io.StringIO(text, newline=""))
    ]
    assert {(row["sentence"], row["text"]) for row in rows} == {(mlf.id, " ".join(mlf.forms))}
    assert [row["word"] for row in rows if row["type"]] == [mlf.forms[f.tokens[0] - 1] for f in mlf.facts]


@given(mlfs() | st.just(naming_each(HOSTILE)))
def test_nltk_reads_a_closed_formula_with_a_constant_for_each_word(mlf):
    [formula] = read_logic(written(mlf, "fol"))
    assert not formula.free()
    hosts = {mlf.forms[fact.tokens[0] - 1] for fact in mlf.facts if DEFAULT_INVENTORY[fact.type].host}
    spelled = {
        re.sub("_([0-9a-f]+)_", lambda match: chr(int(match[1], 16)), constant.name.removeprefix("w_"))
        for constant in formula.constants()
    }
    assert spelled == hosts


def test_a_negated_event_does_not_hold():
    body = "object(w_Uhren,r1,x1) & evt(w_repariert,e3) & evt_2(e3,x1) & evt(w_repariert,e013) & -holds(e3)"
    expected = [f"exists r1 x1 e3 e013.({body})", "all x.(x = x)"]
    assert read_logic(converted(PASSIVE, "fol")) == list(map(Expression.fromstring, expected))


def test_a_type_is_a_predicate_whatever_its_name():
    [formula] = read_logic(converted(ODD_TYPES, "fol"))
    assert {each.name for each in formula.predicates()} == {"type_all", "type_P", "write", "größe", "größe_1"}
    assert not formula.free()


def test_a_very_long_sentence_stays_within_the_nesting_that_nltk_allows():
    [formula] = read_logic(written(naming_each(["a"] * 700), "fol"))
    assert not formula.free()
    assert len(formula.constants()) == 1 + 2 * 700 - MOST_VARIABLES


@settings(max_examples=8)
@given(st.lists(mlfs(), max_size=10))
def test_prolog_reads_every_word_and_fact(ask_prolog, some):
    some = [naming_each(HOSTILE), *some]
    program = "".join(exports.write(some, DEFAULT_INVENTORY, "prolog"))
    goal = """forall(sentence(S, Words), (
        findall(Codes, (member(Word, Words), atom_codes(Word, Codes)), Spelled),
        findall(F, (fact(S, F), ground(F)), Facts), length(Facts, Count), write([Spelled, Count]), nl))"""
    expected = [[[list(map(ord, form)) for form in mlf.forms], len(mlf.facts)] for mlf in some]
    assert list(map(json.loads, ask_prolog(program, goal))) == expected


def test_prolog_facts_keep_the_notation_and_their_sentence(ask_prolog):
    assert ask_prolog(converted(PASSIVE, "prolog"), "forall(fact(S, F), (writeq(S:F), nl)), not(fail)") == [
        "s1:object('Uhren',r-1,i-1)",
        "s1:evt(repariert,e-3,[unsaid,i-1])",
        "s1:evt(repariert,e-3/1,[])",
        "s1:not(e-3)",
    ]


@pytest.mark.parametrize(("text", "count"), [(ODD_TYPES, "4"), ("", "0")])
def test_prolog_takes_any_type_and_no_facts_at_all(ask_prolog, text, count):
    goal = "findall(F, fact(_, F), Facts), length(Facts, Count), write(Count)"
    assert ask_prolog(converted(text, "prolog"), goal) == [count]
