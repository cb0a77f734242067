from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learner.statements import render_like, statements
from mlf import rules, starters
from tests.mlf.rules.generated import several, weighing_rule_sets
from tests.mlf.rules.test_parsing import RULES

AWKWARD = """\ufeff% It's a comment. With stops.
type time(host: r, event) 'when. Or not'.
class Stop = ['.', "'.", '\\'.', '%', N1].  # and 'another
rule 'a: b.' (weight: 0.5, example: 'So (it) is .'): % inside.
t = [cat: Stop] & near(t,u,3) ==> time(t,u) +1.5 if u = [cat: N1].n = [] ==> object(n).
revise object.
n = [governor.cat: VB] ==> object(n) + likely(n).
score likely(n): +0.5 if n = [left.cat != DT].
"""


@pytest.mark.parametrize(
    "text", [AWKWARD, *map(starters.text, starters.NAMES)], ids=["awkward", *starters.NAMES]
)
def test_statements_are_those_that_the_parser_finds(text):
    parsed, found = rules.parse(text), statements(text)
    assert sum(each.kind == "rule" for each in found) == len(parsed.rules)
    assert [each.name for each in found if each.kind == "class"] == list(parsed.classes)
    assert rules.parse("\n".join(each.code for each in found)) == parsed
    assert rules.parse(render_like(parsed, parsed, text)) == parsed


GAPS = st.sampled_from(["", " ", "\r\n", " % it's. ", '# "a.b: \n', "\n\n"]).map(
    lambda gap: f"{gap}\n" if "%" in gap else gap
)


@given(weighing_rule_sets(), several(RULES, 0), GAPS, GAPS, GAPS)
def test_any_layout_is_cut_where_the_parser_cuts_it(rule_set, more, between, after_keyword, within):
    rule_set = replace(rule_set, rules=(*rule_set.rules, *more), classes={"Stop": (".",)})
    text = rules.render(rule_set).replace(".\n\n", f".{between}").replace("\n  ", f" {within}")
    text = text.replace("class Stop", f"class {after_keyword}Stop")
    parsed, found = rules.parse(text), statements(text)
    declared = [
        ("class", "Stop"),
        ("choice", "way"),
        ("score", "fit"),
        *(("revise", n) for n in parsed.revised),
    ]
    assert sorted((each.kind, each.name) for each in found if each.kind != "rule") == sorted(declared)
    cut = [each for each in found if each.kind == "rule"]
    shared = "".join(each.code for each in found if each.kind in ("choice", "score"))
    assert [rules.parse(each.code + shared).rules for each in cut] == [(rule,) for rule in parsed.rules]
    assert [each.learned for each in cut] == [rule.support is not None for rule in parsed.rules]


@pytest.mark.parametrize(
    "code",
    [
        "rule % a remark\n mine # another\n (support % it's\n : 3) % (so)\n : n = [] ==> object(n).",
        "rule (weight: 2, % don't\n support: 3): n = [] ==> object(n).",
        "rule (support: 3): n = [] ==> object(n) +1.5if n = [cat: N1].",
    ],
)
def test_a_comment_in_a_heading_hides_nothing(code):
    assert rules.parse(code).rules[0].support == 3
    assert [each.learned for each in statements(code)] == [True]


def test_shared_statements_keep_their_wording_and_remarks_do_not_pile_up():
    text = "% mine\nv=[upos:VERB]==>not(v).  % really\n"
    parsed = rules.parse(text)
    for rule in ("n = [] ==> object(n).", "n = [] ==> holds(n)."):
        learned = replace(parsed, rules=(*rules.parse(rule).rules, parsed.rules[-1]), comment="Learned.")
        text, parsed = render_like(learned, parsed, text), learned
    assert text == "n = []\n==> holds(n).\n\n% mine\nv=[upos:VERB]==>not(v).  % really\n\n% Learned.\n"
