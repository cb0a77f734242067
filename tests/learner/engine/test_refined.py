import pytest

from benchmarks.learning import read_examples
from learner.engine.evaluation import evaluate
from learner.engine.refined import learn
from mlf import starters
from mlf.inventory import DEFAULT_INVENTORY
from mlf.rules import Interpreter, parse, render
from tests.learner.engine.examples import example


def active(subject, verb, patient):
    tree = f"(S (N:SB {subject}) (V:HD {verb}) (N:OA {patient}))"
    return example(tree, f"evt({verb},e-2,[i-1,i-3])", frozenset({"evt"}))


def passive(patient, verb):
    tree = f"(S (N:SB {patient}) (VP:HD (AUX:AUX wird) (V:HD {verb})))"
    return example(tree, f"evt({verb},e-3,[_,i-1])", frozenset({"evt"}))


GOLD = [e for n in range(20) for e in (active(f"a{n}", f"v{n}", f"b{n}"), passive(f"b{n}", f"v{n}"))]
START = parse("""
    rule things: n = [cat: N] ==> object(n).
    rule naive: dep(v, s = [rel: SB]) & optional(dep(v, o = [rel: OA])) ==> evt(v,[s,o]).
""")


def learned(examples, start=None):
    return parse(render(learn(examples, DEFAULT_INVENTORY, start=start)))


def facts(rule_set, gold):
    return [found.fact.key for found in Interpreter(rule_set).interpret(gold[0])]


def test_the_subject_of_a_passive_is_learned_to_be_its_object():
    rule_set = learned(GOLD)
    assert facts(rule_set, active("x", "y", "z")) == [("evt", (2, 1, 3))]
    assert facts(rule_set, passive("x", "y")) == [("evt", (3, 0, 1))]
    assert [(rule.support, rule.precision) for rule in rule_set.rules] == [(20, 1), (20, 1)]


def test_gold_corrects_a_hand_written_rule_and_leaves_other_types_alone():
    rule_set = learned(GOLD, START)
    assert rule_set.rules[:2] == START.rules
    assert facts(rule_set, passive("x", "y")) == [("object", (1,)), ("evt", (3, 0, 1))]


@pytest.mark.parametrize("count", range(15, 45, 3))
def test_a_fact_that_every_sentence_has_is_learned(count):
    gold = [example(f"(S (N:SB a{n}) (V:HD b))", "not(e-2)", frozenset({"not"})) for n in range(count)]
    assert facts(learned(gold), gold[0]) == [("not", (2,))]


def test_relearning_from_the_result_gives_the_same_text():
    first = learned(GOLD, START)
    assert render(learned(GOLD, first)) == render(first)


def test_without_gold_the_start_is_the_result():
    assert learned([], START) == START
    assert learned([]).rules == ()


def test_rules_from_far_more_gold_are_not_lost():
    assert facts(learned(GOLD[:1], learned(GOLD)), passive("x", "y")) == [("evt", (3, 0, 1))]


@pytest.mark.parametrize("layer", ["conllu", "mrg"])
def test_a_hundred_sentences_give_good_rules(corpora, layer):
    train, dev = (read_examples(corpora / "erg" / f"{part}.{layer}") for part in ("train", "dev"))
    assert evaluate(learned(train[:100]), dev).overall.f1 >= 0.76


@pytest.mark.parametrize(("first", "count"), [(0, 10), (0, 25), (600, 10), (900, 25)])
def test_the_first_corrections_do_not_harm_a_starter_set(corpora, first, count):
    train, dev = (read_examples(corpora / "erg" / f"{part}.conllu") for part in ("train", "dev"))
    start = parse(starters.text("spacy-en"))
    revised = learned(train[first : first + count], start)
    assert evaluate(revised, dev).overall.f1 >= evaluate(start, dev).overall.f1


def test_a_hundred_corrections_improve_on_a_starter_set(corpora):
    train, dev = (read_examples(corpora / "erg" / f"{part}.conllu") for part in ("train", "dev"))
    start = parse(starters.text("spacy-en"))
    assert evaluate(learned(train[:100], start), dev).overall.f1 > evaluate(start, dev).overall.f1
