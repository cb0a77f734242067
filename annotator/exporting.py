"""Gold as files, streamed a batch at a time."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from annotator.models import Corpus, Task
from annotator.reading import gold_mlfs, gold_of, role_sentences, setup_of
from annotator.schemes import inventory_of
from mlf import files as mlf_files
from projects.models import Project
from treebank import formats
from treebank.errors import Problem
from treebank.sentence import Sentence

MOST_LOSSES_LISTED = 1000

Report = Callable[[Problem], None]


@dataclass(frozen=True)
class Export:
    task: Task
    title: str
    extension: str
    write: Callable[[Project, Sequence[Corpus], Report], Iterator[str]]
    lossless: bool = False


@dataclass(frozen=True)
class Losses:
    """What a format has no place for. Only the last `MOST_LOSSES_LISTED` are `listed`."""

    count: int
    listed: list[Problem]


def _write_mlfs(project: Project, corpora: Sequence[Corpus], report: Report) -> Iterator[str]:
    batches = (batch for corpus in corpora for batch in gold_mlfs(gold_of(corpus, Task.MLF)))
    return mlf_files.write((mlf for batch in batches for mlf in batch.values()), inventory_of(project))


def _write_roles(format: str, project: Project, corpora: Sequence[Corpus], report: Report) -> Iterator[str]:
    return formats.write(_with_gold_roles(corpora, report), format, report)


def _with_gold_roles(corpora: Sequence[Corpus], report: Report) -> Iterator[Sentence]:
    for corpus in corpora:
        layer = setup_of(corpus, Task.ROLES).layer
        for sentence, has_tree in role_sentences(layer, gold_of(corpus, Task.ROLES)):
            if not has_tree:
                message = f"the layer {layer} has no tree for sentence {sentence.id}: written without one"
                report(Problem(sentence.file, 0, message))
            yield sentence


EXPORTS = {
    "mlf": Export(Task.MLF, "MLF", ".mlf", _write_mlfs, lossless=True),
    "conllu": Export(Task.ROLES, "CoNLL-U", ".conllu", partial(_write_roles, "conllu")),
    "conll09": Export(Task.ROLES, "CoNLL-2009", ".conll09", partial(_write_roles, "conll09")),
}


def export_gold(
    project: Project, to: str, corpus: Corpus | None, report: Report = lambda loss: None
) -> Iterator[str]:
    """The pieces of the file, for one corpus or for all."""
    return EXPORTS[to].write(project, [corpus] if corpus else list(project.corpora.all()), report)


def export_losses(project: Project, to: str, corpus: Corpus | None) -> Losses:
    """Found by a trial run, since a download has no way to tell of them once it has begun."""
    losses: list[Problem] = []
    if not EXPORTS[to].lossless:
        deque(export_gold(project, to, corpus, losses.append), maxlen=0)
    # The writer sums up whole layers last, and those must not be cut off.
    return Losses(len(losses), losses[-MOST_LOSSES_LISTED:])
