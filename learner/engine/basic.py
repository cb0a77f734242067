"""The learner of Klenner, Rinaldi and Hess (2004), Figure 5: one rule for each gold fact.

The lowest node that dominates all of a fact's hosts is the rule's anchor. The ways from there down to the
hosts, with their literal labels and their order, are its conditions. Nothing is generalised.

>>> from mlf.facts import Identifier
>>> from mlf.files import Mlf
>>> from mlf.inventory import DEFAULT_INVENTORY
>>> from treebank.sentence import Token
>>> from treebank.tree import Tree
>>> tokens = (Token("die", tag="ART"), Token("alten", tag="ADJA"), Token("Bänder", tag="NN"))
>>> sentence = Sentence("1", tokens, Tree((-1, 4, 4, 4, 0), ("",) * 5, ("NP",)))
>>> gold = Mlf("1", sentence.forms, (Fact("prop", (Identifier("r", 2), Identifier("i", 3))),))
>>> [rule] = learn([(sentence, gold)], DEFAULT_INVENTORY).rules
>>> [(node.variable, *node.tests[0].values) for node in rule.conditions[:3]]
[('x1', 'NP'), ('x2', 'ADJA'), ('x3', 'NN')]
>>> [(relation.name, relation.source, relation.target) for relation in rule.conditions[3:]]
[('idom', 'x1', 'x2'), ('idom', 'x1', 'x3'), ('lp', 'x2', 'x3')]
>>> rule.actions
(Action(type='prop', variables=('x2', 'x3')),)
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from learner.engine.examples import Example, Progress
from learner.engine.inheritance import inherited
from mlf.facts import Fact
from mlf.inventory import Inventory
from mlf.notation import render_fact
from mlf.rules.syntax import Action, Condition, Description, Relation, Rule, RuleSet, Test
from treebank.sentence import Sentence

# A larger fragment would never be met again, and could pass the rule language's limit on variables.
MAX_NODES = 60


class _Node(NamedTuple):
    """Nodes are numbered from 1, level by level. The anchor's parent is 0."""

    parent: int
    category: str
    function: str


class _Fragment(NamedTuple):
    """The piece of tree that joins a fact's hosts, and their numbers in it (0 for an unsaid argument)."""

    type: str
    hosts: tuple[int, ...]
    nodes: tuple[_Node, ...]


def learn(
    examples: Sequence[Example],
    inventory: Inventory,
    *,
    start: RuleSet | None = None,
    progress: Progress | None = None,
) -> RuleSet:
    """Identical rules are merged and counted. The most specific come first, and so win a competition."""
    support: Counter[_Fragment] = Counter()
    first_seen: dict[_Fragment, str] = {}
    for sentence, gold in examples:
        for fact in gold.covered(gold.facts):
            fragment = _fragment(sentence, fact)
            if len(fragment.nodes) <= MAX_NODES:
                support[fragment] += 1
                if fragment not in first_seen:
                    first_seen[fragment] = render_fact(fact, gold.forms, inventory)
    rules = []
    numbers: Counter[str] = Counter()
    for fragment in sorted(
        support, key=lambda fragment: (-len(fragment.nodes), -support[fragment], fragment)
    ):
        numbers[fragment.type] += 1
        action = Action(fragment.type, tuple(_variable(host) if host else None for host in fragment.hosts))
        rules.append(
            Rule(
                tuple(_conditions(fragment.nodes)),
                (action,),
                name=f"{fragment.type}_{numbers[fragment.type]}",
                support=support[fragment],
                example=first_seen[fragment],
            )
        )
    comment = f"Learned by the basic learner. Gold sentences: {len(examples)}."
    kept = inherited(start, examples, inventory)
    if progress:
        progress(1, 1)
    return replace(kept, rules=(*kept.rules, *rules), comment=comment)


def _fragment(sentence: Sentence, fact: Fact) -> _Fragment:
    tree = sentence.tree
    hosts = [token for token in fact.tokens if token]
    anchor = tree.common_ancestor(hosts)
    above_hosts = {node for host in hosts for node in tree.path_to_root(host)}
    nodes = [_Node(0, sentence.category(anchor), "")]
    visited = [anchor]
    for number, node in enumerate(visited, 1):
        for child in filter(above_hosts.__contains__, tree.children[node]):
            # What phrase structure says with its phrases, a dependency tree says on its edges.
            function = tree.edges[child] if tree.is_dependency else ""
            nodes.append(_Node(number, sentence.category(child), function))
            visited.append(child)
    numbers = tuple(visited.index(token) + 1 if token else 0 for token in fact.tokens)
    return _Fragment(fact.type, numbers, tuple(nodes))


def _conditions(nodes: Sequence[_Node]) -> Iterator[Condition]:
    for parent, family in groupby(enumerate(nodes, 1), key=lambda numbered: numbered[1].parent):
        children = {_variable(number): node for number, node in family}
        yield from (Description(variable, _tests(node)) for variable, node in children.items())
        if parent:
            yield from (Relation("idom", _variable(parent), child) for child in children)
            yield from (Relation("lp", left, right) for left, right in pairwise(children))


def _tests(node: _Node) -> tuple[Test, ...]:
    labels = {"cat": node.category, "fun": node.function}
    return tuple(Test(feature, (label,)) for feature, label in labels.items() if label)


def _variable(number: int) -> str:
    return f"x{number}"
