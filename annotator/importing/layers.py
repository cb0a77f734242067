"""The job that gives a corpus another layer: from uploaded trees, or by parsing its own tokens."""

from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from more_itertools import chunked

from annotator.importing.files import ImportedFiles
from annotator.importing.gold import Words, words_of
from annotator.importing.trees import parse_row
from annotator.inserting import insert
from annotator.layers import first_rule_set, layers_of
from annotator.models import Corpus, Import, Parse
from annotator.reading import BATCH
from annotator.rule_sets import use_rule_set
from annotator.search.index import index_layer
from jobs.running import Run
from mlf import starters
from mlf.joining import join
from treebank.alignment import carry_over, characters
from treebank.errors import InputError, Problem
from treebank.sentence import Sentence

MOST_MISSING_LISTED = 100


class _Offer(NamedTuple):
    """As much of an uploaded tree as joining needs. `number` counts through all the files."""

    number: int
    id: str
    forms: tuple[str, ...]
    position: int
    file: str
    line: int


def import_layer(run: Run, origin: Import) -> dict[str, Any]:
    assert origin.target
    return _NewLayer(run, origin, origin.target).add()


class _NewLayer:
    def __init__(self, run: Run, origin: Import, corpus: Corpus) -> None:
        self.run = run
        self.origin = origin
        self.corpus = corpus
        self.sentences = words_of(corpus)
        self.files = ImportedFiles(run, origin)
        self.layer = corpus.layers.create(name=origin.name, pending=origin)
        self.covered: set[int] = set()
        self.aligned = 0

    def add(self) -> dict[str, Any]:
        trees = self._parsed() if self.origin.pipeline else self._uploaded()
        for batch in map(dict, chunked(trees, BATCH)):
            if not self.covered:
                self.layer.starter = starters.choose(batch.values()) or ""
            self._store(batch)
        if not self.covered:
            raise self.files.failure(f"None of the trees fits a sentence of {self.corpus}.")
        index_layer(self.layer, self.run.progress)
        self.files.record_in(self.layer)
        return self._publish()

    def _parsed(self) -> Iterator[tuple[int, Sentence]]:
        results = self.files.pipeline.parse_tokens(words.forms for words in self.sentences)
        for done, (words, result) in enumerate(zip(self.sentences, results, strict=True)):
            self.run.progress(done, len(self.sentences), "Parsing")
            if isinstance(result, Problem):
                self.files.problems.append(Problem(words.file, 0, f"sentence {words.id}: {result.message}"))
            else:
                yield words.key, result

    def _uploaded(self) -> Iterator[tuple[int, Sentence]]:
        """The files are read twice, first to join and then to store, so that no trees pile up in memory."""
        partners = self._partners()
        for number, tree in enumerate(_trees(ImportedFiles(self.run, self.origin))):
            if (words := partners.get(number)) and (carried := self._carried_over(tree, words)):
                yield words.key, carried
        self.files.problems.sort(key=lambda problem: (problem.file, problem.line))

    def _partners(self) -> dict[int, Words]:
        offers = (
            _Offer(number, tree.id, tree.forms, tree.position, tree.file, tree.line)
            for number, tree in enumerate(_trees(self.files))
        )
        pairs, problems = join(self.sentences, offers, spelling=characters, what="a tree")
        self.files.problems += problems
        return {offer.number: words for words, offer in pairs}

    def _carried_over(self, tree: Sentence, words: Words) -> Sentence | None:
        try:
            carried = carry_over(tree, words.forms)
        except InputError as error:
            message = f"sentence {tree.id} is left out: {error.cause}"
            self.files.problems.append(Problem(error.file, error.line, message))
            return None
        self.aligned += tree.forms != words.forms
        return carried

    def _store(self, trees: dict[int, Sentence]) -> None:
        """The predicates that the corpus's own files marked hold for every layer; a parser's roles do not."""
        original = layers_of(self.corpus)[0].parses.filter(sentence__in=trees)
        marked = dict(original.values_list("sentence_id", "analysis__frames"))
        rows = [parse_row(tree) for tree in trees.values()]
        for key, row in zip(trees, rows, strict=True):
            row["sentence_id"], row["analysis"]["frames"] = key, marked.get(key)
        insert(Parse, rows, layer_id=self.layer.pk)
        self.covered.update(trees)

    def _publish(self) -> dict[str, Any]:
        rule_set = first_rule_set(self.origin.project, self.layer)
        missing = [words for words in self.sentences if words.key not in self.covered]
        with self.run.publishing() as result:
            self.layer.name, self.layer.pending = self._free_name(), None
            self.layer.save()
            if rule_set:
                use_rule_set(self.layer, rule_set, self.origin.created_by)
            self.origin.published = True
            self.origin.save()
            result |= self.files.problem_list() | {
                "corpus": self.corpus.pk,
                "corpus_name": self.corpus.name,
                "layer": self.layer.pk,
                "name": self.layer.name,
                "sentences": len(self.covered),
                "aligned": self.aligned,
                "missing_count": len(missing),
                "missing": [
                    {"sentence": words.key, "file": words.file, "id": words.id, "text": " ".join(words.forms)}
                    for words in missing[:MOST_MISSING_LISTED]
                ],
                "rule_set": rule_set and str(rule_set),
            }
        return result

    def _free_name(self) -> str:
        """A parser's next run often comes under the same file name."""
        name, taken = self.origin.name, set(layers_of(self.corpus).values_list("name", flat=True))
        numbered = (f"{name[:190]} ({number})" for number in count(2))
        return name if name not in taken else next(each for each in numbered if each not in taken)


def _trees(files: ImportedFiles) -> Iterator[Sentence]:
    return (tree for member in files for tree in files.sentences(member))
