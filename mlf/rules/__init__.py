"""The rule language: `parse` and `render` go between text and rules, the `Interpreter` from trees to facts.

>>> from treebank.sentence import Sentence, Token
>>> from treebank.tree import Tree
>>> tokens = Token("analoge", tag="ADJA"), Token("Kassetten", tag="NN")
>>> sentence = Sentence("1", tokens, Tree((-1, 3, 3, 0), ("", "NK", "NK", ""), ("NP",)))
>>> rule_set = parse("a=[cat:ADJA] & n=[cat:NN|NE] & lp(a,n) ==> prop(a,n).")
>>> print(render(rule_set))
a = [cat: 'ADJA'] & n = [cat: 'NN'|'NE'] & lp(a,n)
==> prop(a,n).
<BLANKLINE>
>>> [derivation.fact.key for derivation in Interpreter(rule_set).interpret(sentence)]
[('prop', (1, 2))]
>>> Query("idom(phrase, noun = [cat: NN])").matches(sentence)
[{'phrase': 3, 'noun': 2}]

On the way, `expansion` writes patterns out, `planning` orders each rule's conditions into steps, and
`matching` runs the steps of all rules together over the sentence's `index`.
"""

from mlf.rules.interpreter import Derivation, Interpreter
from mlf.rules.parsing import parse
from mlf.rules.query import Query
from mlf.rules.rendering import render, render_rule
from mlf.rules.syntax import Rule, RuleSet

__all__ = ["Derivation", "Interpreter", "Query", "Rule", "RuleSet", "parse", "render", "render_rule"]
