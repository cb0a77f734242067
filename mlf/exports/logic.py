"""MLFs as closed first-order formulas in the syntax of `nltk.sem.logic`, one for each sentence.

    object('Eva',r-1,i-1).  evt(kommt,e-2,[i-1]).  not(e-2).
    exists r1 x1 e2.(object(w_Eva,r1,x1) & evt(w_kommt,e2) & evt_1(e2,x1) & -holds(e2))

An MLF has no scopes. As in Hobbs, "Ontological Promiscuity" (1985), an eventuality exists whether or not it
is real, so negation denies only that it holds. An open list gives an atom for each argument, so that every
predicate has one arity.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from mlf.atoms import quote
from mlf.exports.terms import term_of
from mlf.facts import Fact, Identifier
from mlf.files import Mlf
from mlf.inventory import Inventory, Layout

# NLTK refuses a formula that is nested 200 deep, and each variable and each `&` in a row is one level.
MOST_VARIABLES = 100
_LONGEST_CONJUNCTION = 25

_TRUE = "all x.(x = x)"
# First names, which no renaming changes.
_NEGATION, _HOLDING = "not", "holds"
_KEYWORD_OR_VARIABLE = re.compile(r"not|some|exists?|all|forall|iota|and|or|implies|iff|[A-Za-z]\d*")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]")

Atom = tuple[str, list[str]]


def write(mlfs: Iterable[Mlf], inventory: Inventory) -> Iterator[str]:
    for number, mlf in enumerate(mlfs, 1):
        formula = _Translation(mlf, inventory, number).formula()
        yield f"# {quote(mlf.id)}: {quote(' '.join(mlf.forms))}\n{formula}\n\n"


class _Translation:
    def __init__(self, mlf: Mlf, inventory: Inventory, number: int) -> None:
        self.mlf = mlf
        self.inventory = inventory
        self.number = number
        self.variables: dict[str, None] = {}
        self.unsaid = count(1)

    def formula(self) -> str:
        atoms = [atom for fact in self.mlf.facts for atom in self._atoms(fact)]
        if not atoms:
            return _TRUE
        literals = [f"{predicate}({','.join(arguments)})" for predicate, arguments in atoms]
        return f"exists {' '.join(self.variables)}.{_conjunction(literals)}"

    def _atoms(self, fact: Fact) -> Iterator[Atom]:
        term = term_of(fact, self.mlf, self.inventory)
        predicate = _predicate(fact.type, self.inventory)
        host = [] if term.word is None else [_constant(term.word), *map(self._symbol, term.introduced)]
        if self.inventory[fact.type].layout is not Layout.OPEN_LIST:
            yield predicate, [*host, *map(self._symbol, term.arguments)]
            return
        yield predicate, host
        for place, argument in enumerate(term.arguments, 1):
            if argument:
                yield f"{predicate}_{place}", [host[-1], self._symbol(argument)]

    def _symbol(self, identifier: Identifier | None) -> str:
        """A variable, or a Skolem constant once there are too many."""
        name = self._variable(identifier) if identifier else f"u{next(self.unsaid)}"
        if len(self.variables) < MOST_VARIABLES:
            self.variables[name] = None
        return name if name in self.variables else f"sk{self.number}_{name}"

    def _variable(self, identifier: Identifier) -> str:
        """NLTK allows one letter and digits. No token begins with a zero, so copies do."""
        letter = "x" if identifier.sort == "i" else identifier.sort
        if not identifier.copy:
            return f"{letter}{identifier.token}"
        return f"{letter}0{identifier.copy}{identifier.token:0{len(str(len(self.mlf.forms)))}}"


def _predicate(name: str, inventory: Inventory) -> str:
    if name == _NEGATION:
        return f"-{_predicate(_HOLDING, inventory)}"
    label = inventory[name].label if name in inventory else name
    return f"type_{label}" if _KEYWORD_OR_VARIABLE.fullmatch(label) else label


def _constant(word: str) -> str:
    return "w_" + _NOT_ALPHANUMERIC.sub(lambda match: f"_{ord(match[0]):x}_", word)


def _conjunction(parts: list[str]) -> str:
    if len(parts) <= _LONGEST_CONJUNCTION:
        return f"({' & '.join(parts)})"
    starts = range(0, len(parts), _LONGEST_CONJUNCTION)
    return _conjunction([_conjunction(parts[start : start + _LONGEST_CONJUNCTION]) for start in starts])
