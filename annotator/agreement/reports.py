"""Agreement in figures. One that is undefined is None. Types and roles have their present names."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Count, Max, Sum

from annotator.agreement.tallies import PairTally, Tally
from annotator.agreement.versions import full_entries, full_rounds
from annotator.models import Corpus, Task
from annotator.schemes import Terms, scheme_of
from projects.models import Project
from treebank.agreement import BOTH, Cause, Kind

_TITLES = {
    Kind.MISSING: "{} missing",
    Kind.ARGUMENTS: "{} with other arguments",
    Kind.TYPE: "{} or {}",
    Kind.ROLE: "{} or {}",
    Kind.UNMARKED: "{} unmarked",
    Kind.PREDICATE: "Predicate unmarked",
    Kind.SENSE: "Another sense",
}


@dataclass(frozen=True)
class Figures:
    """`identical` rounds show no difference. `f1` is of whole facts, or of labelled arguments.

    The rest is for roles: `identification_f1` is about which tokens are arguments, and `kappa` and `alpha`
    are about the roles of the `shared_arguments`, which at least two people marked.
    """

    rounds: int
    identical: int
    f1: float | None
    identification_f1: float | None = None
    shared_arguments: int | None = None
    kappa: float | None = None
    alpha: float | None = None


@dataclass(frozen=True)
class TypeFigures:
    """A fact type or role. Of those `marked` by either person of a pair, the share `f1` has a match."""

    name: str
    marked: int
    f1: float


@dataclass(frozen=True)
class PairFigures:
    people: tuple[str, str]
    figures: Figures


@dataclass(frozen=True)
class Disagreement:
    """`key` names it, whatever is renamed. `count` is over all pairs, in so many `sentences`."""

    key: str
    title: str
    count: int
    sentences: int


@dataclass(frozen=True)
class Report:
    """The commonest type and disagreement come first."""

    overall: Figures
    by_type: list[TypeFigures]
    by_pair: list[PairFigures]
    disagreements: list[Disagreement]


@dataclass(frozen=True)
class Agreement:
    """A report on the full rounds with suggestions, and one on those without. None where there are none."""

    task: str
    assisted: Report | None
    unassisted: Report | None

    @property
    def reports(self) -> list[tuple[bool, Report]]:
        """Those that there are, each with whether its rounds were assisted."""
        both = (True, self.assisted), (False, self.unassisted)
        return [(assisted, report) for assisted, report in both if report]


def agreement_of(project: Project, task: str, corpora: Sequence[Corpus] = ()) -> Agreement:
    """In these corpora, or else in all."""
    terms, tallies = scheme_of(project), tallies_of(project, task, corpora)
    assisted, unassisted = (_report(tallies[each], terms) for each in (True, False))
    return Agreement(str(task), assisted, unassisted)


def tallies_of(project: Project, task: str, corpora: Sequence[Corpus]) -> Mapping[bool, Tally]:
    """By whether the rounds were assisted. They are counted again only when an entry has come or changed."""
    entries = full_entries(project, task, corpora)
    state = entries.aggregate(Count("pk"), Sum("revision"), Max("revision__created_at"))
    return _tallies(project, task, tuple(corpora), tuple(state.values()))


@lru_cache(maxsize=8)
def _tallies(project: Project, task: str, corpora: tuple[Corpus, ...], state: object) -> Mapping[bool, Tally]:
    tallies = {assisted: Tally(task) for assisted in (True, False)}
    rounds = list(full_rounds(full_entries(project, task, corpora), task))
    known_types = scheme_of(project).known_types
    for round in rounds:
        tallies[round.assisted].add(round, known_types)
    return tallies


def key_of(cause: Cause) -> str:
    return " ".join((cause.kind, *cause.labels))


def title_of(cause: Cause, task: str, terms: Terms) -> str:
    return _TITLES[cause.kind].format(*map(namer(task, terms), cause.labels))


def namer(task: str, terms: Terms) -> Callable[[str], str]:
    if task == Task.MLF:
        return terms.type_label
    return lambda label: " and ".join(map(terms.role_label, label.split(BOTH)))


def _report(tally: Tally, terms: Terms) -> Report | None:
    if not tally.rounds:
        return None
    task, pairs = tally.task, tally.pairs.values()
    marked = sum((pair.marked for pair in pairs), Counter[str]())
    common = sum((pair.common for pair in pairs), Counter[str]())
    by_type = [
        TypeFigures(namer(task, terms)(name), count, 2 * common[name] / count)
        for name, count in marked.items()
    ]
    disagreements = [
        Disagreement(key_of(cause), title_of(cause, task, terms), count, len(tally.sentences[cause]))
        for cause, count in tally.causes.items()
    ]
    return Report(
        _figures(task, tally, pairs, tally.patterns),
        sorted(by_type, key=lambda each: (-each.marked, each.name)),
        [_pair_figures(task, people, tally.pairs[people]) for people in sorted(tally.pairs)],
        sorted(disagreements, key=lambda each: (-each.count, each.key)),
    )


def _pair_figures(task: str, people: tuple[str, str], pair: PairTally) -> PairFigures:
    patterns = {tuple(zip(people, labels, strict=True)): count for labels, count in pair.labels.items()}
    return PairFigures(people, _figures(task, pair, [pair], patterns))


def _figures(
    task: str,
    whole: Tally | PairTally,
    pairs: Collection[PairTally],
    patterns: Mapping[tuple[tuple[str, str], ...], int],
) -> Figures:
    marked = sum(pair.marked.total() for pair in pairs)
    f1 = 2 * sum(pair.common.total() for pair in pairs) / marked if marked else None
    if task == Task.MLF:
        return Figures(whole.rounds, whole.identical, f1)
    from treebank.coefficients import coefficients

    identification = 2 * sum(pair.labels.total() for pair in pairs) / marked if marked else None
    shared = sum(count for pattern, count in patterns.items() if len(pattern) > 1)
    return Figures(whole.rounds, whole.identical, f1, identification, shared, *coefficients(patterns))
