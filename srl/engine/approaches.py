"""From votes to roles: the paper's approaches A to D.

Approach D gives a core role to the argument that would lose most without it:

>>> roles = ["A0", "A1", "AM-TMP"]
>>> [roles[role] for role in assign_consistently(np.array([[5, 4, 0], [3, 0, 1]]), roles)]
['A1', 'A0']
"""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from srl.engine.forest import KIND, Forest, Integers, offsets
from srl.engine.kernels import COMPLETE, FIRST, MAJORITY
from srl.engine.search import Progress, Search
from srl.engine.subtrees import ARGUMENT

_VOTERS = {"A": [FIRST], "B": [MAJORITY], "C": [COMPLETE, FIRST], "D": [MAJORITY]}

# A0, ARG1 and AnCora's arg0-agt, but not the references and continuations R-A0 and C-A1.
_CORE_ROLE = re.compile(r"a(rg)?\d", re.IGNORECASE)


def choose_roles(
    search: Search, queries: Forest, approach: str, names: Sequence[str], progress: Progress | None
) -> list[str]:
    """A role for each node of the queries, empty where it is no argument.

    The commoner role wins where votes are equal, and so where there are none.
    """
    frequencies = np.bincount(search.index.roles)
    ranking = [role for role in np.argsort(-frequencies, kind="stable").tolist() if names[role]]
    roles = [names[role] for role in ranking]
    is_argument = queries.nodes[:, KIND] & ARGUMENT > 0
    votes = search.votes(queries, _VOTERS[approach], progress)[is_argument][:, ranking]
    choices = votes.argmax(axis=1).tolist()
    if approach == "D":
        for start, end in pairwise(offsets(is_argument.astype(np.int32))[queries.starts].tolist()):
            core = [role for role in choices[start:end] if _CORE_ROLE.match(roles[role])]
            if len(set(core)) < len(core):
                choices[start:end] = assign_consistently(votes[start:end], roles)
    chosen = iter(choices)
    return [roles[next(chosen)] if argument else "" for argument in is_argument.tolist()]


def assign_consistently(votes: Integers, roles: Sequence[str]) -> list[int]:
    """The roles with most votes in all and no core role twice. Between equals, earlier roles are preferred.

    If there are too few roles for that, each argument takes its own best.
    """
    from scipy.optimize import linear_sum_assignment  # takes longer to import than a corpus to label

    arguments = len(votes)
    seats = np.repeat(np.arange(len(roles)), [1 if _CORE_ROLE.match(role) else arguments for role in roles])
    if len(seats) < arguments:
        return list(votes.argmax(axis=1).tolist())
    gains = votes[:, seats].astype(np.int64) * arguments * len(roles) - seats
    return list(seats[linear_sum_assignment(gains, maximize=True)[1]].tolist())
