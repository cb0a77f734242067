import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlf.declarations import quote
from mlf.rules import Interpreter, Rule, RuleSet, parse, render
from mlf.rules.syntax import Action, Description, Weighted, Wildcard
from tests.mlf.rules.generated import conjunctions, several, weighing_rule_sets
from treebank.errors import InputError

MANUAL = Path(__file__).parents[3] / "docs" / "rules.md"
EXAMPLES = re.findall(r"```rules\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
NUMBERS = st.floats(allow_nan=False, allow_infinity=False)
TEXT = st.text(max_size=4) | st.text("'\"\\n\n%. ", max_size=4)
CONDITIONS = conjunctions(TEXT | st.builds(Wildcard, TEXT))
ACTIONS = st.sampled_from([Action("evt", ("a", None, "a")), Action("evt", ("a",)), Action("not", ("a",))])
RULES = st.builds(
    Rule,
    CONDITIONS.map(lambda conditions: (*conditions, Description("a"))),
    several(ACTIONS),
    TEXT,
    NUMBERS,
    several(st.builds(Weighted, NUMBERS, CONDITIONS), 0),
    st.none() | st.integers(0, 10**9),
    st.none() | st.floats(0, 1),
    TEXT,
)


@given(several(RULES, 0), TEXT)
def test_parse_undoes_render(rules, comment):
    rule_set = RuleSet(rules, comment=comment)
    assert parse(render(rule_set)) == rule_set


@given(weighing_rule_sets())
def test_scores_choices_and_the_draft_survive_rendering(rule_set):
    parsed = parse(render(rule_set))
    assert parsed == rule_set
    assert [rule.draft for rule in parsed.rules] == [rule.draft for rule in rule_set.rules]


@given(
    st.sampled_from(EXAMPLES), st.integers(0, 250), st.integers(0, 6), st.text("()[],.|&=_ ax1", max_size=2)
)
def test_a_damaged_text_can_be_run_or_is_refused(text, start, length, insertion):
    with suppress(InputError):
        Interpreter(parse(text[:start] + insertion + text[start + length :]))


def test_a_file_saved_on_windows_reads_the_same():
    text = "type time(host: r, event). % when\nn = [cat: NN] # noun\n==> time(n,n).\n"
    assert parse("\ufeff" + text.replace("\n", "\r\n")) == parse(text)


@given(st.sampled_from(["cat", "word"]), TEXT | st.just("Noun"))
def test_spacing_changes_nothing(feature, value):
    words = ["a", " = ", "[", feature, ": ", quote(value), "] & idom", "(a,b)"]
    tight, loose = (parse(f"class Noun = [NN]. {gap.join(words)} ==> object(b).") for gap in ("", " "))
    assert tight == loose


def test_a_quoted_word_is_never_a_class():
    (rule,) = parse("class Noun = [NN]. n = [word: 'Noun'] ==> object(n).").rules
    assert rule.conditions[0].tests[0].values == ("Noun",)


def test_variables_may_begin_like_keywords():
    (rule,) = parse("rules=[] & note=[] & classy=[] & iffy=[] ==> not(note) +1 if iffy=[].").rules
    assert len(rule.conditions) == 4


def test_an_error_shows_file_line_and_caret():
    with pytest.raises(InputError) as error:
        parse("% nouns\n\tn = [cat: NN ==> object(n).", "my.rules")
    assert str(error.value).splitlines() == [
        "my.rules:2:15: expected ',' or '|' or ']', but found '==>'",
        "     n = [cat: NN ==> object(n).",
        "                  ^",
    ]


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("n=[] ==> object(n)^", "'.'.*the end of the text"),
        ("n=[word: ^'a] ==> object(n).", "quote is not closed"),
        ("n=[] ==> ^objekt(n).", "unknown fact type 'objekt'; did you mean 'object'"),
        ("n=[] ==> object(^m).", "m is unbound"),
        ("n=[] & not(idom(n,m)) ==> object(^m).", "only inside not"),
        ("n=[] ==> ^prop(n).", r"written prop\(host,bearer\)"),
        ("n=[] ==> ^prep(n,[n]).", r"written prep\(host,\[modified,object\]\)"),
        ("n=[] ==> ^evt(n,n).", "written evt"),
        ("n=[] ==> prop(^_,n).", "cannot be unsaid"),
        ("n=[^kat: NN] ==> object(n).", "unknown feature 'kat'"),
        ("n=[^kind: leaf] ==> object(n).", "token, phrase"),
        ("^idom(n) ==> object(n).", r"written idom\(a,b\)"),
        ("^idom([a,b],n) ==> object(n).", r"written idom\(a,b\)"),
        ("^near(n,m) ==> object(n).", r"written near\(a,b,3\)"),
        ("^sec(n,m,[cat: S]) ==> object(n).", "only the feature fun"),
        ("idom(n,^_) ==> object(n).", "only in actions"),
        ("lp(a,n) ^prop(a,n).", "actions come after '==>'"),
        ("pattern p(a) = idom(a,b) & ^p(b).", "uses itself"),
        ("pattern p(a,^b) = a=[].", "never uses b"),
        ("pattern ^p(a,a) = a=[].", "name of its own"),
        ("pattern ^lp(a) = a=[].", "already a relation"),
        ("pattern p(a) = a=[]. ^p(a,b) ==> object(a).", r"written p\(a\)"),
        ("n=[cat: Noun] ==> object(n). class ^Noun = [NN].", "before it is used"),
        ("class A = [X]. class ^A = [Y].", "twice"),
        ("rule (^wieght: 2): n=[] ==> object(n).", "did you mean 'weight'"),
        ("rule (weight: ^1e999): n=[] ==> object(n).", "finite number"),
        ("rule (support: ^1.5): n=[] ==> object(n).", "whole number"),
        ("n=[] ==> object(n). ^type object(thing).", "used differently"),
        ("  type time(host: ^x).", "declared on one line"),
    ],
)
def test_errors_point_at_their_cause(marked, cause):
    with pytest.raises(InputError, match=cause) as error:
        parse(marked.replace("^", ""))
    assert (error.value.line, error.value.column) == (1, marked.index("^") + 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("not(" * 3000 + "a=[]" + ")" * 3000, "nest more than 20 deep"),
        (
            "pattern p0(a) = a=[]. "
            + "".join(f"pattern p{n + 1}(a) = p{n}(a) & p{n}(a). " for n in range(19)),
            "more than 5,000 conditions",
        ),
        (" & ".join(f"a{n}=[]" for n in range(201)) + " ==> object(a0).", "more than 200 variables"),
    ],
    ids=["depth", "conditions", "variables"],
)
def test_limits(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)
