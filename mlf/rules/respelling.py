r"""A rule file with its fact types under their present names. Comments, layout and lines stay as they are.

>>> from mlf.inventory import DEFAULT_INVENTORY, renamed
>>> inventory = {"not": renamed(DEFAULT_INVENTORY["not"], "neg")}
>>> respelled("not(dep(v,s)) & v = [draft: 'not/1'] ==> not(v).  % not(v)", inventory)
"not(dep(v,s)) & v = [draft: 'neg/1'] ==> neg(v).  % not(v)"
"""

import re

from mlf import declarations
from mlf.inventory import Inventory, called

_STRING = declarations.STRING.strip("/")
_COMMENT = r"[%\#][^\n]*+"
_GAP = rf"(?>\s++|{_COMMENT})*+"
_ACTION = rf"{_GAP}\w+{_GAP}\((?>{_COMMENT}|[^()])*+\)"
_VALUE = rf"{_GAP}(?:{_STRING}|[\w/]+)"
_PART = re.compile(
    rf"""{_COMMENT} | {_STRING}
    | (?P<actions> (?:==>|⟹) {_ACTION} (?:{_GAP}[,&]{_ACTION})* )
    | ^[ \t]* (?P<declaration> type[ \t]+\w[^\n]* )
    | \b (?P<opening> revise(?=\s) | (?:draft | drafted\([^()\[]*\[\s*fun) \s*(?::|!=) )
      (?P<names> {_VALUE} (?:\s*(?:\||,(?!\s*[\w.]+\s*(?::|!=))){_VALUE})* )""",
    re.VERBOSE | re.MULTILINE,
)
_ACTION_NAME = re.compile(rf"{_COMMENT}|(\w+)(?={_GAP}\()")
_NAME = re.compile(rf"{_COMMENT}|(\w+)")


def respelled(text: str, inventory: Inventory) -> str:
    """`text` must parse. Scanning it is far quicker than parsing, so pages can do it to any rule set."""
    if not any(each.later_names for each in inventory.values()):
        return text

    def name(match: re.Match[str]) -> str:
        fact_type = called(inventory, match[1] or "")
        return fact_type.label if fact_type else match[0]

    def part(match: re.Match[str]) -> str:
        if match["actions"]:
            return _ACTION_NAME.sub(name, match[0])
        if match["names"]:
            return match["opening"] + _NAME.sub(name, match["names"])
        if match["declaration"]:
            declared = declarations.parse(match[0], known=inventory)
            return declarations.render(declared) if declared.later_names else match[0]
        return match[0]

    return _PART.sub(part, text)
