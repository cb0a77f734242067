"""Sentence ids repeat between files, so an export of several files renames those that collide.

>>> ids = UniqueIds()
>>> [ids.claim(id) for id in ("s1", "s2", "s1", "s1")]
['s1', 's2', 's1-2', 's1-3']
>>> before_renaming("s1-2")
's1'
"""

import re


class UniqueIds:
    """The ids of one file that is being written."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def claim(self, wanted: str) -> str:
        """The id itself the first time, then with the next free number."""
        granted = wanted
        while granted in self._uses:
            self._uses[wanted] += 1
            granted = f"{wanted}-{self._uses[wanted]}"
        self._uses[granted] = 1
        return granted


def before_renaming(sentence_id: str) -> str:
    """What the id was, supposing that it has been renamed."""
    return re.sub(r"-[0-9]+$", "", sentence_id)
