"""The import job: read every file, write hidden rows, and publish them in one transaction."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from annotator.importing.gold import JoinedGold, add_mlf_revisions, join_gold, make_gold
from annotator.importing.leftovers import discard_leftovers
from annotator.importing.trees import NewCorpus
from annotator.models import Import, Layer, RuleSet, Task, Upload
from annotator.rule_sets import rule_set_in_use, starter_rule_set, use_rule_set
from annotator.schemes import check_declarations, extend_scheme, inventory_of
from annotator.training import note_new_gold
from jobs.running import Run, Stopped
from mlf import files as mlf_files
from treebank import formats
from treebank.errors import InputError, Problem, WorkbenchError
from treebank.text import decode

MOST_PROBLEMS_LISTED = 5000


def run_import(run: Run, origin: Import) -> dict[str, Any]:
    discard_leftovers(run.job)
    try:
        return _Importer(run, origin).import_all()
    except (WorkbenchError, Stopped):
        discard_leftovers(run.job)
        raise


class _Importer:
    def __init__(self, run: Run, origin: Import) -> None:
        self.run = run
        self.origin = origin
        self.project = origin.project
        self.encoding = origin.encoding or None
        self.inventory = inventory_of(self.project)
        self.new: NewCorpus | None = None
        self.gold_files: list[mlf_files.MlfFile] = []
        self.problems: list[Problem] = []
        self.lines = sum(_line_count(data) for _, _, data in self._members())
        self.lines_read = 0

    def import_all(self) -> dict[str, Any]:
        for upload, name, data in self._members():
            if mlf_files.is_mlf(data):
                self._read_gold(name, data)
            else:
                self._read_trees(upload, name, data)
            self.lines_read += _line_count(data)
        if self.new:
            self.new.finish()
        joined = self._join_gold()
        if not (self.new or (joined and joined.mlfs)):
            raise WorkbenchError("\n".join(["Nothing could be imported.", *map(str, self.problems[:10])]))
        return self._publish(joined)

    def _members(self) -> Iterator[tuple[Upload, str, bytes]]:
        for key in list(self.origin.uploads.order_by("pk").values_list("pk", flat=True)):
            upload = Upload.objects.get(pk=key)
            for name, data in formats.unpack(bytes(upload.content), upload.name):
                yield upload, name, data

    def _read_gold(self, name: str, data: bytes) -> None:
        self.run.progress(self.lines_read, self.lines, name)
        file = mlf_files.read(decode(data, name, self.encoding), name, self.inventory)
        check_declarations(self.inventory, file.inventory.values(), name)
        self.inventory = file.inventory
        self.gold_files.append(file)
        self.problems += file.problems

    def _read_trees(self, upload: Upload, name: str, data: bytes) -> None:
        try:
            file = formats.open_file(data, name, self.encoding)
        except InputError as error:
            if data == upload.content:
                raise
            # Archives come with licences and read-me files.
            self.problems.append(Problem(name, error.line, f"{error.cause}; the file was left out"))
            return
        for item in file.read():
            if isinstance(item, Problem):
                self.problems.append(item)
                continue
            self.new = self.new or NewCorpus(self.origin)
            self.new.add(item)
            self.run.progress(self.lines_read + item.line, self.lines, name)
        if self.new:
            self.new.layer.files.create(upload=upload, name=name, format=file.format)

    def _join_gold(self) -> JoinedGold | None:
        if not self.gold_files:
            return None
        home = self.new.corpus if self.new else self.origin.target
        joined = join_gold([home] if home else self.project.corpora.all(), self.gold_files)
        if joined is None:
            raise WorkbenchError("Gold needs its sentences. Upload the trees first, or together with it.")
        self.problems += joined.problems
        return joined

    def _publish(self, joined: JoinedGold | None) -> dict[str, Any]:
        revisions = add_mlf_revisions(self.origin, joined.mlfs) if joined else {}
        rule_set = self._first_rule_set(self.new.layer) if self.new else None
        # A new corpus is still hidden, so its gold need not keep others waiting for the one transaction.
        mlf_gold = make_gold(Task.MLF, revisions) if self.new else 0
        with self.run.publishing() as result:
            extend_scheme(self.project, self.inventory.values(), self.new.roles if self.new else ())
            if self.new:
                self.new.corpus.project = self.project
                self.new.corpus.save()
                if rule_set:
                    use_rule_set(self.new.layer, rule_set, self.origin.created_by)
            elif joined:
                mlf_gold = make_gold(Task.MLF, revisions)
                note_new_gold(joined.corpus.pk, Task.MLF)
            self.origin.published = True
            self.origin.save()
            result |= self._summary(joined) | {
                "mlf_gold": mlf_gold,
                "gold_kept": len(revisions) - mlf_gold,
                "rule_set": rule_set and str(rule_set),
            }
        return result

    def _first_rule_set(self, layer: Layer) -> RuleSet | None:
        """What the project already uses on trees of this kind, else their starter set."""
        if not layer.starter:
            return None
        sibling = Layer.objects.filter(corpus__project=self.project, starter=layer.starter).last()
        return (sibling and rule_set_in_use(sibling)) or starter_rule_set(self.project, layer.starter)

    def _summary(self, joined: JoinedGold | None) -> dict[str, Any]:
        corpus = self.new.corpus if self.new else joined and joined.corpus
        assert corpus
        return {
            "corpus": corpus.pk,
            "name": corpus.name,
            "sentences": corpus.sentence_count if self.new else 0,
            "tokens": corpus.token_count if self.new else 0,
            "role_gold": self.new.role_gold if self.new else 0,
            "problem_count": len(self.problems),
            "problems": [asdict(problem) for problem in self.problems[:MOST_PROBLEMS_LISTED]],
        }


def _line_count(data: bytes) -> int:
    return data.count(b"\n") + 1
