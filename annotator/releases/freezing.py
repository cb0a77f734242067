"""Making a release: a job that reads one moment of the gold, and stores it as a zip."""

from collections.abc import Sequence
from tempfile import TemporaryFile
from typing import IO, Any

import msgspec
from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.text import slugify

from annotator.models import Corpus, Gold, Layer, Release, StoredFile, Task
from annotator.releases import cards, layout
from annotator.releases.contents import CorpusFolder, released_sentences
from annotator.releases.layout import Card, CorpusCard, LayerCard, RoleRecord, RuleSetCard, SchemeRecord
from annotator.releases.packages import Packer, packing
from annotator.releases.stored_files import keep, store_file
from annotator.rule_sets import rule_file, rule_set_in_use
from annotator.schemes import guidelines_of, scheme_of
from annotator.snapshots import snapshot
from jobs.models import Job
from jobs.operations import start_job
from jobs.running import Run
from mlf import declarations
from projects.models import Project
from treebank.errors import WorkbenchError
from treebank.formats.ids import UniqueIds

MOST_LOSSES_LISTED = 20
_NO_GOLD = "There is no gold to release yet. Annotate some sentences, or import gold."


def start_release(
    project: Project,
    user: User | None = None,
    *,
    name: str,
    licence: str = "",
    credit: str = "",
    description: str = "",
    corpora: Sequence[Corpus] = (),
    unannotated: bool = False,
) -> Job:
    """Of these `corpora`, or all. Sentences without any gold come only with `unannotated`."""
    _refuse_taken(project, name)
    if not Gold.objects.filter(sentence__corpus__in=corpora or project.corpora.all()).exists():
        raise WorkbenchError(_NO_GOLD)
    parameters = {
        **{"name": name, "licence": licence, "credit": credit, "description": description},
        **{"corpora": [corpus.pk for corpus in corpora], "unannotated": unannotated},
    }
    return start_job(project, "release", parameters, user, key=name)


def freeze(run: Run) -> dict[str, Any]:
    project = run.job.project
    with TemporaryFile() as file:
        with snapshot():
            card = _write(run, file)
        run.progress(0, 0, "Storing")
        stored = store_file(project, file)
    with run.publishing() as result:
        _refuse_taken(project, card.name)
        release = add_release(stored, card, run.job.created_by)
        result |= {
            "release": release.pk,
            "name": card.name,
            "sentences": card.sentences,
            "sha256": stored.sha256,
        }
    return result


def add_release(file: StoredFile, card: Card, user: User | None) -> Release:
    fields = {"name": card.name, "card": msgspec.to_builtins(card), "created_by": user}
    return Release.objects.create(project=file.project, file=keep(file), **fields)


def _refuse_taken(project: Project, name: str) -> None:
    if project.releases.filter(name=name).exists():
        raise WorkbenchError(
            f"There is a release called “{name}”, and it never changes. Choose another name."
        )


def _write(run: Run, file: IO[bytes]) -> Card:
    project, wanted, moment = run.job.project, run.parameters, timezone.now().replace(microsecond=0)
    chosen = project.corpora.filter(pk__in=wanted["corpora"]) if wanted["corpora"] else project.corpora.all()
    with packing(file, moment) as packer:
        writer = _Writer(run, packer)
        corpora = list(filter(None, map(writer.add_corpus, chosen)))
        gold = [tally.card(project, list(chosen)) for tally in writer.tallies if tally.origins]
        if not gold:
            raise WorkbenchError(_NO_GOLD)
        card = Card(
            format=layout.FORMAT,
            version=layout.VERSION,
            project=project.name,
            frozen_at=moment,
            **{name: wanted[name] for name in ("name", "description", "licence", "credit")},
            sentences=sum(corpus.sentences for corpus in corpora),
            tokens=sum(corpus.tokens for corpus in corpora),
            corpora=corpora,
            gold=gold,
            losses=writer.losses[-MOST_LOSSES_LISTED:],
        )
        writer.add_scheme()
        packer.add_json(layout.CARD, card)
        packer.add(layout.README, cards.markdown(card))
    return card


class _Writer:
    def __init__(self, run: Run, packer: Packer) -> None:
        self.run = run
        self.packer = packer
        self.terms = scheme_of(run.job.project)
        self.folders = UniqueIds()
        self.tallies = [cards.Tally("mlf"), cards.Tally("roles")]
        self.losses: list[str] = []

    def add_corpus(self, corpus: Corpus) -> CorpusCard | None:
        sentences = released_sentences(corpus, self.run.parameters["unannotated"])
        if not (count := sentences.count()):
            return None
        path = f"corpora/{self.folders.claim(_slug(corpus.name, 'corpus'))}"
        folder = CorpusFolder(
            self.packer, path, sentences, self.terms, lambda done, step: self.run.progress(done, count, step)
        )
        folder.add_gold()
        tokens = 0
        for record in folder.records():
            tokens += len(record.tokens)
            for tally in self.tallies:
                tally.count(record)
        tasks: dict[Layer, list[Any]] = {}
        for setup in corpus.setups.select_related("layer").order_by("task"):
            tasks.setdefault(setup.layer, []).append(setup.task)
        layers = [self._add_layer(folder, layer, tasks[layer]) for layer in tasks]
        self.losses += map(str, folder.losses)
        return CorpusCard(corpus.name, path, count, tokens, layers)

    def add_scheme(self) -> None:
        guidelines = guidelines_of(self.run.job.project)
        scheme = SchemeRecord(
            fact_types=list(map(declarations.render, self.terms.known_types.values())),
            dropped=sorted(map(self.terms.type_label, self.terms.dropped)),
            roles=[RoleRecord(list(role.names), role.description) for role in self.terms.roles.values()],
            guidelines_version=guidelines.version,
        )
        self.packer.add_json(layout.SCHEME, scheme)
        self.packer.add(layout.GUIDELINES, [guidelines.text])

    def _add_layer(self, folder: CorpusFolder, layer: Layer, tasks: list[Any]) -> LayerCard:
        trees, treebanks = folder.add_layer(
            layer, "trees" if len(tasks) == len(Task) else f"trees-{tasks[0]}"
        )
        rule_set = self._add_rules(layer) if Task.MLF in tasks else None
        return LayerCard(layer.name, layer.starter, tasks, trees, treebanks, rule_set)

    def _add_rules(self, layer: Layer) -> RuleSetCard | None:
        if (rule_set := rule_set_in_use(layer)) is None:
            return None
        path = f"rules/{rule_set.number}-{_slug(rule_set.name, 'rules')}.rules"
        if path not in self.packer.checksums:
            self.packer.add(path, [rule_file(rule_set)])
        origin: Any = rule_set.origin
        return RuleSetCard(rule_set.name, origin, path)


def _slug(name: str, otherwise: str) -> str:
    """In ASCII, which every program unpacks under the name that the checksums list."""
    return slugify(name)[:60] or otherwise
