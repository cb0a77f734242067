import pytest

from mlf import files
from mlf.notation import render_fact
from mlf.rules import Interpreter, parse
from tests.treebank.sketches import sketch
from treebank.errors import InputError
from treebank.formats import open_file

CLAUSE = sketch(
    "(S (PRELS:SB der) (VP:OC (NP:OA (ADJA:NK analoge) (NN:NK Kassetten)) (VVINF:HD abspielen))"
    " (VMFIN:HD kann))"
)
PAPER = """
class NounClass = ['NN', 'NE'].
noun = [cat: 'NounClass'] &
adj = [cat: 'ADJA'] &
lp(adj,noun)
⟹
prop(adj,noun).

x1=[cat:'S'] & x2=[cat:'PRELS'] &
x3=[cat:'VP'] &
idom(x1,[x2,x3]) & lp(x2,x3) &
x4=[cat:'NP'] & x5=[cat:'VVINF']
idom(x3,[x4,x5]) & lp(x4,x5) &
x6=[cat:'NN'] & idom(x4,[x6])
==>
evt(x5,[x2,x6]).
"""
VERB = "v=[cat:VVINF] & s=[cat:PRELS] & o=[cat:NN]"


def facts(text, sentence=CLAUSE):
    rule_set = parse(text, "my.rules")
    derivations = Interpreter(rule_set).interpret(sentence)
    return [render_fact(derivation.fact, sentence.forms, rule_set.inventory) for derivation in derivations]


def test_the_papers_figures_run_as_printed():
    assert facts(PAPER) == ["prop(analoge,r-2,i-3)", "evt(abspielen,e-4,[i-1,i-3])"]


def test_the_clause_case_gives_exactly_its_gold(corpora):
    case = corpora / "cases" / "clause"
    (sentence,) = open_file(case.with_suffix(".export").read_bytes(), "clause.export").read()
    (gold,) = files.read(case.with_suffix(".mlf").read_text(encoding="utf-8"), "clause.mlf").mlfs
    interpreter = Interpreter(parse(case.with_suffix(".rules").read_text(encoding="utf-8")))
    assert tuple(derivation.fact for derivation in interpreter.interpret(sentence)) == gold.facts


def test_a_derivation_tells_rule_nodes_and_score():
    text = "rule noun (weight: 2): p=[cat:NP] & optional(idom(p,x=[cat:ART])) ==> object(p) +0.5 if p=[]."
    (derivation,) = Interpreter(parse(text)).interpret(CLAUSE)
    assert (derivation.rule.name, derivation.nodes, derivation.score) == ("noun", {"p": 8}, 2.5)
    assert derivation.fact.key == ("object", (3,))


@pytest.mark.parametrize(
    ("action", "fact"),
    [
        ("evt(v,[x,o])", "evt(abspielen,e-4,[_,i-3])"),
        ("evt(v,[s,x,_])", "evt(abspielen,e-4,[i-1])"),
        ("evt(v)", "evt(abspielen,e-4,[])"),
        ("prop(x,o), object(s)", "object(der,r-1,i-1)"),
        ("same(s,s), not(s)", "not(i-1)"),
    ],
)
def test_unsaid_and_repeated_places(action, fact):
    assert facts(f"{VERB} & optional(idom(v,x)) ==> {action}.") == [fact]


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [
        ("", "", "i-1"),
        ("", "+0.1 if before(o,v)", "i-3"),
        ("-1 if lp(x=[fun:OA],v)", "", "i-3"),
        ("-1 if lp(v,x=[fun:OA])", "", "i-1"),
        ("+1 if before(x,v)", "+1.5 if v=[]", "i-3"),
    ],
)
def test_the_best_score_wins_and_then_the_earlier_rule(first, second, winner):
    text = f"{VERB} ==> evt(v,[s]) {first}. {VERB} ==> evt(v,[o]) {second}."
    assert facts(text) == [f"evt(abspielen,e-4,[{winner}])"]


def test_a_score_of_zero_gives_no_fact_but_is_a_candidate():
    text = "rule (weight: 0.1): n=[cat:NN] ==> object(n) +0.2 if n=[] -0.3 if n=[]."
    assert facts(text) == []
    assert [candidate.score for candidate in Interpreter(parse(text)).candidates(CLAUSE)] == [0]


def test_within_a_rule_the_nearer_argument_wins():
    assert facts("v=[cat:VVINF] & n=[cat:PRELS|NN] ==> evt(v,[n]).") == ["evt(abspielen,e-4,[i-3])"]


def test_a_declared_type_may_allow_several():
    text = "type role(host: r, of) several.\nv=[cat:VVINF] & n=[cat:PRELS|NN] ==> role(v,n), role(v,n)."
    assert facts(text) == ["role(abspielen,r-4,i-1)", "role(abspielen,r-4,i-3)"]


def test_arguments_take_the_sort_that_their_token_hosts():
    text = "m=[cat:VMFIN] & v=[cat:VVINF] & a=[cat:ADJA] ==> evt(m,[v,a]), evt(v), prop(a,v)."
    assert facts(text)[-1] == "evt(kann,e-5,[e-4,r-2])"


def test_groups_in_groups_take_their_members_sort():
    text = "a=[cat:ADJA] & n=[cat:NN] & v=[cat:VVINF] ==> evt(v), member(v,n), member(n,a), group(a)."
    assert facts(text)[:2] == ["group(analoge,e-2)", "member(e-3,e-2)"]


def test_groups_that_contain_each_other_are_individuals():
    assert facts("a=[cat:ADJA] & n=[cat:NN] ==> member(a,n), member(n,a).")[0] == "member(i-2,i-3)"


@pytest.mark.parametrize(
    "greedy",
    ["a=[] & b=[] & c=[] & d=[] ==> object(a)", "a=[] ==> object(a) +1 if b=[] & c=[] & d=[] & not(e=[])"],
)
def test_an_explosive_rule_is_refused_by_name_and_line(greedy):
    with pytest.raises(InputError, match=r"my.rules:2: rule greedy tries more than 200,000 .* sentence 7"):
        facts(f"a=[] & b=[] ==> same(a,b).\nrule greedy: {greedy}.", sketch("(X x) " * 40, id="7"))


@pytest.mark.parametrize(
    "text", ["class A = [{}]. n = [cat: A]", "pattern is_it(n) = n = [cat: {}]. is_it(n)"]
)
def test_cached_plans_follow_the_classes_and_patterns(text):
    for category, fact in ("PRELS", "object(der,r-1,i-1)"), ("NN", "object('Kassetten',r-3,i-3)"):
        assert facts(f"{text.format(category)} ==> object(n).") == [fact]
