"""Strategies for awkward words and well-formed facts."""

from hypothesis import strategies as st

from mlf.facts import Fact, Identifier
from mlf.inventory import DEFAULT_INVENTORY, OF_MEMBERS, Layout

_PIECES = [*" '\",()[]%\\.\n\t\xa0_", "''", "\\u0020", "\\x41\\", "r-1", ",i-1", "ä", "a", "B"]
words = st.one_of(st.text(min_size=1), st.lists(st.sampled_from(_PIECES), min_size=1).map("".join))
sentences = st.lists(words, min_size=1, max_size=5).map(tuple)


@st.composite
def facts(draw, token_count):
    fact_type = draw(st.sampled_from(list(DEFAULT_INVENTORY.values())))
    identifiers = st.builds(
        Identifier, st.sampled_from("ier"), st.integers(1, token_count), st.integers(0, 1)
    )
    first = draw(identifiers)
    if fact_type.host not in ("", OF_MEMBERS):
        first = first._replace(sort=fact_type.host)
    others = [draw(st.none() | identifiers) for _ in fact_type.arguments[0 if fact_type.host else 1 :]]
    while fact_type.layout is Layout.OPEN_LIST and others and others[-1] is None:
        others.pop()
    return Fact(fact_type.name, (first, *others))
