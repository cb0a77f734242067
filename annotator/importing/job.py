"""The import job: read every file, write hidden rows, and publish them in one transaction."""

from dataclasses import replace
from typing import Any

from annotator.importing.files import ImportedFiles
from annotator.importing.gold import JoinedGold, add_mlf_revisions, join_gold, make_gold
from annotator.importing.members import Member
from annotator.importing.repeats import refuse_repeats
from annotator.importing.trees import NewCorpus
from annotator.layers import first_rule_set
from annotator.models import Import, Task
from annotator.rule_sets import use_rule_set
from annotator.schemes import check_declarations, extend_scheme, restore_types, scheme_of
from annotator.training import note_new_gold
from jobs.running import Run
from mlf import files as mlf_files
from mlf.inventory import Inventory
from treebank.errors import WorkbenchError
from treebank.text import decode


def run_import(run: Run, origin: Import) -> dict[str, Any]:
    return _Importer(run, origin).import_all()


class _Importer:
    def __init__(self, run: Run, origin: Import) -> None:
        self.run = run
        self.origin = origin
        self.project = origin.project
        self.files = ImportedFiles(run, origin)
        self.scheme = scheme_of(self.project)
        self.inventory: Inventory = self.scheme.known_types
        self.new: NewCorpus | None = None
        self.gold_files: list[mlf_files.MlfFile] = []

    def import_all(self) -> dict[str, Any]:
        for member in self.files:
            if mlf_files.is_mlf(member.data):
                self._read_gold(member)
            else:
                self._read_trees(member)
        if self.new:
            self.new.finish()
            self.files.record_in(self.new.layer)
        joined = self._join_gold()
        if not (self.new or (joined and joined.mlfs)):
            raise self.files.failure("Nothing could be imported.")
        return self._publish(joined)

    def _read_gold(self, member: Member) -> None:
        text = decode(member.data, member.name, self.files.encoding)
        file = mlf_files.read(text, member.name, self.inventory)
        check_declarations(self.inventory, file.inventory.values(), member.name)
        self.inventory = file.inventory
        self.gold_files.append(file)
        self.files.problems += file.problems

    def _read_trees(self, member: Member) -> None:
        for sentence in self.files.sentences(member):
            self.new = self.new or NewCorpus(self.origin)
            frames = self.scheme.stored(sentence.frames)
            self.new.add(sentence if frames is sentence.frames else replace(sentence, frames=frames))

    def _join_gold(self) -> JoinedGold | None:
        if not self.gold_files:
            return None
        home = self.new.corpus if self.new else self.origin.target
        joined = join_gold([home] if home else self.project.corpora.all(), self.gold_files)
        if joined is None:
            raise WorkbenchError("Gold needs its sentences. Upload the trees first, or together with it.")
        self.files.problems += joined.problems
        return joined

    def _publish(self, joined: JoinedGold | None) -> dict[str, Any]:
        revisions = add_mlf_revisions(self.origin, joined.mlfs) if joined else {}
        rule_set = first_rule_set(self.project, self.new.layer) if self.new else None
        # A new corpus is still hidden, so its gold need not keep others waiting for the one transaction.
        mlf_gold = make_gold(Task.MLF, revisions) if self.new else 0
        types = {fact.type for mlf in joined.mlfs.values() for fact in mlf.facts} if joined else set()
        with self.run.publishing() as result:
            extend_scheme(self.project, self.inventory.values(), self.new.roles if self.new else ())
            restore_types(self.project, types)
            if self.new and not self.origin.again:
                # Another import of the same files may have ended since they were uploaded.
                refuse_repeats(self.project, self.origin.uploads.values_list("name", "sha256"))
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

    def _summary(self, joined: JoinedGold | None) -> dict[str, Any]:
        corpus = self.new.corpus if self.new else joined and joined.corpus
        assert corpus
        return {
            "corpus": corpus.pk,
            "name": corpus.name,
            "sentences": corpus.sentence_count if self.new else 0,
            "tokens": corpus.token_count if self.new else 0,
            "role_gold": self.new.role_gold if self.new else 0,
            **self.files.problem_list(),
        }
