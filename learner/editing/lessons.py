"""Makes what one correction teaches outlast relearning, which replaces the learned rules around it.

An added fact gives a firm rule. A deleted one that learned rules decide on gives a veto, since an
exception would go with the rule that it is written into.
"""

from collections.abc import Sequence
from dataclasses import replace

from learner.engine import basic
from learner.engine.examples import Example
from learner.engine.single import Lesson, learn_from
from learner.engine.solo import contest_of
from mlf.facts import Fact
from mlf.rules import Interpreter, Rule, RuleSet
from mlf.rules.syntax import FIRM_WEIGHT, Description, Test
from treebank.errors import WorkbenchError
from treebank.sentence import Sentence


def lasting_lesson(fact: Fact, corrected: Example, in_use: Interpreter, gold: Sequence[Example]) -> Lesson:
    (sentence, mlf), rule_set = corrected, in_use.rule_set
    # The latest correction outweighs earlier ones.
    rivals = (rule for rule in rule_set.rules if any(action.type == fact.type for action in rule.actions))
    weight = max([FIRM_WEIGHT, *(abs(rule.weight) + 1 for rule in rivals)])
    maker = next((each.rule for each in in_use.interpret(sentence) if each.fact.key == fact.key), None)
    deleted = all(each.key != fact.key for each in mlf.facts)
    if maker and deleted and (maker.support is not None or fact.type in rule_set.revised):
        return Lesson(added=(replace(_veto(fact, corrected, rule_set, gold), weight=-weight),))
    lesson = learn_from(fact, corrected, in_use, gold)
    return replace(lesson, added=tuple(replace(r, weight=max(r.weight, weight)) for r in lesson.added))


def _veto(fact: Fact, corrected: Example, rule_set: RuleSet, gold: Sequence[Example]) -> Rule:
    """The rule that would make the fact for its lemma, but never where the gold has one in its place."""
    (sentence, mlf), inventory = corrected, rule_set.inventory
    if any(contest_of(each, inventory) == contest_of(fact, inventory) for each in mlf.facts):
        raise WorkbenchError("Another fact has taken this one's place. Make a rule of that one.")
    fragment = Interpreter(basic.learn([(sentence, replace(mlf, facts=(fact,)))], inventory))
    lemma = _lemma(sentence, fact)

    def harmless(example: Example) -> Example:
        tree, mlf = example
        taken = {contest_of(each, inventory) for each in mlf.facts if _lemma(tree, each) == lemma}
        found = (each.fact for each in fragment.candidates(tree))
        return tree, replace(mlf, facts=tuple(f for f in found if contest_of(f, inventory) not in taken))

    others = [harmless(example) for example in gold if example[1].covered([fact])]
    no_rules = Interpreter(RuleSet(inventory=inventory))
    own = harmless(corrected)[1]
    (rule,) = learn_from(fact, (sentence, replace(own, facts=(fact, *own.facts))), no_rules, others).added
    word = Description(str(rule.actions[0].variables[0]), (Test("lemma", (lemma,)),))
    return replace(rule, name=f"no_{rule.name}", conditions=(*rule.conditions, word))


def _lemma(sentence: Sentence, fact: Fact) -> str:
    return sentence.token(fact.tokens[0]).lemma_or_form
