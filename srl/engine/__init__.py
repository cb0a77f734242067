"""Semantic role labelling by the nearest labelled sub-trees, after Franco-Penya (2010).

>>> from treebank.frames import Argument, Frame
>>> from treebank.sentence import Sentence, Token
>>> from treebank.tree import Tree
>>> def clause(subject, verb, role):
...     tokens = Token(subject, tag="NNS"), Token(verb, tag="VBP")
...     tree = Tree(parents=(-1, 2, 0), edges=("", "nsubj", "root"))
...     return Sentence(f"{subject} {verb}", tokens, tree, (Frame(2, "", (Argument(1, role),)),))
>>> model = train([clause("birds", "sing", "A0"), clause("prices", "rise", "A1")], "hamming")
>>> query = clause("rivers", "rise", "?")
>>> model.label([query])
[(Frame(predicate=2, sense='', arguments=(Argument(token=1, role='A1'),)),)]
>>> [(near.origin.sentence, near.distance) for near in next(model.neighbours([query], k=2)).neighbours]
[('prices rise', 0.25), ('birds sing', 0.75)]
"""

from srl.engine.evidence import Edit, Explanation, Vote
from srl.engine.model import Model, Suggested, load, train

__all__ = ["Edit", "Explanation", "Model", "Suggested", "Vote", "load", "train"]
