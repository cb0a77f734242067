from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlf.facts import Fact, Identifier
from mlf.inventory import DEFAULT_INVENTORY, FactType
from mlf.patterns import Goal, Pattern, TooManyWaysError, Words, match, parse_pattern, render_pattern
from mlf.patterns.goals import MAX_GOALS
from mlf.patterns.replacements import parse_replacement, rewrite
from tests.mlf.asking.sentences import annotated
from treebank.errors import InputError

FACTS, WORDS = annotated(
    "Ann gave/give back tapes/tape to/to Ann , sold/sell",
    "object(Ann,r-1,i-1) evt(gave,e-2,[i-1,i-4,i-6]) part(back,r-3,e-2) object(tapes,r-4,i-4) "
    "object(Ann,r-6,i-6) evt(sold,e-8,[_,i-4])",
)


def parse(text):
    return parse_pattern(text, DEFAULT_INVENTORY)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("evt(_,E,[X,Y])", ["e-2 i-1 i-4"]),
        ("evt(_,E,[_,Y])", ["e-2 i-4", "e-8 i-4"]),
        ("evt(_,E,_)", ["e-2", "e-8"]),
        ("evt(buy|sell,E,[]).", ["e-8"]),
        ("evt(_,E,[X,X])", []),
        ("evt(give,E,_)", []),
        ("evt('give back',E,_)", ["e-2"]),
        ("evt(give,E,_) & part(back,_,E)", ["e-2"]),
        ("object(TAPE,R,X)", ["r-4 i-4"]),
        ("object('tapes',r-4,i-4), evt(sell,E,[_,i-4])", ["e-8"]),
        ("object(W,_,i-1), object(W,_,Y)", ["i-1 i-6"]),
        ("object(tape,_,X), object(tape,_,Y)", []),
    ],
)
def test_matches_give_their_bindings(text, expected):
    pattern = parse(text)
    found = match(pattern, FACTS, WORDS)
    assert [" ".join(str(each.bindings[name]) for name in pattern.variables) for each in found] == expected


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("", 1, "expected a name, but found the end"),
        ("evt(play,E,[X,Y)", 16, "expected ',' or ']'"),
        ("evt(play,E,[X]", 15, "found the end"),
        ("evt('play,E,[X])", 5, "quote is not closed"),
        ("not(E), event(a,E,[])", 9, "'event' is not a fact type"),
        ("object(tape,X)", 14, r"object is written object\(word,_,H\)"),
        ("evt(play,E,X)", 12, "evt is written"),
        ("prep(in,_,[X,Y,Z])", 16, "prep is written"),
        ("not([E])", 5, "not is written"),
        ("not(A|B)", 7, "only a word"),
        ("object(X,_,X)", 12, "both a word and an identifier"),
        ("object('',_,X)", 8, "not empty"),
        ("not(\0)", 5, "null"),
        ("not(E)," * MAX_GOALS + "not(E)", 7 * MAX_GOALS + 1, "may have 12 facts"),
        ("x" * 2001, 0, "2,000 characters"),
    ],
)
def test_an_error_points_at_its_column(text, column, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse(text)
    assert caught.value.column == column


def test_an_error_in_a_later_line_names_it():
    with pytest.raises(InputError, match="2:5: expected a variable"):
        parse("not(E),  % negated\nnot(e)")


def test_a_declared_type_can_be_asked_for():
    pattern = parse_pattern("time(now,_,E)", {"time": FactType("time", "r", ("event",))})
    assert pattern.goals == (Goal("time", (None, "E"), ("now",)),)


@given(
    st.lists(st.sampled_from([*"(),[]|?'\"_.& \nX", "evt(", "not(", "i-1", "a"]), max_size=12).map("".join)
)
def test_any_text_is_a_pattern_or_an_input_error(text):
    try:
        parse(text)
        column = 1
    except InputError as error:
        column = error.column
    assert 0 < column <= len(text) + 1


@given(st.text(min_size=1, max_size=6).filter(lambda word: word.strip() and word.isprintable()))
def test_any_word_survives_rendering(word):
    pattern = Pattern((Goal("object", ("X",), (word,)),), ("X",))
    assert parse(render_pattern(pattern, DEFAULT_INVENTORY)) == pattern


@given(
    st.lists(st.tuples(*[st.sampled_from("XYZ")] * 2), min_size=1, max_size=3),
    st.sets(st.tuples(*[st.integers(1, 3)] * 2)),
)
def test_matching_agrees_with_trying_everything(goals, pairs):
    facts = [Fact("poss", tuple(Identifier("i", token) for token in pair)) for pair in sorted(pairs)]

    def agrees(chosen):
        bound = {
            each
            for goal, fact in zip(goals, chosen, strict=True)
            for each in zip(goal, fact.tokens, strict=True)
        }
        return len(bound) == len(dict(bound))

    found = match(Pattern(tuple(Goal("poss", each) for each in goals)), facts, Words("abc", [], facts))
    assert sorted(each.facts for each in found) == sorted(filter(agrees, permutations(facts, len(goals))))


def test_a_pattern_with_too_many_ways_is_refused():
    facts = [Fact("object", (Identifier("i", token),)) for token in range(1, 30)]
    with pytest.raises(TooManyWaysError):
        match(parse("object(_,_,_) " * 6), facts, Words("a" * 30, [], facts))


def changes(pattern, replacement):
    pattern = parse(pattern)
    after = rewrite(
        FACTS, match(pattern, FACTS, WORDS), parse_replacement(replacement, pattern, DEFAULT_INVENTORY)
    )
    added = [" ".join([fact.type, *map(str, fact.identifiers)]) for fact in after if fact not in FACTS]
    return len(set(FACTS) - set(after)), added


@pytest.mark.parametrize(
    ("pattern", "replacement", "expected"),
    [
        ("evt(_,E,[X,Y])", "evt(_,E,[Y,X])", (1, ["evt e-2 i-4 i-1 i-6"])),
        ("evt(_,E,[X,Y,Z])", "evt(_,E,[X,Y])", (1, ["evt e-2 i-1 i-4"])),
        ("evt(sell,E,[_,Y])", "evt(_,E,[Y])", (1, ["evt e-8 i-4"])),
        ("evt(sell,E,[_,Y])", "evt(_,E,[_,Y]), not(E)", (0, ["not e-8"])),
        ("evt(sell,E,[_,Y])", "prop(_,E,Y), holds(E)", (1, ["prop r-8 i-4", "holds r-8"])),
        ("object(Ann,_,X)", " ", (2, [])),
    ],
)
def test_a_replacement_takes_the_place_of_the_matched_facts(pattern, replacement, expected):
    assert changes(pattern, replacement) == expected


@pytest.mark.parametrize(
    ("replacement", "cause"),
    [
        ("not(F)", "5: F is not a variable"),
        ("not(_)", "must be a variable"),
        ("same(E,i-1)", "by its number"),
    ],
)
def test_a_replacement_says_only_what_the_pattern_binds(replacement, cause):
    with pytest.raises(InputError, match=cause):
        changes("holds(E)", replacement)
