"""A rule set in the making: the editor's text, and the rule set that its folds come from."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate

from annotator.models import RuleSet
from annotator.rule_sets import interpreter_of, read_rules, text_of
from annotator.schemes import check_declarations, scheme_of
from learner.editing.folding import FOLDABLE, Fold, Source, with_folds_as
from mlf import declarations, rules
from mlf.rules import Interpreter, Rule
from projects.models import Project
from treebank.errors import InputError

# In characters. Hand-written rules past this many are folded.
MOST_WRITTEN = 100_000
# What was learned is folded as a whole, unless it is shorter than this.
MOST_LEARNED = 10_000

_TEXT = rf"{declarations.STRING.strip('/')}|[%#].*+"
_HEADING = re.compile(rf"rule(?>{_TEXT}|[^(])*+\((?>{_TEXT}|[^)])*+\)")
_source = lru_cache(maxsize=4)(Source)


@dataclass(frozen=True)
class Base:
    """The stored rule set that a draft starts from, if any."""

    project: Project
    stored: RuleSet | None

    @cached_property
    def interpreter(self) -> Interpreter:
        return interpreter_of(self.stored) if self.stored else Interpreter(read_rules(self.project, ""))

    @property
    def rule_set(self) -> rules.RuleSet:
        return self.interpreter.rule_set

    @cached_property
    def source(self) -> Source:
        return _source(text_of(self.stored) if self.stored else "")

    def opening_text(self) -> str:
        spans, stored = self.source.spans, self.rule_set.rules
        sizes = {(each.kind, each.number): each.end - each.start for each in spans if each.kind in FOLDABLE}
        written = [("rule", index) for index, rule in enumerate(stored) if rule.support is None]
        totals = accumulate([sizes.pop(key) for key in written])
        shown = {key for key, total in zip(written, totals, strict=True) if total <= MOST_WRITTEN}
        return self.source.folded(shown.union(sizes if sum(sizes.values()) <= MOST_LEARNED else ()))

    def names_in(self, fold: Fold) -> list[str]:
        return [self.source.of_kind[fold.kind][number].name for number in fold.numbers]

    def stand_in(self, fold: Fold) -> str:
        """One short line that declares what the fold does, so that the rules around it parse."""
        if fold.kind == "score":
            scores = self.rule_set.scores
            return " ".join(f"score {n}({','.join(scores[n].parameters)}):." for n in self.names_in(fold))
        return " ".join(f"choice {n}(a,b) = idom(a,b)." for n in self.names_in(fold) if fold.kind == "choice")

    def has(self, rule: Rule) -> bool:
        return rule in self._by_name.get((rule.name, rule.conditions), ())

    @cached_property
    def _by_name(self) -> dict[object, list[Rule]]:
        """Not a set of rules, whose hashes would take in every weighted condition."""
        found: dict[object, list[Rule]] = {}
        for rule in self.rule_set.rules:
            found.setdefault((rule.name, rule.conditions), []).append(rule)
        return found


class Draft:
    """Making one checks the text, and parses nothing folded unless a declaration that it may use is gone."""

    def __init__(self, base: Base, text: str) -> None:
        self.base, self.text = base, text
        self.folds = base.source.folds(text)
        self.shown = read_rules(base.project, with_folds_as(base.stand_in, text))
        check_declarations(scheme_of(base.project).known_types, self.shown.inventory.values())
        if self.folds and not self._keeps_declarations():
            self._parse_whole()

    def _keeps_declarations(self) -> bool:
        old, new = self.base.rule_set, self.shown
        same_patterns = all(new.patterns.get(name) == pattern for name, pattern in old.patterns.items())
        return same_patterns and old.classes.keys() <= new.classes.keys() and _usable(old) <= _usable(new)

    def _parse_whole(self) -> rules.RuleSet:
        source, text = self.base.source, self.text
        try:
            return read_rules(self.base.project, source.unfolded(text))
        except InputError as error:
            line = source.line_before_unfolding(text, error.line)
            if self.fold_at(line):
                raise InputError(f"in what is folded here: {error.cause}", line=line, column=1) from None
            raise InputError(error.cause, line=line, column=error.column, text=error.text) from None

    @cached_property
    def _source(self) -> Source:
        return Source(self.text)

    @cached_property
    def rule_set(self) -> rules.RuleSet:
        """With all that is folded. A folded rule has the line of its fold."""
        old, new = self.base.rule_set, self.shown
        everything, scores, choices = list(new.rules), dict(new.scores), dict(new.choices)
        revision = max(
            (self._source.line_at(each.start) for each in self._source.of_kind["revise"]), default=0
        )
        for fold in self.folds:
            if fold.kind == "rule":
                draft = fold.line < revision
                everything += [
                    replace(old.rules[index], line=fold.line, draft=draft) for index in fold.numbers
                ]
            elif fold.kind == "score":
                scores |= {name: old.scores[name] for name in self.base.names_in(fold)}
            else:
                choices |= {name: old.choices[name] for name in self.base.names_in(fold)}
        everything.sort(key=lambda rule: rule.line)
        return replace(new, rules=tuple(everything), scores=scores, choices=choices)

    @cached_property
    def edited(self) -> list[Rule]:
        """The rules that are new or changed."""
        return [rule for rule in self.shown.rules if not self.base.has(rule)]

    @cached_property
    def adopted(self) -> list[int]:
        """The indexes of the learned rules that were edited, or that use a score or choice that was."""
        old, new = self.base.rule_set, self.rule_set
        names = {name for name, score in new.scores.items() if (score,) != (old.scores.get(name),)}
        for name, choice in new.choices.items():
            if (choice,) != (old.choices.get(name),) or any(_uses(case, names) for case in choice.cases):
                names.add(name)
        edited = set(map(id, self.edited))
        return [
            index
            for index, rule in enumerate(new.rules)
            if rule.support is not None and (id(rule) in edited or _uses(rule, names))
        ]

    def changed_types(self) -> set[str]:
        """Facts compete only within a type, so those of any other type are as they were."""
        old, new = self.base.rule_set, self.rule_set
        if _shared_by_types(old) != _shared_by_types(new):
            return {*old.inventory, *new.inventory}
        before, after = _by_type(old), _by_type(new)
        return {name for name in before | after if before.get(name) != after.get(name)}

    def fold_at(self, line: int) -> Fold | None:
        return next((fold for fold in self.folds if fold.line == line), None)

    def rule_at(self, line: int) -> Rule | None:
        begun = [place for place, rule in enumerate(self.shown.rules) if rule.line <= line]
        if begun and line <= self._source.line_at(self._source.of_kind["rule"][begun[-1]].end):
            return self.shown.rules[begun[-1]]
        return None

    def opened(self, kind: str, number: int) -> tuple[str, int]:
        """The text with this statement of the base written out, and its line, or 0 if it was changed."""
        for fold in self.folds:
            if fold.kind == kind and number in fold.numbers:
                return self.base.source.opened(self.text, fold, number)
        code, source = self.base.source.code(kind, number).splitlines(), self._source
        same = (each for each in source.of_kind[kind] if source.code(kind, each.number).splitlines() == code)
        return self.text, next((source.line_at(each.start) for each in same), 0)

    def finished(self) -> tuple[str, rules.RuleSet]:
        """The whole text and its rules. The adopted ones have lost their support, and so are hand-written."""
        whole, source = self._parse_whole(), Source(self.base.source.unfolded(self.text))
        everything, pieces, position = list(whole.rules), [], 0
        for index in self.adopted:
            everything[index] = replace(everything[index], support=None, precision=None)
            heading = _HEADING.match(source.text, source.of_kind["rule"][index].start)
            assert heading
            pieces += [source.text[position : heading.start()], self._heading(everything[index])]
            position = heading.end()
        return "".join([*pieces, source.text[position:]]), replace(whole, rules=tuple(everything))

    def _heading(self, rule: Rule) -> str:
        first_line = rules.render_rule(replace(rule, weighted=()), self.shown.inventory).partition("\n")[0]
        return first_line.removesuffix(":") if first_line.endswith(":") else "rule"


def _uses(rule: Rule, names: set[str]) -> bool:
    return any(use.name in names for use in rule.uses)


def _usable(rule_set: rules.RuleSet) -> set[tuple[str, int]]:
    """The names of scores with their numbers of parameters, and of choices with 0."""
    scores = {(name, len(score.parameters)) for name, score in rule_set.scores.items()}
    return scores | {(name, 0) for name in rule_set.choices}


def _shared_by_types(rule_set: rules.RuleSet) -> rules.RuleSet:
    """What a rule of any type may depend on: the declarations, and the draft rules' facts."""
    return replace(rule_set, rules=tuple(rule for rule in rule_set.rules if rule.draft))


def _by_type(rule_set: rules.RuleSet) -> dict[str, list[Rule]]:
    found: dict[str, list[Rule]] = {}
    for rule in rule_set.rules:
        for action in rule.actions:
            found.setdefault(action.type, []).append(rule)
    return found
