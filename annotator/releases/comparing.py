"""How two releases differ, worked out from their zips alone.

A sentence is the same in both if its file, its id there and its words are. Who made the gold, and in which
order it lists its facts, is no difference.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import msgspec

from annotator import stored
from annotator.models import Release, StoredFile
from annotator.releases import layout
from annotator.releases.layout import Card, SchemeRecord, SentenceRecord
from annotator.releases.packages import Package, json_lines
from annotator.releases.soundness import check_facts, check_frames
from annotator.releases.stored_files import opened
from mlf import declarations
from mlf.inventory import Inventory
from mlf.notation import render_fact

KINDS = ("added", "removed", "changed")
_decode = msgspec.json.Decoder(SentenceRecord).decode


class Change(NamedTuple):
    """The records are kept as JSON, since all are counted and few are shown."""

    kind: str
    corpus: str
    old: bytes | None
    new: bytes | None


class Lines(NamedTuple):
    removed: list[str]
    added: list[str]


@dataclass(frozen=True)
class Difference:
    kind: str
    corpus: str
    file: str
    id: str
    text: str
    facts: Lines
    roles: Lines
    notes: list[str]


@dataclass(frozen=True)
class Names:
    """Each type and role of a release, by every name that it has had."""

    types: Inventory
    roles: dict[str, str]


@dataclass(frozen=True)
class Comparison:
    """`also` names what differs besides the sentences."""

    changes: list[Change]
    unchanged: int
    also: list[str]
    names: Names

    @property
    def counts(self) -> dict[str, int]:
        kinds = Counter(change.kind for change in self.changes)
        return {kind: kinds[kind] for kind in KINDS} | {"unchanged": self.unchanged}

    def of_kind(self, kind: str) -> list[Change]:
        return [change for change in self.changes if kind in ("", change.kind)]

    def difference(self, change: Change) -> Difference:
        old, new = (_decode(side) if side else None for side in (change.old, change.new))
        return _difference(change.kind, change.corpus, old, new, self.names)


def compare(old: Release, new: Release) -> Comparison:
    return _compare(old.file, new.file, (old.file.sha256, new.file.sha256))


@lru_cache(maxsize=2)
def _compare(old_file: StoredFile, new_file: StoredFile, checksums: tuple[str, str]) -> Comparison:
    """Remembered for the following pages. The checksums tell apart files that had one key."""
    with opened(old_file) as first, opened(new_file) as second:
        old, new = _Side(Package(first, "the older release")), _Side(Package(second, "the newer release"))
        # The later of the two knows both names of whatever was renamed between them.
        earlier, later = sorted([old, new], key=lambda side: len(side.names.types) + len(side.names.roles))
        names = Names({**earlier.names.types, **later.names.types}, earlier.names.roles | later.names.roles)
        changes = list(_changes(old, new, names))
        also = [part for part, checksum in new.parts().items() if old.parts()[part] != checksum]
    return Comparison(
        changes, new.card.sentences - sum(each.new is not None for each in changes), also, names
    )


class _Side:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.card: Card = layout.read_card(package)
        scheme = package.json(layout.SCHEME, SchemeRecord)
        types = map(declarations.parse, scheme.fact_types)
        self.names = Names(
            {name: each for each in types for name in each.names},
            {name: role.names[-1] for role in scheme.roles for name in role.names},
        )

    def sentences(self, shared: Container[str]) -> Iterator[tuple[object, str, bytes]]:
        """Each with its identity, which includes the corpus only if both releases have one of that name."""
        for corpus in self.card.corpora:
            scope = corpus.name if corpus.name in shared else None
            for each in self.package.records(f"{corpus.folder}/{layout.SENTENCES}", SentenceRecord):
                identity = scope, each.file, each.original_id, "\t".join(each.tokens)
                yield identity, corpus.name, next(json_lines([each]))

    def parts(self) -> dict[str, object]:
        checksums = self.package.checksums()
        return {
            "the scheme": checksums.get(layout.SCHEME),
            "the guidelines": checksums.get(layout.GUIDELINES),
            "the rule sets": {each for path, each in checksums.items() if path.startswith("rules/")},
            "the tree layers": {
                (layer.name, *layer.tasks) for each in self.card.corpora for layer in each.layers
            },
            "the licence": self.card.licence,
            "the credit": self.card.credit,
        }


def _changes(old: _Side, new: _Side, names: Names) -> Iterator[Change]:
    shared = {each.name for each in old.card.corpora} & {each.name for each in new.card.corpora}
    waiting: dict[object, list[tuple[str, bytes]]] = defaultdict(list)
    for identity, corpus, line in old.sentences(shared):
        waiting[identity].append((corpus, line))
    for identity, corpus, line in new.sentences(shared):
        if not waiting.get(identity):
            yield Change("added", corpus, None, line)
        elif (before := waiting[identity].pop(0)[1]) != line:
            found = _difference("changed", corpus, _decode(before), _decode(line), names)
            if found.notes or any(found.facts) or any(found.roles):
                yield Change("changed", corpus, before, line)
    yield from (Change("removed", corpus, line, None) for rest in waiting.values() for corpus, line in rest)


def _difference(
    kind: str, corpus: str, old: SentenceRecord | None, new: SentenceRecord | None, names: Names
) -> Difference:
    record = new or old
    assert record
    facts, roles = (_lines(lines(old, names), lines(new, names)) for lines in (_facts, _roles))
    notes = list(_notes(old, new, names)) if old and new else []
    return Difference(
        kind, corpus, record.file, record.original_id, " ".join(record.tokens), facts, roles, notes
    )


def _lines(old: list[str], new: list[str]) -> Lines:
    both = set(old) & set(new)
    return Lines([each for each in old if each not in both], [each for each in new if each not in both])


def _facts(record: SentenceRecord | None, names: Names) -> list[str]:
    if not (record and record.mlf):
        return []
    check_facts(record.mlf.facts, len(record.tokens), names.types)
    return [render_fact(fact, record.tokens, names.types) for fact in stored.decode_facts(record.mlf.facts)]


def _roles(record: SentenceRecord | None, names: Names) -> list[str]:
    if not (record and record.roles):
        return []
    check_frames(record.roles.frames, len(record.tokens))
    words = ["", *(f"{form}-{number}" for number, form in enumerate(record.tokens, 1))]
    lines = []
    for predicate, sense, arguments in record.roles.frames:
        lines.append(f"{words[predicate]}: predicate {sense}".rstrip())
        lines += [f"{words[predicate]}: {names.roles.get(role, role)} {words[at]}" for at, role in arguments]
    return lines


def _notes(old: SentenceRecord, new: SentenceRecord, names: Names) -> Iterator[str]:
    if old.split != new.split:
        yield f"Moved from {old.split} to {new.split}."
    for what, before, after in (("an MLF", old.mlf, new.mlf), ("roles", old.roles, new.roles)):
        if (before is None) != (after is None):
            yield f"Now has {what}." if after else f"No longer has {what}."
    if old.mlf and new.mlf:
        covers = (
            [names.types[name].label for name in side.covers if name in names.types]
            for side in (old.mlf, new.mlf)
        )
        for verb, types in zip(("No longer covers", "Now covers"), _lines(*covers), strict=True):
            if types:
                yield f"{verb} {', '.join(types)}."
