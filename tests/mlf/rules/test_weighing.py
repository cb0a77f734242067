"""Scores, choices and revision beside their meaning in the manual, worked out by brute force."""

from dataclasses import replace

import pytest
from hypothesis import given

from mlf.rules import Interpreter, parse
from mlf.rules.syntax import variables
from tests.mlf.rules import brute_force
from tests.mlf.rules.generated import sentences, weighing_rule_sets
from tests.treebank.sketches import sketch


def weight_of(terms, match, sentence):
    def holds(term):
        return brute_force.matches(
            sentence, term.conditions, {v: match[v] for v in variables(term.conditions)}
        )

    return sum(term.weight for term in terms if holds(term))


def scored(rule, rule_set, sentence):
    for match in brute_force.matches(sentence, rule.conditions):
        score = rule.weight + weight_of(rule.weighted, match, sentence)
        for use in rule.uses:
            if use.name == "fit":
                nodes = dict(zip("ab", map(match.get, use.arguments), strict=True))
                score += weight_of(rule_set.scores["fit"].weighted, nodes, sentence)
        yield match["a"], match["b"], score


def proposals(rule, rule_set, sentence):
    offers = [offer for case in rule_set.choices["way"].cases for offer in scored(case, rule_set, sentence)]
    for a, b, score in scored(rule, rule_set, sentence):
        free = [(gain, c) for given, c, gain in offers if given == a and c not in (a, b)]
        gain, c = max(free, key=lambda offer: (offer[0], -offer[1]), default=(0, None))
        if rule.uses[-1].optional and gain <= 0:
            yield (a, b), score
        elif c:
            yield (a, b, c), score + gain


@given(weighing_rule_sets(), sentences())
def test_the_best_proposal_wins_and_its_reasons_add_up(rule_set, sentence):
    interpreter, best, expected = Interpreter(rule_set), {}, []
    for rule in rule_set.rules:
        for tokens, score in proposals(rule, rule_set, sentence):
            expected.append((tokens, score))
            if score > best.get(tokens[0], 0) and not (rule.draft and "evt" in rule_set.revised):
                best[tokens[0]] = score
    assert sorted((c.fact.tokens, c.score) for c in interpreter.candidates(sentence)) == sorted(expected)
    explained = interpreter.explain(sentence)
    assert [derivation for derivation, _ in explained] == interpreter.interpret(sentence)
    assert {each.fact.tokens[0]: each.score for each, _ in explained} == best
    assert all(sum(reason.total for reason in reasons) == each.score for each, reasons in explained)


@given(weighing_rule_sets(), sentences())
def test_rules_that_repeat_the_draft_change_nothing(rule_set, sentence):
    draft = replace(rule_set, rules=(replace(rule_set.rules[0], draft=True),), revised=())
    repeating = parse("""
        a = [draft: evt] & drafted(a,b,[fun: 'evt/1'])
        & optional(drafted(a,c,[fun: 'evt/2'])) ==> evt(a,[b,c]).
    """)
    revising = replace(draft, rules=draft.rules + repeating.rules, revised=("evt",))
    before, after = (
        [(d.fact, d.rule) for d in Interpreter(s).interpret(sentence)] for s in (draft, revising)
    )
    assert before == after


@pytest.mark.parametrize(
    ("weights", "tokens"),
    [
        ((99,), [(2,)]),
        ((100,), [(2, 1)]),
        ((-99,), [(2,)]),
        ((-100,), []),
        ((-100, 101), [(2, 1)]),
        ((100, -101), []),
    ],
)
def test_firm_rules_and_vetoes_outlast_revision(weights, tokens):
    drafts = "".join(f"rule (weight: {weight}): dep(v,s) ==> evt(v,[s])." for weight in weights)
    rule_set = parse(f"{drafts} revise evt. rule (weight: 20): v = [cat: V] ==> evt(v).")
    found = Interpreter(rule_set).interpret(sketch("(S (N:SB Eva) (V:HD lacht))"))
    assert [each.fact.tokens for each in found] == tokens
