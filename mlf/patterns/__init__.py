"""Fact patterns: facts in the MLF notation, with variables in place of identifiers.

>>> from mlf.inventory import DEFAULT_INVENTORY
>>> from mlf.notation import parse_fact
>>> forms, lemmas = "Das Gerät spielt Kassetten ab".split(), "der Gerät spielen Kassette ab".split()
>>> lines = ["object(Gerät,r-2,i-2)", "evt(spielt,e-3,[i-2,i-4])", "part(ab,r-5,e-3)"]
>>> facts = [parse_fact(line, forms, DEFAULT_INVENTORY) for line in lines]
>>> pattern = parse_pattern("evt(abspielen,E,[X,Y]), object(Gerät,_,X)", DEFAULT_INVENTORY)
>>> (found,) = match(pattern, facts, Words(forms, lemmas, facts))
>>> {variable: str(identifier) for variable, identifier in found.bindings.items()}, found.tokens
({'E': 'e-3', 'X': 'i-2', 'Y': 'i-4'}, [2, 3, 4])

A variable begins with a capital and stands for something that the sentence says; `_` stands for anything,
and so does what a list leaves off at its end. In the place of a word, only one capital and digits make a
variable (`W`, `W2`), and `a|b` is either word. `?` marks a variable as what is asked for.

`goals` reads and writes patterns, `matching` finds their facts, `words` says when words match, and
`replacements` rewrites what a pattern has matched.
"""

from mlf.patterns.goals import Goal, Pattern, parse_pattern, render_pattern
from mlf.patterns.matching import Match, TooManyWaysError, match
from mlf.patterns.words import Words

__all__ = [
    "Goal",
    "Match",
    "Pattern",
    "TooManyWaysError",
    "Words",
    "match",
    "parse_pattern",
    "render_pattern",
]
