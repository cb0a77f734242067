from hypothesis import given
from hypothesis import strategies as st

from learner.editing.folding import Source
from mlf.rules import parse

STATEMENTS = [
    "a = [word: '. %'] ==> object(a).",
    "rule r (weight: 0.5): a = [] % no. ==>\n ==> not(a) -1.5 if a = [cat: X].",
    "type cause(host: r, event) 'why. really'.\n",
]
GAPS = ["", " ", "\n", "\r\n", " % a = [] ==> not(a).\n\n"]
texts = st.lists(st.tuples(st.sampled_from(STATEMENTS), st.sampled_from(GAPS)).map("".join), max_size=6).map(
    "".join
)


@given(texts, st.sets(st.tuples(st.just("rule"), st.integers(0, 5))))
def test_folding_hides_just_what_is_not_shown_and_loses_nothing(text, shown):
    source, whole = Source(text), parse(text)
    folded = source.folded(shown)
    assert parse(folded).rules == tuple(rule for n, rule in enumerate(whole.rules) if ("rule", n) in shown)
    assert parse(source.unfolded(folded)) == whole
    for fold in source.folds(folded):
        for number in fold.numbers:
            opened, line = source.opened(folded, fold, number)
            assert [rule for rule in parse(opened).rules if rule.line == line] == [whole.rules[number]]
            assert parse(source.unfolded(opened)) == whole
