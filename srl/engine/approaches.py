"""From votes to roles: each argument's best, or under approach D the best with no core role twice.

Approach D gives a core role to the argument that would lose most without it:

>>> roles = ["A0", "A1", "AM-TMP"]
>>> [roles[role] for role in assign_consistently(np.array([[5, 4, 0], [3, 0, 1]]), roles)]
['A1', 'A0']
"""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from srl.engine.forest import Forest, Integers, offsets
from srl.engine.samples import Samples

# A0, ARG1 and AnCora's arg0-agt, but not the references and continuations R-A0 and C-A1.
_CORE_ROLE = re.compile(r"a(rg)?\d", re.IGNORECASE)


def is_core(role: str) -> bool:
    return bool(_CORE_ROLE.match(role))


def choose_roles(votes: Integers, queries: Forest, approach: str, samples: Samples) -> Integers:
    """The number of each argument's role, from the votes by argument and role.

    The commoner role wins where votes are equal, and so where there are none.
    """
    ranking = samples.roles_by_frequency
    roles = [samples.vocabulary.roles[role] for role in ranking]
    votes = votes[:, ranking]
    choices = votes.argmax(axis=1).tolist()
    if approach == "D":
        cores = {number for number, role in enumerate(roles) if is_core(role)}
        for start, end in pairwise(offsets(queries.argument_counts).tolist()):
            core = [role for role in choices[start:end] if role in cores]
            if len(set(core)) < len(core):
                choices[start:end] = assign_consistently(votes[start:end], roles)
    return ranking[np.array(choices, np.int32)]


def assign_consistently(votes: Integers, roles: Sequence[str]) -> list[int]:
    """The roles with most votes in all and no core role twice. Between equals, earlier roles are preferred.

    If there are too few roles for that, each argument takes its own best.
    """
    from scipy.optimize import linear_sum_assignment  # takes longer to import than a corpus to label

    arguments = len(votes)
    seats = np.repeat(np.arange(len(roles)), [1 if is_core(role) else arguments for role in roles])
    if len(seats) < arguments:
        return list(votes.argmax(axis=1).tolist())
    gains = votes[:, seats].astype(np.int64) * arguments * len(roles) - seats
    return list(seats[linear_sum_assignment(gains, maximize=True)[1]].tolist())
