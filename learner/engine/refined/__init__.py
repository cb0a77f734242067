"""The learner that learns from wrong matches as well as right ones.

`reading` describes each word, `paths` finds label classes and the ways that the gold takes from a fact's
first word to its arguments, `contests` follows those ways everywhere, `fitting` weighs the conditions that
tell right from wrong, and `writing` makes rules of them. Inherited rules become the draft that these revise.
"""

from collections.abc import Sequence
from dataclasses import replace

from learner.engine.examples import Example, Progress
from learner.engine.inheritance import inherited, without_unused
from mlf.inventory import Inventory
from mlf.rules.syntax import RuleSet


def learn(
    examples: Sequence[Example],
    inventory: Inventory,
    *,
    start: RuleSet | None = None,
    progress: Progress | None = None,
) -> RuleSet:
    # NumPy and numba take a second to import, which only learning should pay.
    from learner.engine.refined import contests, fitting, paths, reading, writing

    kept = _as_draft(inherited(start, examples, inventory))
    draft = replace(kept, rules=tuple(rule for rule in kept.rules if rule.draft), revised=())
    words = reading.Words(examples, draft)
    attested = {name for name, _ in words.gold} | {name for name, _ in words.draft}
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
    """Only learned rules that themselves revise a draft cannot be part of it."""
    rules = [replace(r, draft=r.draft or r.support is None or not kept.revised) for r in kept.rules]
    return replace(kept, rules=tuple(sorted(rules, key=lambda rule: not rule.draft)))
