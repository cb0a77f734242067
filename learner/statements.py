r"""A rule file as its author laid it out: statements, each with the comments that belong to it.

Cutting a file up is far quicker than parsing it, so pages can do it to any stored rule set.

>>> text = "class N = [NN].  % nouns\n\n% a thing.\nrule thing (weight: 0.5): n = [cat: N] ==> object(n).\n"
>>> [(each.kind, each.name) for each in statements(text)]
[('class', 'N'), ('rule', 'thing')]
>>> statements(text)[1].text
'% a thing.\nrule thing (weight: 0.5): n = [cat: N] ==> object(n).'
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from mlf import declarations, rules

_STRING = declarations.STRING.strip("/")
_COMMENT = r"[%\#][^\n]*+"
# As in `0.5` and `[governor.cat: VB]`.
_INNER_STOP = r"(?<=\d)\.(?=\d)|(?<=[a-z])\.(?=[a-z]+\s*(?::|!=))"
_STATEMENT = re.compile(
    rf"""(?>\s++|{_COMMENT})*+
    (?P<code> type[ \t]+\w[^\n]* | (?>[^.'"%\#]++|{_STRING}|{_COMMENT}|{_INNER_STOP})++\. )
    (?:[ \t]*{_COMMENT})?""",
    re.VERBOSE,
)
_GAP = rf"(?>\s++|{_COMMENT})*+"
_DECLARATION = re.compile(rf"(class|pattern|type|score|choice|revise)\b{_GAP}(\w+)")
_SETTINGS = rf"""\((?>[^()'"%\#]++|{_STRING}|{_COMMENT})*+\)"""
_HEADING = re.compile(rf"rule\b{_GAP}([\w-]+|{_STRING})?{_GAP}({_SETTINGS})?{_GAP}:")
_SETTING = re.compile(rf"(\w+):({_STRING}|[^,)]+)")
_KEPT = re.compile(rf"""{_COMMENT}|({_STRING}|[^\s&%#'"]+)""")
_FIRST_WEIGHTED = re.compile(r"\s(?:[+-]?\d[\d.e+-]*\s+if\b|\+\s*[^\W\d])")


@dataclass(frozen=True, slots=True)
class Statement:
    """`code` is `text` without the comments around it. `index` counts the rules, from 0."""

    kind: str
    name: str
    text: str
    code: str
    index: int | None = None

    @property
    def learned(self) -> bool:
        return "support" in self._settings()

    @property
    def meaning(self) -> str:
        """The code without what changes no result: layout, comments, and a heading but for its weight."""
        return f"{_bare(self._body())} {self._settings().get('weight', '1')}"

    @property
    def match(self) -> str:
        """The conditions and actions, without the weighted conditions."""
        return _bare(_FIRST_WEIGHTED.split(self._body(), maxsplit=1)[0].removesuffix("."))

    def _body(self) -> str:
        heading = _HEADING.match(self.code)
        return self.code[heading.end() :] if heading else self.code

    def _settings(self) -> dict[str, str]:
        heading = _HEADING.match(self.code)
        return dict(_SETTING.findall(_bare((heading and heading[2]) or "")))


def _bare(code: str) -> str:
    return "".join(_KEPT.findall(code))


def statements(text: str) -> list[Statement]:
    """The statements of a text that parses."""
    found, count = [], 0
    for match in _matches(text.removeprefix("\ufeff")):
        whole, code = match[0].strip(), match["code"]
        if declaration := _DECLARATION.match(code):
            found.append(Statement(declaration[1], declaration[2], whole, code))
        else:
            heading = _HEADING.match(code)
            found.append(Statement("rule", (heading and heading[1]) or "", whole, code, count))
            count += 1
    return found


def _matches(text: str) -> Iterator[re.Match[str]]:
    position = 0
    while match := _STATEMENT.match(text, position):
        yield match
        position = match.end()


def render_like(rule_set: rules.RuleSet, earlier: rules.RuleSet, earlier_text: str) -> str:
    """The rule set's text, in which what it shares with an earlier one keeps its wording and comments."""
    declared = {(each.kind, each.name): each.code for each in _rendered(replace(earlier, rules=()))}

    def as_rendered(statement: Statement) -> str | None:
        if statement.index is None:
            return declared.get((statement.kind, statement.name))
        return rules.render_rule(earlier.rules[statement.index], earlier.inventory)

    wording = {as_rendered(each): each.text for each in statements(earlier_text)}
    # The learner's own remarks go last, where the next rule set will not take them for a rule's comment.
    remarks = rules.render(rules.RuleSet(comment=rule_set.comment))
    worded = [f"{wording.get(each.code, each.code)}\n" for each in _rendered(rule_set)]
    return "\n".join(filter(None, [*worded, remarks]))


def _rendered(rule_set: rules.RuleSet) -> list[Statement]:
    return statements(rules.render(rule_set))
