"""Keeping sentence ids apart.

>>> ids = UniqueIds()
>>> [ids.claim(wanted) for wanted in ["s1", "s2", "s1", "s1"]]
['s1', 's2', 's1-2', 's1-3']
"""


class UniqueIds:
    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def claim(self, wanted: str) -> str:
        """The id itself the first time, and with a number after that."""
        granted = wanted
        while granted in self._uses:
            self._uses[wanted] += 1
            granted = f"{wanted}-{self._uses[wanted]}"
        self._uses[granted] = 1
        return granted
