"""The grammar of the rule language, and its syntax errors in a linguist's words."""

from lark import UnexpectedCharacters, UnexpectedToken

from mlf.declarations import STRING
from mlf.rules.syntax import FEATURES, NEIGHBOURS

# A test of `kind` takes the general way, where its value is checked.
_BRIEF_FEATURE = rf"(({'|'.join(NEIGHBOURS)})\.)?({'|'.join(f for f in FEATURES if f != 'kind')})"

# Learned rule sets consist mostly of `a = [cat: 'NN']` and `idom(a,b)`. Spelt just so, each is read as
# one BRIEF token, which is several times faster; any other spelling takes the general way to the same value.
GRAMMAR = rf"""
rules: (_declaration | score | choice | rule | revision)*
query: _declaration* alternatives "."?
_declaration: label_class | pattern | fact_type

fact_type: TYPE
label_class: "class" NAME "=" "[" _value ("," _value)* ","? "]" "."
pattern: pattern_head "=" alternatives "."
pattern_head: "pattern" NAME "(" NAME ("," NAME)* ")"

rule: [heading] conjunction ARROW actions _term* "."
score: SCORE parameters ":" weighted* "."
choice: CHOICE parameters "=" case ("|" case)* "."
parameters: NAME "(" NAME ("," NAME)* ")"
case: [heading] conjunction _term*
revision: REVISE NAME ("," NAME)* "."
heading: RULE [RULE_NAME | STRING] ("(" setting ("," setting)* ")")? ":"
setting: NAME ":" (NUMBER | STRING)
actions: action (("," | "&") action)*
action: NAME "(" _place ("," _place)* ")"
_place: NAME | places
places: "[" (NAME ("," NAME)*)? "]"
_term: weighted | use
weighted: NUMBER "if" conjunction
use: "+" [OPTIONAL] parameters

alternatives: conjunction ("|" conjunction)*
conjunction: _condition ("&"? _condition)*
brief_relation: BRIEF_RELATION
brief_description: BRIEF_DESCRIPTION
_condition: brief_relation | brief_description | description | predicate | negation | maybe
    | "(" alternatives ")"
negation: NOT "(" alternatives ")"
maybe: OPTIONAL "(" alternatives ("else" alternatives)* ")"
predicate: NAME "(" _argument ("," _argument)* ")"
_argument: NAME | description | nodes | tests | NUMBER
nodes: "[" (NAME | description) ("," (NAME | description))* "]"

description: NAME "=" tests
tests: "[" (test ("," test)*)? "]"
test: (NAME | NEIGHBOURS_FEATURE) (IS | IS_NOT) _value ("|" _value)*
_value: LABEL | STRING | wildcard
wildcard: "~" STRING

BRIEF_RELATION.2: /(idom|dep|lp|head|before|next)\([a-z]\w*,[a-z]\w*\)/
BRIEF_DESCRIPTION.2: /[a-z]\w* = \[({_BRIEF_FEATURE}): '[^'\\\n]*'\]/
TYPE.2: /type[ \t]+\w[^\n]*/
NEIGHBOURS_FEATURE.2: /[a-z]+\.[a-z]+(?=\s*(:|!=))/
SCORE.2: /score(?=\s+\w)/
CHOICE.2: /choice(?=\s+\w)/
REVISE.2: /revise(?=\s+\w)/
RULE: "rule"
NOT: "not"
OPTIONAL: "optional"
ARROW: "==>" | "⟹"
IS: ":"
IS_NOT: "!="
NAME: /[^\W\d]\w*/
RULE_NAME: /[\w-]+/
LABEL: /[\w$-][\w:=$+\/-]*/
NUMBER: /[+-]?[0-9]+(\.[0-9]+)?(e[+-]?[0-9]+)?/
STRING: {STRING}
%ignore /\s+|[%#].*/
"""

_TERMINALS = {
    "NAME": "a name",
    "RULE_NAME": "a name",
    "LABEL": "a value",
    "STRING": "quoted text",
    "NUMBER": "a number",
    "ARROW": "'==>'",
    "AMPERSAND": "'&'",
    "COMMA": "','",
    "VBAR": "'|'",
    "IS": "':'",
    "IS_NOT": "'!='",
    "EQUAL": "'='",
    "LPAR": "'('",
    "RPAR": "')'",
    "LSQB": "'['",
    "RSQB": "']'",
    "DOT": "'.'",
    "IF": "'if'",
}


def explain(error: UnexpectedCharacters | UnexpectedToken, acceptable: set[str]) -> str:
    """The cause of a syntax error, given the terminals that could have come instead."""
    if isinstance(error, UnexpectedToken):
        found = "the end of the text" if error.token.type == "$END" else repr(error.token.value[:30])
    elif error.char in "'\"":
        return "this quote is not closed on its line"
    else:
        found = repr(error.char)
    expected = dict.fromkeys(words for terminal, words in _TERMINALS.items() if terminal in acceptable)
    return f"expected {' or '.join(expected) or 'nothing more'}, but found {found}"
