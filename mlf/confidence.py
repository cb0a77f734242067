"""How likely a suggested fact is to be right, by its rule's record and its match's score.

>>> from mlf.facts import Fact
>>> from mlf.rules import parse
>>> def confidence(rule, score=1):
...     return round(confidence_of(Derivation(Fact("not", ()), parse(rule).rules[0], {}, score)), 2)
>>> confidence("rule (support: 98, precision: 1): v = [] ==> not(v).")
0.99
>>> confidence("rule (support: 1, precision: 1): v = [] ==> not(v).")
0.67
>>> weighted = "rule (support: 98, precision: 0.9): v = [] ==> not(v) +3 if v = [cat: VB]."
>>> confidence(weighted, score=0.1), confidence(weighted, score=4)
(0.61, 0.81)
"""

from math import log, tanh

from mlf.rules import Derivation, Rule

# What a rule is taken to have when nobody has measured it.
ASSUMED_PRECISION = 0.8
# A learned rule's record and scores come from its training gold and flatter it. These weights were fitted to
# how often learned facts are right on unseen sentences.
_BIAS, _PER_RECORD, _PER_SCORE = -0.55, 0.45, 0.27


def confidence_of(derivation: Derivation) -> float:
    """Where weighted conditions tell a rule's matches apart, score and record add up as log-odds."""
    precision = _precision(derivation.rule)
    if derivation.score == derivation.rule.weight:
        return precision
    odds = _BIAS + _PER_RECORD * log(precision / (1 - precision)) + _PER_SCORE * derivation.score
    return (1 + tanh(odds / 2)) / 2


def _precision(rule: Rule) -> float:
    """One right and one wrong match are added, so that a rule with few is not trusted blindly."""
    if rule.precision is None:
        return ASSUMED_PRECISION
    share = min(max(rule.precision, 0), 1)
    matches = min(98 if rule.support is None else rule.support, 1_000_000)
    return (share * matches + 1) / (matches + 2)
