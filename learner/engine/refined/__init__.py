"""The learner that learns from wrong matches as well as right ones.

`reading` describes each word, `paths` finds label classes and the ways that the gold takes from a fact's
first word to its arguments, `contests` follows those ways everywhere, `fitting` weighs the conditions that
tell right from wrong, and `writing` makes rules of them. Inherited rules become the draft that these revise.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import sqrt

from learner.engine.examples import Example, Progress
from learner.engine.inheritance import consults_draft, inherited, without_unused
from mlf.inventory import Inventory
from mlf.rules import Interpreter
from mlf.rules.sorts import Key
from mlf.rules.syntax import Rule, RuleSet

_LITTLE_GOLD = range(2, 100)
# By how many standard deviations the mended errors must outnumber the new ones, as in a sign test.
_DEVIATIONS = 2


def learn(
    examples: Sequence[Example],
    inventory: Inventory,
    *,
    start: RuleSet | None = None,
    progress: Progress | None = None,
) -> RuleSet:
    kept = _as_draft(inherited(start, examples, inventory))
    return _revise(kept, examples, _best_left_alone(kept, examples), progress)


def _best_left_alone(kept: RuleSet, examples: Sequence[Example]) -> set[str]:
    """With little gold, the drafted types where what one half teaches does not clearly help the other."""
    drafted = {action.type for rule in kept.rules if rule.draft for action in rule.actions}
    if not drafted or len(examples) not in _LITTLE_GOLD:
        return set()
    halves = examples[: len(examples) // 2], examples[len(examples) // 2 :]
    before = Interpreter(kept)
    mended: Counter[str] = Counter()
    broken: Counter[str] = Counter()
    for taught, held_out in halves, halves[::-1]:
        after = Interpreter(_revise(kept, taught, set()))
        for example in held_out:
            old, new = _errors(before, example), _errors(after, example)
            mended.update(name for name, _ in old - new)
            broken.update(name for name, _ in new - old)
    return {n for n in drafted if mended[n] - broken[n] <= _DEVIATIONS * sqrt(mended[n] + broken[n])}


def _errors(interpreter: Interpreter, example: Example) -> set[Key]:
    sentence, gold = example
    found = gold.covered([each.fact for each in interpreter.interpret(sentence)])
    return {fact.key for fact in found} ^ {fact.key for fact in gold.covered(gold.facts)}


def _revise(
    kept: RuleSet, examples: Sequence[Example], left_alone: set[str], progress: Progress | None = None
) -> RuleSet:
    # NumPy and numba take a second to import, which only learning should pay.
    from learner.engine.refined import contests, fitting, paths, reading, writing

    draft = replace(kept, rules=tuple(rule for rule in kept.rules if rule.draft), revised=())
    words = reading.Words(examples, draft)
    attested = {name for name, _ in words.gold} | {name for name, _ in words.draft}
    attested -= left_alone
    names = [n for n in kept.inventory if n in attested and n not in kept.revised and words.covered(n)]
    ways, bags, writer = paths.Paths(words), contests.Bags(words), writing.Writer(kept, words)
    for done, name in enumerate(names, 1):
        places = [len(a.variables) - 1 for rule in draft.rules for a in rule.actions if a.type == name]
        candidates = contests.Contests(kept.inventory[name], words, ways, bags, max(places, default=None))
        writer.add(candidates, fitting.fit(candidates, words, bags))
        if progress:
            progress(done, len(names))
    comment = f"Learned by the refined learner. Gold sentences: {len(examples)}."
    revised = (*kept.revised, *names) if draft.rules else kept.revised
    return without_unused(replace(writer.rule_set(), revised=revised, comment=comment))


def _as_draft(kept: RuleSet) -> RuleSet:
    """Only learned rules that revise a draft, and written ones that consult it, cannot be part of it."""

    def belongs(rule: Rule) -> bool:
        return not consults_draft(rule) if rule.support is None else not kept.revised

    rules = [replace(rule, draft=rule.draft or belongs(rule)) for rule in kept.rules]
    return replace(kept, rules=tuple(sorted(rules, key=lambda rule: not rule.draft)))
