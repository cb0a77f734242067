import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlf.rules import Interpreter, Query, Rule, RuleSet, render, render_rule
from mlf.rules.syntax import Action, Call, Description, Pattern, Test, Weighted, variables
from tests.mlf.rules import brute_force
from tests.mlf.rules.generated import conjunctions, sentences, several
from tests.treebank.sketches import sketch
from treebank.errors import InputError
from treebank.sentence import Sentence, Token
from treebank.tree import Tree

CLAUSE = sketch("(S (NP:SB (ART:NK Die) (NN:NK Zeitung)) (VAFIN:HD hat) (VP:OC (VVPP:HD gelogen))) ($. .)")
TOKEN = Description("a", (Test("kind", ("token",)),))


def said(match):
    return frozenset((name, node) for name, node in match.items() if node is not None)


def found(query, sentence=CLAUSE):
    return [tuple(match.values()) for match in Query(query).matches(sentence)]


@settings(max_examples=300)
@given(conjunctions(), sentences())
def test_a_query_finds_what_brute_force_finds(conditions, sentence):
    text = render_rule(Rule(conditions, ())).split("==>")[0]
    matches = [said(match) for match in Query(text).matches(sentence)]
    assert len(matches) == len(set(matches))
    assert set(matches) == set(map(said, brute_force.matches(sentence, conditions)))


@given(
    several(st.tuples(conjunctions(), several(conjunctions(), 0, 3)), 1, 3),
    conjunctions(),
    sentences(),
)
def test_rules_that_share_steps_match_and_score_as_each_would_alone(parts, common, sentence):
    rules = [
        Rule(
            (TOKEN, *common[:1], *conditions),
            (Action("object", ("a",)),),
            name=str(number),
            weighted=tuple(Weighted(2**place, term) for place, term in enumerate(terms, 1)),
        )
        for number, (conditions, terms) in enumerate(parts)
    ]

    def holds(term, match):
        outer = {name: match[name] for name in variables(term, negated=True) if name in match}
        return bool(brute_force.matches(sentence, term, outer))

    tokens = range(1, len(sentence.tokens) + 1)
    expected = {
        (rule.name, said(match), 1 + sum(t.weight for t in rule.weighted if holds(t.conditions, match)))
        for rule in rules
        for match in brute_force.matches(sentence, (Description("a"), *rule.conditions[1:]))
        if match["a"] in tokens
    }
    candidates = Interpreter(RuleSet(tuple(rules))).candidates(sentence)
    assert {(c.rule.name, said(c.nodes), c.score) for c in candidates} == expected


@given(conjunctions(), conjunctions(), sentences())
def test_a_pattern_without_variables_of_its_own_means_its_body(before, body, sentence):
    parameters = tuple(variables(body, negated=True))
    start = (*map(Description, parameters), *before)
    called = RuleSet((Rule((*start, Call("p", parameters)), ()),), patterns={"p": Pattern(parameters, body)})
    matches = Query(render(called).split("==>")[0]).matches(sentence)
    assert set(map(said, matches)) == set(map(said, brute_force.matches(sentence, start + body)))


@pytest.mark.parametrize(
    ("tests", "nodes"),
    [
        ("lower: DIE", [1]),
        ("word: die", []),
        ("word: ~'*ung'|~'ge*en'", [2, 4]),
        ("lemma: zeitung", [2]),
        ("kind: top", [5, 6]),
        ("kind: phrase, cat != S|VP", [7]),
        ("cat: VROOT, kind: root", [0]),
        ("cat: '$.'", [5]),
    ],
)
def test_features(tests, nodes):
    assert found(f"n = [{tests}]") == [(node,) for node in nodes]


@pytest.mark.parametrize(
    ("tests", "nodes"),
    [("morph: Nom", [1, 2]), ("morph: Case=Acc", [2]), ("morph: Nom, morph != Sing", [1]), ("upos: X", [2])],
)
def test_morphology_in_both_styles(tests, nodes):
    tokens = Token("a", morph="Masc.Nom.Sg"), Token("b", upos="X", morph="Case=Acc,Nom|Number=Sing")
    sentence = Sentence("1", tokens, Tree((-1, 0, 1), ("", "", "")))
    assert found(f"n = [{tests}]", sentence) == [(node,) for node in nodes]


def test_a_wildcard_does_not_backtrack_without_end():
    assert found(f"n = [word: ~'{'*a' * 40}b']", sketch(f"(X {'a' * 300})")) == []


def test_classes_may_contain_classes():
    assert found("class A = [ART]. class B = [A, ~'VV*']. n = [cat: B]") == [(1,), (4,)]


def test_a_patterns_own_variables_are_its_own():
    query = "pattern under_s(n) = idom(x = [cat: S], n). x = [cat: NP] & under_s(x) & idom(s, x)"
    assert found(query) == [(7, 6)]


def test_an_alternative_leaves_unsaid_what_it_does_not_mention():
    query = "pattern part(p,c) = idom(p, c = [cat: NN]) | p = [cat: VP]. part(p,c)"
    assert Query(query).matches(CLAUSE) == [{"p": 7, "c": 2}, {"p": 8}]


def test_a_pattern_of_one_negation_works_before_its_variable_is_bound():
    assert found("pattern bare(p) = not(idom(p, x = [cat: ART])). bare(p) & p = [cat: NP|VP]") == [(8,)]


def test_a_head_inside_a_pattern_lets_its_variables_meet():
    assert found("pattern h(a,b) = head(a,b). x = [cat: NN] & h(x,y)") == [(2, 2)]


def test_an_explosive_query_is_refused():
    with pytest.raises(InputError, match="the query tries more than 200,000 partial matches"):
        found("a=[] & b=[] & c=[] & d=[]", sketch("(X x) " * 40))
