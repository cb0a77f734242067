"""Gold as files, streamed a batch at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from annotator.models import Corpus, Task
from annotator.reading import gold_mlfs, gold_of, role_examples, setup_of
from annotator.schemes import inventory_of
from mlf import files as mlf_files
from projects.models import Project
from treebank import formats


@dataclass(frozen=True)
class Export:
    task: Task
    title: str
    extension: str
    write: Callable[[Project, Sequence[Corpus]], Iterator[str]]


def _write_mlfs(project: Project, corpora: Sequence[Corpus]) -> Iterator[str]:
    batches = (batch for corpus in corpora for batch in gold_mlfs(gold_of(corpus, Task.MLF)))
    return mlf_files.write((mlf for batch in batches for mlf in batch.values()), inventory_of(project))


def _write_roles(format: str, project: Project, corpora: Sequence[Corpus]) -> Iterator[str]:
    sentences = (
        sentence
        for corpus in corpora
        for batch in role_examples(
            setup_of(corpus, Task.ROLES).layer, gold_of(corpus, Task.ROLES), with_source=True
        )
        for sentence in batch.values()
    )
    return formats.write(sentences, format, report=lambda problem: None)


EXPORTS = {
    "mlf": Export(Task.MLF, "MLF", ".mlf", _write_mlfs),
    "conllu": Export(Task.ROLES, "CoNLL-U", ".conllu", partial(_write_roles, "conllu")),
    "conll09": Export(Task.ROLES, "CoNLL-2009", ".conll09", partial(_write_roles, "conll09")),
}
