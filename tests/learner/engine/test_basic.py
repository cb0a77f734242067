import pytest

from learner.engine.basic import learn
from learner.engine.evaluation import evaluate
from mlf import files, rules
from mlf.inventory import DEFAULT_INVENTORY
from mlf.joining import join
from tests.learner.engine.examples import example
from treebank import formats
from treebank.sentence import Sentence, Token
from treebank.tree import Tree

INTRANSITIVE = example("(S (N cats) (VP (V eat)))", "evt(eat,e-2,[i-1])")
TRANSITIVE = example("(S (N cats) (VP (V eat) (N fish)))", "evt(eat,e-2,[i-1,i-3])")


def real_examples(trees, gold):
    sentences = list(formats.open_file(trees.read_bytes(), trees.name).read())
    return join(sentences, files.read(gold.read_text(encoding="utf-8"), gold.name).mlfs)[0]


def test_the_papers_figure_5_gives_its_figure_6(corpora):
    examples = real_examples(corpora / "cases/clause.export", corpora / "cases/clause.mlf")
    figure_6 = rules.parse((corpora / "cases/clause.rules").read_text()).rules[1]
    learned = learn(examples, DEFAULT_INVENTORY).rules[0]
    assert (learned.conditions, learned.actions) == (figure_6.conditions, figure_6.actions)


def test_identical_rules_are_merged_and_the_most_specific_wins():
    rule_set = learn([INTRANSITIVE, INTRANSITIVE, TRANSITIVE], DEFAULT_INVENTORY)
    assert [rule.support for rule in rule_set.rules] == [1, 2]
    assert evaluate(rule_set, [INTRANSITIVE, TRANSITIVE]).overall.f1 == 1


def test_only_covered_types_are_learned():
    covered = example("(NP (N cats))", "object(cats,r-1,i-1) not(i-1)", frozenset({"object"}))
    assert [rule.actions[0].type for rule in learn([covered], DEFAULT_INVENTORY).rules] == ["object"]


def test_a_dependency_rule_has_the_edge_labels():
    tokens = (Token("cats", tag="N"), Token("eat", tag="V"))
    active = example(Sentence("1", tokens, Tree((-1, 2, 0), ("", "nsubj", "root"))), "evt(eat,e-2,[i-1])")
    fronted = example(Sentence("2", tokens, Tree((-1, 2, 0), ("", "obj", "root"))), "evt(eat,e-2,[_,i-1])")
    assert evaluate(learn([active, fronted], DEFAULT_INVENTORY), [active, fronted]).overall.f1 == 1


@pytest.mark.parametrize(
    "awkward",
    [
        example("(N cats) ($. .) (S (V eat))", "evt(eat,e-3,[_,i-1])"),
        example("(S (N cats) (V eat))", "evt(eat,e-2,[i-1,i-1])"),
        example("(S'* ('' cats) (\\ eat))", "prep(eat,r-2,[i-1,_])"),
    ],
)
def test_rules_survive_as_text_and_find_their_own_fact(awkward):
    rule_set = rules.parse(rules.render(learn([awkward], DEFAULT_INVENTORY)))
    assert evaluate(rule_set, [awkward]).overall.f1 == 1


def test_a_fragment_too_large_for_the_rule_language_gives_no_rule():
    deep = example(f"(S (N cats) {'(X ' * 120}(V eat){')' * 121}", "evt(eat,e-2,[i-1])")
    assert learn([deep], DEFAULT_INVENTORY).rules == ()
