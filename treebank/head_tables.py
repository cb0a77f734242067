"""Which child heads a phrase that has no `HD` edge, in the manner of Collins's head tables.

An entry is a list of searches, tried in turn. Each takes the first or the last child of the given categories.
Content words are preferred, because they host the facts: a PP is headed by its noun.
"""

from collections.abc import Mapping
from typing import NamedTuple

FIRST, LAST = 0, -1


class Search(NamedTuple):
    """No `categories` means any child."""

    end: int
    categories: frozenset[str]


def first(categories: str = "") -> Search:
    return Search(FIRST, frozenset(categories.split()))


def last(categories: str = "") -> Search:
    return Search(LAST, frozenset(categories.split()))


HeadTable = Mapping[str, tuple[Search, ...]]

# The first noun heads both "die Stadt Bern" and "eine Tasse Tee".
_GERMAN_NOMINAL = (
    first("NN NX NCX"),
    last("NE PN MPN EN-ADD"),
    first("CNP NP"),
    last("PPER PDS PIS PRELS PWS PRF PPOSS"),
    last("CARD NM FM XY CH TRUNC"),
    last("ADJA ADJD AP CAP AA ADV AVP CAVP PIAT PIDAT"),
    first("S CS VP CVP CO PP CPP"),
    first("PROAV PAV PROP PWAV"),
)
_GERMAN_CLAUSE = (
    first("VVFIN VMFIN VAFIN VVIMP VAIMP LK"),
    last("VVINF VVIZU VVPP VZ CVZ VMINF VMPP VAINF VAPP VC"),
    first("VP CVP FKOORD"),
    first("S CS SIMPX"),
    last("AP CAP ADJD"),
    first("NP CNP NN PN MPN NE MF"),
)

# Negra and TIGER, and the phrases of TüBa-D/Z, which has the same tags.
GERMAN: HeadTable = {
    **dict.fromkeys(("NP", "PP", "NX", "NCX", "PX"), _GERMAN_NOMINAL),
    **dict.fromkeys(("S", "VP", "VZ", "SIMPX", "R-SIMPX", "P-SIMPX", "FKONJ"), _GERMAN_CLAUSE),
    **dict.fromkeys(("AP", "AA", "MTA"), (last("ADJA ADJD AP CAP VVPP"), last("CARD NM PIAT PIS"))),
    **dict.fromkeys(("PN", "MPN"), (last("NE NN PN MPN NP"), last())),
    "NM": (last(),),
    "AVP": (last("ADV AVP CAVP PROAV PAV PWAV"),),
    "DL": (first("S CS"),),
}

_VERBS = "VB VBD VBG VBN VBP VBZ"
_ENGLISH_NOMINAL = (
    last("NN NNS NNP NNPS NX NML"),
    first("NP WHNP"),
    last("PRP EX WP $"),
    last("CD QP FW"),
    last("JJ JJR JJS ADJP VBG"),
    last("DT WDT RB"),
)
_ENGLISH_CLAUSE = (
    first("VP"),
    first(f"{_VERBS} MD"),
    first("S SQ SINV SBARQ"),
    last("ADJP UCP"),
    last("NP"),
)

PENN: HeadTable = {
    **dict.fromkeys(("NP", "NX", "NML", "NAC", "WHNP"), _ENGLISH_NOMINAL),
    **dict.fromkeys(("S", "SQ", "SINV", "SBARQ", "VP", "RRC"), _ENGLISH_CLAUSE),
    **dict.fromkeys(("PP", "WHPP"), (first("NP WHNP"), first("S SBAR PP ADJP UCP"), last("ADVP"), last())),
    **dict.fromkeys(("ADJP", "WHADJP"), (last("JJ JJR JJS VBN VBG"), first("ADJP"), last("NN NNS NNP CD"))),
    **dict.fromkeys(("ADVP", "WHADVP"), (last("RB RBR RBS WRB"), first("ADVP"), last("JJ JJR JJS IN RP"))),
    "SBAR": (first("S SQ SINV SBAR FRAG"),),
    "QP": (first("$"), last("CD"), last()),
    "FRAG": (first("VP S"), first("NP"), first()),
    "PRN": (first("S SINV VP NP PP"), first()),
}
