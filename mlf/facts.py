"""An MLF is a set of facts, each anchored to the tokens of its sentence.

A fact holds the identifiers that its rule action names, in that order. The word, and an object's reifier,
follow from the first of them and are added on writing:

    object('Kassetten',r-3,i-3)    Fact("object", (i-3,))
    evt(abspielen,e-4,[_,i-3])     Fact("evt", (e-4, None, i-3))

>>> Fact("evt", (Identifier("e", 4), None, Identifier("i", 3))).key
('evt', (4, 0, 3))
>>> print(Identifier("e", 4, copy=1))
e-4.1
"""

from typing import NamedTuple


class Identifier(NamedTuple):
    """A sort (`i` individual, `e` eventuality, `r` reifier) and the number of its host token."""

    sort: str
    token: int
    copy: int = 0

    def __str__(self) -> str:
        return f"{self.sort}-{self.token}.{self.copy}" if self.copy else f"{self.sort}-{self.token}"


class Fact(NamedTuple):
    """None stands for an argument that the sentence leaves unsaid. The first identifier is never None."""

    type: str
    identifiers: tuple[Identifier | None, ...]

    @property
    def tokens(self) -> tuple[int, ...]:
        """The host of each identifier, 0 for an unsaid one."""
        return tuple(identifier.token if identifier else 0 for identifier in self.identifiers)

    @property
    def key(self) -> tuple[str, tuple[int, ...]]:
        """What must agree for two facts to count as the same."""
        return self.type, self.tokens
