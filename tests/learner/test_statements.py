from dataclasses import replace

import pytest

from learner.statements import render_like, statements
from mlf import rules, starters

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


def test_shared_statements_keep_their_wording_and_remarks_do_not_pile_up():
    text = "% mine\nv=[upos:VERB]==>not(v).  % really\n"
    parsed = rules.parse(text)
    for rule in ("n = [] ==> object(n).", "n = [] ==> holds(n)."):
        learned = replace(parsed, rules=(*rules.parse(rule).rules, parsed.rules[-1]), comment="Learned.")
        text, parsed = render_like(learned, parsed, text), learned
    assert text == "n = []\n==> holds(n).\n\n% mine\nv=[upos:VERB]==>not(v).  % really\n\n% Learned.\n"
