"""What people do with rules: survey one, preview and save a draft, and make a rule of a correction."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from annotator.models import Corpus, Layer, RuleSet, Sentence, Task
from annotator.reading import parsed_sentence, setup_of
from annotator.review.withholding import refuse_if_withheld
from annotator.rule_sets import add_rule_set, rule_set_in_use, use_rule_set
from learner.editing.drafts import Base, Draft
from learner.editing.lessons import lasting_lesson
from learner.editing.previews import changes_of, interpreter_for, matches_of
from learner.editing.samples import Sample
from mlf.facts import Fact
from mlf.files import Mlf
from mlf.notation import render_fact
from mlf.rules import Interpreter, Rule, render_rule
from mlf.validation import malformed
from treebank.errors import WorkbenchError


def _layer(corpus: Corpus) -> Layer:
    return setup_of(corpus, Task.MLF).layer


def survey_rule(
    rule: Rule, among: Interpreter, base: Base, corpus: Corpus, gold_after: int = 0, others_after: int = 0
) -> dict[str, Any]:
    gold = Sample(_layer(corpus), with_gold=True, after=gold_after)
    others = Sample(_layer(corpus), with_gold=False, after=others_after)
    matches = matches_of(rule, among, base.interpreter, chain(gold, others))
    return {"matches": matches, "gold": gold, "others": others}


def survey_rule_at(draft: Draft, line: int, corpus: Corpus) -> dict[str, Any]:
    if (rule := draft.rule_at(line)) is None:
        raise WorkbenchError(f"There is no rule on line {line}.")
    number = next(number for number, each in enumerate(draft.rule_set.rules, 1) if each is rule)
    among = interpreter_for(draft.rule_set, {action.type for action in rule.actions})
    return survey_rule(replace(rule, name=rule.name or str(number)), among, draft.base, corpus)


def survey_changes(draft: Draft, corpus: Corpus, leaving_out: int = 0) -> dict[str, Any]:
    gold = Sample(_layer(corpus), with_gold=True, leaving_out=leaving_out)
    others = Sample(_layer(corpus), with_gold=False, leaving_out=leaving_out)
    return {"changes": changes_of(draft, chain(gold, others)), "gold": gold, "others": others}


def save_draft(
    draft: Draft, name: str, user: User, corpus: Corpus | None, use: bool, only_over_base: bool
) -> RuleSet:
    """Store the next rule set, unless a rule explodes on the corpus, and put it to `use` there if asked."""
    text, parsed = draft.finished()
    if corpus:
        _try_out(draft, corpus)
    with transaction.atomic():
        rule_set = add_rule_set(draft.base.project, name, RuleSet.Origin.WRITTEN, text, parsed, user)
        if corpus and use:
            if only_over_base and rule_set_in_use(_layer(corpus)) != draft.base.stored:
                raise WorkbenchError("Other rules were put to use meanwhile. Nothing was saved: try again.")
            use_rule_set(_layer(corpus), rule_set, user)
    return rule_set


def _try_out(draft: Draft, corpus: Corpus) -> None:
    changed = interpreter_for(draft.rule_set, draft.changed_types())
    for case in chain(*(Sample(_layer(corpus), with_gold=each) for each in (True, False))):
        changed.interpret(case.sentence)


def propose_rule(sentence: Sentence, content: Sequence[Fact], fact: Fact) -> dict[str, Any]:
    """A draft of the rules in use that has learned from one fact added to `content`, or deleted from it."""
    refuse_if_withheld(sentence, Task.MLF)
    corpus, layer = sentence.corpus, _layer(sentence.corpus)
    assert corpus.project
    base, tree = Base(corpus.project, rule_set_in_use(layer)), parsed_sentence(layer, sentence)
    for each in (fact, *content):
        if cause := malformed(each, len(tree.tokens), base.rule_set.inventory):
            raise WorkbenchError(f"A fact is malformed: {cause}")
    # The learner runs the rules on these sentences, so running them here makes the sample fit its time.
    gold, examples = Sample(layer, with_gold=True, leaving_out=sentence.pk), []
    for case in gold:
        assert case.gold
        base.interpreter.interpret(case.sentence)
        examples.append((case.sentence, case.gold))
    corrected = tree, Mlf(tree.id, tree.forms, tuple(content))
    lesson = lasting_lesson(fact, corrected, base.interpreter, examples)
    wanted = any(each.key == fact.key for each in content)

    def written(rules: Sequence[Rule]) -> str:
        return "\n\n".join(render_rule(rule, base.rule_set.inventory) for rule in rules)

    text = base.source.folded((), {index: written(rules) for index, rules in lesson.replaced.items()})
    draft = Draft(base, f"{text}\n{written(lesson.added)}\n" if lesson.added else text)
    found = {each.fact.key for each in interpreter_for(draft.rule_set, {fact.type}).interpret(tree)}
    if (fact.key in found) != wanted:
        raise WorkbenchError("No simple rule tells this fact from its rivals. Write one in the rule editor.")
    notation = render_fact(fact, tree.forms, base.rule_set.inventory)
    return survey_changes(draft, corpus, leaving_out=sentence.pk) | {
        "suppresses": not wanted,
        "rules": [written([rule]) for rule in draft.edited],
        "learned_from": gold.seen,
        "draft": {
            "base": base.stored and base.stored.number,
            "text": draft.text,
            "name": f"{'with' if wanted else 'without'} {notation}"[:200],
            "corpus": corpus.pk,
        },
    }
