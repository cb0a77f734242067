"""The fact types and sorts of the default inventory whose meaning word matching and answers rely on.

Under an inventory without one of them, what it stands for is simply never found.
"""

EVENT = "e"
REIFIER = "r"

THING = "object"
VERB = "evt"
PROPERTY = "prop"
QUANTIFIER = "quant"
PARTICLE = "part"
PREPOSITION = "prep"
LINK = "link"
COMPOUND = "compound_noun"
POSSESSION = "poss"
SAME = "same"
MEMBER = "member"
NEGATION = "not"
HOLDS = "holds"
