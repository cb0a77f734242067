"""Finding what the input does not give: predicates, their senses, and the positions of their arguments.

>>> from treebank.frames import Argument, Frame
>>> from treebank.sentence import Sentence, Token
>>> from treebank.tree import Tree
>>> def clause(subject, verb, frames=None):
...     tokens = Token(subject, tag="NNS"), Token(verb, tag="VBP"), Token(".", tag=".")
...     return Sentence(verb, tokens, Tree((-1, 2, 0, 2), ("", "nsubj", "root", "punct")), frames)
>>> pairs = [("birds", "sing"), ("prices", "rise"), ("dogs", "bark")]
>>> agent = (Argument(1, "A0"),)
>>> finder = train([clause(noun, verb, (Frame(2, f"{verb}.01", agent),)) for noun, verb in pairs])
>>> finder.find([clause("rivers", "flow")], given="nothing")
[(Frame(predicate=2, sense='flow.01', arguments=(Argument(token=1, role=''),)),)]
"""

from srl.engine.finding.finder import Finder, train

__all__ = ["Finder", "train"]
