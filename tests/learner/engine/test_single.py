from dataclasses import replace

from learner.engine.single import learn_from
from mlf.rules import Interpreter, parse, render_rule
from tests.learner.engine.examples import example


def taught(rules, fact, corrected, *gold):
    """The rules after the lesson, and the keys of their facts in each of the sentences."""
    in_use = parse(rules)
    [fact] = example(corrected[0], fact)[1].facts
    lesson = learn_from(fact, corrected, Interpreter(in_use), gold)
    kept = [new for index, old in enumerate(in_use.rules) for new in lesson.replaced.get(index, [old])]
    after = Interpreter(replace(in_use, rules=(*kept, *lesson.added)))
    found = [[each.fact.key for each in after.interpret(sentence)] for sentence, _ in (corrected, *gold)]
    return "\n".join(map(render_rule, after.rule_set.rules)), found


def test_a_function_label_is_preferred_to_a_lemma():
    owner = example("(NP (NE:AG Evas) (NN:NK Hut))", "poss(i-1,i-2)")
    name = example("(NP (NE:NK Opel) (NN:NK Werk))", "")
    text, found = taught("", "poss(i-1,i-2)", owner, name)
    assert "fun: 'AG'" in text
    assert "lemma" not in text
    assert found == [[("poss", (1, 2))], []]


def test_a_lemma_decides_where_labels_do_not():
    negated = example("(VP (ADV nie) (VV lacht))", "prop(nie,r-1,e-2)")
    text, found = taught("", "prop(nie,r-1,e-2)", negated, example("(VP (ADV so) (VV lacht))", ""))
    assert "lemma: 'nie'" in text
    assert found == [[("prop", (1, 2))], []]


def test_the_new_rule_outweighs_its_rival_and_spares_longer_clauses():
    rules = "rule (weight: 4.5): v = [cat: VV] & optional(sibling(v, o = [fun: OA])) ==> evt(v,[_,o])."
    short = example("(S (NE:SB Eva) (VV:HD lacht))", "evt(lacht,e-2,[i-1])")
    long = example("(S (NE:SB Eva) (VV:HD sieht) (NE:OA Jan))", "evt(sieht,e-2,[_,i-3])")
    _, found = taught(rules, "evt(lacht,e-2,[i-1])", short, long)
    assert found == [[("evt", (2, 1))], [("evt", (2, 0, 3))]]


def test_an_exception_reaches_every_rule_that_makes_the_fact_and_no_other_action():
    rules = "v = [cat: VV] ==> evt(v), holds(v). rule (support: 2): v = [fun: HD] ==> holds(v)."
    question = example("(Q (VV:HD Lachst))", "evt('Lachst',e-1,[])")
    other = example("(Q (VV:HD Weinst))", "evt('Weinst',e-1,[])")
    statement = example("(S (VV:HD Lachst))", "evt('Lachst',e-1,[]) holds(e-1)")
    text, found = taught(rules, "holds(e-1)", question, other, statement)
    assert found == [[("evt", (1,))], [("evt", (1,))], [("evt", (1,)), ("holds", (1,))]]
    assert "support" not in text
