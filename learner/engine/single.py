"""Learning from a single correction: a rule for an added fact, or an exception for a deleted one.

An added fact starts from the basic learner's fragment, a deleted one from the rules that make it. Clues from
the corrected sentence, such as a function label or a lemma, are then added until the gold takes no harm.

>>> from mlf.files import Mlf
>>> from mlf.facts import Identifier
>>> from mlf.rules import parse, render_rule
>>> from treebank.sentence import Token
>>> from treebank.tree import Tree
>>> sentence = Sentence("1", (Token("today", tag="NN"),), Tree((-1, 0), ("", "root"), ()))
>>> nouns = Interpreter(parse("n = [cat: NN] ==> object(n)."))
>>> deleted = Fact("object", (Identifier("i", 1),))
>>> lesson = learn_from(deleted, (sentence, Mlf("1", sentence.forms, ())), nouns, gold=[])
>>> print(render_rule(*lesson.replaced[0]))
n = [cat: 'NN'] & not(n = [lemma: 'today'])
==> object(n).
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from learner.engine import basic
from learner.engine.examples import Example
from learner.engine.solo import Solo, contest_of
from mlf.facts import Fact
from mlf.inventory import Inventory
from mlf.notation import render_fact
from mlf.rules import Derivation, Interpreter, Rule, RuleSet
from mlf.rules.syntax import Action, Condition, Description, Not, Relation, Test, variables
from treebank.errors import WorkbenchError
from treebank.heads import lexical_heads
from treebank.sentence import Sentence

MAX_CLUES = 6
# A label that does nearly as well as a lemma will be of use in more sentences.
_LEMMA_DISCOUNT = 0.6


@dataclass(frozen=True)
class Lesson:
    """Rules to add at the end, and what takes the place of the rules with these indexes."""

    added: tuple[Rule, ...] = ()
    replaced: Mapping[int, tuple[Rule, ...]] = field(default_factory=dict)


class _Clue(NamedTuple):
    """A feature of a variable's node or of one beside it. `lacks` says that no child has it."""

    variable: str
    where: Literal["self", "head", "parent", "child", "lacks"]
    feature: str
    value: str


class _Match(NamedTuple):
    """`children` has the `lacks` clues that do not hold."""

    clues: frozenset[_Clue]
    children: frozenset[_Clue]

    def fits(self, clue: _Clue) -> bool:
        return clue not in self.children if clue.where == "lacks" else clue in self.clues


def learn_from(fact: Fact, corrected: Example, in_use: Interpreter, gold: Sequence[Example]) -> Lesson:
    """What makes the rules suggest the fact if the corrected sentence has it, and drop it if not."""
    sentence, mlf = corrected
    wanted = fact.key in {each.key for each in mlf.facts}
    if wanted == any(each.fact.key == fact.key for each in in_use.interpret(sentence)):
        raise WorkbenchError(f"The rules in use already {'suggest' if wanted else 'leave out'} this fact.")
    examples = [corrected, *(example for example in gold if example[1].covered([fact]))]
    if wanted:
        return Lesson(added=(_rule_for(fact, in_use, examples),))
    return Lesson(replaced=_exceptions_for(fact, in_use, examples))


def _rule_for(fact: Fact, in_use: Interpreter, examples: Sequence[Example]) -> Rule:
    (sentence, mlf), inventory = examples[0], in_use.rule_set.inventory
    fragments = basic.learn([(sentence, replace(mlf, facts=(fact,)))], inventory)
    alone = Interpreter(fragments)
    seed = next((each for each in alone.candidates(sentence) if each.fact.key == fact.key), None)
    if seed is None:
        raise WorkbenchError(
            "No rule can make this fact: it names a word twice, or its words are too far apart."
        )
    helped, harmed, best_rival = [], [], 0.0
    for tree, gold in examples:
        if found := alone.candidates(tree):
            right, winners = {each.key for each in gold.facts}, in_use.interpret(tree)
            suggested = {each.fact.key for each in winners}
            for match in found:
                if match.fact.key not in suggested and match.fact.key in right:
                    helped.append(_match(tree, match.nodes))
                    rivals = [each.score for each in winners if _compete(each.fact, match.fact, inventory)]
                    best_rival = max([best_rival, *rivals])
                elif match.fact.key not in right and (match.fact.key not in suggested or tree is sentence):
                    harmed.append(_match(tree, match.nodes))
    clues = _specialise(_match(sentence, seed.nodes), helped, harmed)
    return Rule(
        _with_clues(seed.rule.conditions, clues),
        seed.rule.actions,
        name=_free_name(f"{fact.type}_{sentence.forms[fact.tokens[0] - 1]}", in_use.rule_set),
        weight=math.floor(best_rival) + 1,
        example=render_fact(fact, sentence.forms, inventory),
    )


def _exceptions_for(
    fact: Fact, in_use: Interpreter, examples: Sequence[Example]
) -> dict[int, tuple[Rule, ...]]:
    """Every match that could win the fact's place gets one, or the runner-up would be the next error."""
    (sentence, mlf), rule_set = examples[0], in_use.rule_set
    right = {each.key for each in mlf.facts}

    def unwanted(matches: list[Derivation]) -> Iterator[Derivation]:
        rivals = (each for each in matches if _compete(each.fact, fact, rule_set.inventory))
        return (each for each in rivals if each.score > 0 and each.fact.key not in right)

    def excepting(rule: Rule) -> Rule:
        for _ in range(MAX_CLUES):
            alone = Solo(rule, rule_set)
            if (seed := next(unwanted(alone.matches(sentence)), None)) is None:
                break
            rule = replace(rule, conditions=(*rule.conditions, _exception(seed, alone, examples)))
        return rule

    # A draft rule's fact of a revised type is only evidence.
    culprits = {
        id(each.rule)
        for each in unwanted(in_use.candidates(sentence))
        if not (each.rule.draft and fact.type in rule_set.revised)
    }
    return {
        index: tuple(
            excepting(part) if part.actions[0].type == fact.type else part for part in _parts(rule, fact.type)
        )
        for index, rule in enumerate(rule_set.rules)
        if id(rule) in culprits
    }


def _parts(rule: Rule, fact_type: str) -> list[Rule]:
    """Each action of the type gets a rule of its own, so that an exception spares the others."""
    groups: list[tuple[Action, ...]] = [(action,) for action in rule.actions if action.type == fact_type]
    groups.append(tuple(action for action in rule.actions if action.type != fact_type))
    return [replace(rule, actions=actions, support=None, precision=None) for actions in groups if actions]


def _exception(seed: Derivation, alone: Solo, examples: Sequence[Example]) -> Not:
    # What a choice binds is not open to conditions.
    bound = seed.nodes.keys() & variables(seed.rule.conditions).keys()
    names = [name for name in seed.rule.actions[0].variables if name and name in bound]

    def match(tree: Sentence, found: Derivation) -> _Match:
        return _match(tree, {name: found.nodes[name] for name in names if name in found.nodes}, True)

    helped: list[_Match] = []
    harmed: list[_Match] = []
    for tree, gold in examples:
        right = {each.key for each in gold.facts}
        for found in alone.winners(tree):
            (harmed if found.fact.key in right else helped).append(match(tree, found))
    if not names:
        raise WorkbenchError("The rule that makes this fact leaves nothing to set a condition on.")
    own = match(examples[0][0], seed)
    clues = _specialise(own, helped, harmed)
    # With no second error to speak for it, an exception is for this word alone.
    if not clues or sum(all(map(each.fits, clues)) for each in helped) < 2:
        lemma = [clue for clue in own.clues if clue.variable == names[0] and clue.feature == "lemma"]
        clues = _needed([*lemma, *(clue for clue in clues if clue not in lemma)], harmed, keep=len(lemma))
    return Not(_with_clues((), clues))


def _compete(one: Fact, other: Fact, inventory: Inventory) -> bool:
    return contest_of(one, inventory) == contest_of(other, inventory)


def _match(sentence: Sentence, nodes: Mapping[str, int], heads: bool = False) -> _Match:
    tree, clues, children = sentence.tree, set(), set()
    head_of = lexical_heads(sentence) if heads and not tree.is_dependency else None
    taken = {*nodes.values(), *(head_of[node] for node in nodes.values() if head_of)}

    def label(node: int) -> tuple[str, str]:
        return ("fun", tree.edges[node]) if tree.edges[node] else ("cat", sentence.category(node))

    for name, node in nodes.items():
        clues |= {_Clue(name, "self", "cat", sentence.category(node)), _Clue(name, "self", *label(node))}
        if tree.is_token(node):
            clues.add(_Clue(name, "self", "lemma", sentence.token(node).lemma_or_form))
        elif head_of and head_of[node]:
            clues.add(_Clue(name, "head", "lemma", sentence.token(head_of[node]).lemma_or_form))
        for child in tree.children[node]:
            children.add(_Clue(name, "lacks", *label(child)))
            if child not in taken:
                clues.add(_Clue(name, "child", *label(child)))
    name, node = next(iter(nodes.items()), ("", 0))
    if node and (parent := tree.parents[node]) not in taken:
        clues.add(_Clue(name, "parent", "cat", sentence.category(parent)))
    return _Match(frozenset(clue for clue in clues if clue.value), frozenset(children))


def _specialise(seed: _Match, helped: Sequence[_Match], harmed: Sequence[_Match]) -> list[_Clue]:
    """Clues that fit the seed, chosen one by one to shut out the `harmed` and keep the `helped`."""
    candidates = sorted(seed.clues.union(*(each.children - seed.children for each in harmed)))
    chosen: list[_Clue] = []
    left = harmed
    while left and len(chosen) < MAX_CLUES:
        worth = {clue: _worth(clue, helped, left) for clue in candidates}
        best = max(candidates, key=lambda clue: (worth[clue], clue.where == "self"))
        if not worth[best]:
            break
        chosen.append(best)
        helped, left = ([each for each in matches if each.fits(best)] for matches in (helped, left))
    return _needed(chosen, harmed)


def _worth(clue: _Clue, helped: Sequence[_Match], harmed: Sequence[_Match]) -> float:
    shut_out = sum(not each.fits(clue) for each in harmed)
    kept = 1 + sum(each.fits(clue) for each in helped)
    return shut_out * kept * (_LEMMA_DISCOUNT if clue.feature == "lemma" else 1)


def _needed(clues: list[_Clue], harmed: Sequence[_Match], keep: int = 0) -> list[_Clue]:
    """Drops the clues, after the first `keep`, that later ones have made idle."""

    def harm(clues: list[_Clue]) -> int:
        return sum(all(map(each.fits, clues)) for each in harmed)

    for clue in clues[keep:]:
        others = [each for each in clues if each != clue]
        if harm(others) == harm(clues):
            clues = others
    return clues


def _with_clues(conditions: Sequence[Condition], clues: Sequence[_Clue]) -> tuple[Condition, ...]:
    extended = list(conditions)
    for number, (name, where, feature, value) in enumerate(clues, 1):
        tests, other = (Test(feature, (value,)),), f"{name}_{where}{number}"
        described = Description(other, tests)
        match where:
            case "self":
                _describe(extended, name, tests)
            case "head":
                extended += [Relation("head", name, other), described]
            case "parent":
                extended += [Relation("idom", other, name), described]
            case "child":
                extended += [Relation("idom", name, other), described]
            case "lacks":
                extended.append(Not((Relation("idom", name, other), described)))
    return tuple(extended)


def _describe(conditions: list[Condition], name: str, tests: tuple[Test, ...]) -> None:
    for place, condition in enumerate(conditions):
        if isinstance(condition, Description) and condition.variable == name:
            conditions[place] = Description(name, condition.tests + tests)
            return
    conditions.append(Description(name, tests))


def _free_name(name: str, rule_set: RuleSet) -> str:
    taken = {rule.name for rule in rule_set.rules}
    numbered = (f"{name}_{number}" for number in range(2, len(taken) + 3))
    return next(each for each in (name, *numbered) if each not in taken)
