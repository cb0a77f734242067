"""The data card: what a release holds and how it came about, as JSON and as Markdown."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import msgspec

from annotator.agreement import agreement_of
from annotator.models import Corpus, Gold, Release, Split, Task
from annotator.releases.layout import AgreementCard, Card, GoldCard, SentenceRecord, TaskName
from projects.models import Project

_MARKUP = re.compile(r"[\\`*_\[\]<>|&#~!]")
_FILES = """\
## Files

`sha256sum -c SHA256SUMS` checks them. All text is UTF-8, and tokens are numbered from 1.

| File | Holds |
|---|---|
| `card.json` | this card |
| `scheme.json`, `guidelines.md` | the fact types and roles, and how annotators were asked to use them |
| `rules/` | the rule sets that were suggesting MLFs |
| `corpora/*/gold.mlf` | the MLFs as Prolog facts. `% covers` lists the types that were annotated |
| `corpora/*/roles.jsonl` | the frames of each sentence whose roles were annotated |
| `corpora/*/split.csv` | each sentence's id, and whether it is train, dev or test |
| `corpora/*/trees*` | the trees: in a treebank format, with roles where it holds them, and as JSON Lines |
| `corpora/*/sentences.jsonl` | each sentence with its split, MLF and roles. `null` is unannotated |

A sentence has one id in all the files of its corpus. To work on it, upload the zip to MLF Workbench.
"""


@dataclass
class Tally:
    task: TaskName
    labels: Counter[str] = field(default_factory=Counter)
    splits: Counter[str] = field(default_factory=Counter)
    origins: Counter[str] = field(default_factory=Counter)
    predicates: int = 0

    def count(self, record: SentenceRecord) -> None:
        if self.task == "mlf" and record.mlf:
            self._add(record.split, record.mlf.origin, (str(fact[0]) for fact in record.mlf.facts))
        elif self.task == "roles" and record.roles:
            self.predicates += len(record.roles.frames)
            roles = (role for _, _, arguments in record.roles.frames for _, role in arguments)
            self._add(record.split, record.roles.origin, roles)

    def _add(self, split: str, origin: str, labels: Iterable[str]) -> None:
        self.splits[split] += 1
        self.origins[origin] += 1
        self.labels.update(labels)

    def card(self, project: Project, corpora: Sequence[Corpus]) -> GoldCard:
        accepted, imported = self.origins[Gold.Origin.ACCEPTED], self.origins[Gold.Origin.IMPORTED]
        return GoldCard(
            task=self.task,
            sentences=self.origins.total(),
            items=self.labels.total(),
            predicates=self.predicates,
            labels=dict(self.labels.most_common()),
            splits={split: self.splits[split] for split in Split.values},
            origins={origin: self.origins[origin] for origin in Gold.Origin.values},
            made_by_people=self.origins.total() - accepted - imported,
            accepted=accepted,
            imported=imported,
            agreement=_agreement(project, self.task, corpora),
        )


def _agreement(project: Project, task: str, corpora: Sequence[Corpus]) -> list[AgreementCard]:
    names = ["f1"] if task == Task.MLF else ["f1", "identification_f1", "kappa", "alpha"]
    return [
        AgreementCard(
            assisted,
            report.overall.rounds,
            {name: getattr(report.overall, name) for name in names},
            {each.name: each.f1 for each in report.by_type},
        )
        for assisted, report in agreement_of(project, task, corpora).reports
    ]


def card_of(release: Release) -> Card:
    return msgspec.convert(release.card, Card)


def markdown(card: Card) -> Iterator[str]:
    yield f"# {_text(card.project)}: {_text(card.name)}\n\n"
    yield f"Gold frozen on {card.frozen_at:%Y-%m-%d at %H:%M} UTC: "
    yield f"{card.sentences:,} sentences with {card.tokens:,} tokens. Format version {card.version}.\n\n"
    for title, prose in (("About", card.description), ("Licence", card.licence), ("Credit", card.credit)):
        yield f"## {title}\n\n{_paragraphs(prose) or 'None was given.'}\n\n"
    yield "## Corpora\n\n"
    rows = [
        (each.name, each.folder, each.sentences, each.tokens, ", ".join(layer.name for layer in each.layers))
        for each in card.corpora
    ]
    yield _table(("Corpus", "Folder", "Sentences", "Tokens", "Trees"), rows)
    for gold in card.gold:
        yield from _gold(gold)
    yield _FILES
    if card.losses:
        yield "\nThe treebank formats have no place for the following, which the JSON Lines files keep.\n\n"
        yield from (f"- {_text(loss)}\n" for loss in card.losses)


def origin_rows(gold: GoldCard) -> list[tuple[str, int]]:
    return [
        ("Made by people", gold.made_by_people),
        (
            "… one person, from scratch or by correcting a suggestion",
            gold.origins.get(Gold.Origin.CORRECTED, 0),
        ),
        ("… several people, who agreed", gold.origins.get(Gold.Origin.AGREED, 0)),
        ("… several people, and a curator who decided", gold.origins.get(Gold.Origin.ADJUDICATED, 0)),
        ("Accepted by one person as suggested", gold.accepted),
        ("Imported", gold.imported),
    ]


def measures_of(agreement: AgreementCard) -> dict[str, float | None]:
    titles = {"f1": "F1", "identification_f1": "F1 without labels"}
    return {titles.get(name, name): value for name, value in agreement.measures.items()}


def _gold(gold: GoldCard) -> Iterator[str]:
    items, label = ("Facts", "Type") if gold.task == "mlf" else ("Arguments", "Role")
    yield f"## {Task(gold.task).label}\n\n"
    yield _table(("Sentences", *gold.splits, items), [(gold.sentences, *gold.splits.values(), gold.items)])
    yield _table(("Origin", "Sentences"), origin_rows(gold))
    if gold.agreement:
        yield "Agreement between people who annotated the same sentences apart, in these corpora:\n\n"
        rows = [
            ("shown" if each.assisted else "hidden", each.sentences, *each.measures.values())
            for each in gold.agreement
        ]
        yield _table(("Suggestions", "Sentences", *measures_of(gold.agreement[0])), rows)
    else:
        yield "Agreement was not measured: no sentence was annotated by several people.\n\n"
    columns = [f"F1, suggestions {'shown' if each.assisted else 'hidden'}" for each in gold.agreement]
    by_label = (
        (name, count, *(each.f1_by_label.get(name) for each in gold.agreement))
        for name, count in gold.labels.items()
    )
    yield _table((label, items, *columns), by_label)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [map(_cell, header), ["---"] * len(header), *(map(_cell, row) for row in rows)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines) + "\n"


def _cell(value: object) -> str:
    match value:
        case int():
            return f"{value:,}"
        case float():
            return f"{value:.3f}"
    return "undefined" if value is None else _text(str(value))


def _paragraphs(prose: str) -> str:
    return "\n".join(map(_text, prose.splitlines()))


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
