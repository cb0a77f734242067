"""Nearest neighbours by costs that are learned from the training corpus.

`space` gives each argument in its context a vector, `alignment` edits one sub-tree into another with two
arguments pinned together, `labeller` finds the neighbours and counts their votes, and `training` learns the
costs and the confidence on sentences that it holds out.
"""
