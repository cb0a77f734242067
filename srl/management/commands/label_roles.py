from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from srl.engine import Model
from srl.engine.settings import APPROACHES, BEST_APPROACH, GIVEN, check_method
from srl.management.role_command import RoleCommand
from treebank import formats
from treebank.frames import Frame
from treebank.role_scores import score_roles
from treebank.sentence import Sentence

_NOTHING_FOUND = {
    "arguments": "INPUT marks no predicate with arguments. To have them found, add --given nothing",
    "predicates": "INPUT marks no predicate for which arguments were found",
    "nothing": "no predicate with arguments was found in INPUT",
}


class Command(RoleCommand):
    help = "Write a corpus again, in its own layout, with the roles of the nearest training sub-trees."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--approach", choices=APPROACHES, default=BEST_APPROACH, help="default: %(default)s"
        )
        parser.add_argument(
            "--given",
            choices=GIVEN,
            default=GIVEN[0],
            help="the positions that INPUT marks; the rest is found",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        given = options["given"]
        check_method(options["costs"], options["approach"])
        corpus_file = self.open_single_file(options["input"])
        sentences = [s for s in self.good_sentences(corpus_file) if s.frames or given == "nothing"]
        model = self.train(options, given)
        labelled = model.label(sentences, options["approach"], given)
        by_position = {
            sentence.position: frames for sentence, frames in zip(sentences, labelled, strict=True)
        }
        self.write_result(corpus_file.rewrite(lambda old: by_position.get(old.position, old.frames)))
        self.tell(_outcome(sentences, labelled, model, given))

    def open_single_file(self, path: Path) -> formats.CorpusFile:
        files = list(islice(self.open_files([path]), 2))
        if len(files) != 1:
            raise CommandError(f"{path}: INPUT must hold one file, since the result is one: unpack it first")
        return files[0]

    def good_sentences(self, corpus_file: formats.CorpusFile) -> Iterator[Sentence]:
        for item in corpus_file.read():
            if not isinstance(item, Sentence):
                self.tell(item)
            else:
                yield item


def _outcome(sentences: list[Sentence], labelled: list[tuple[Frame, ...]], model: Model, given: str) -> str:
    """The accuracy, unless the input's labels are placeholders that the training corpus does not know."""
    score = score_roles(zip((sentence.frames or () for sentence in sentences), labelled, strict=True))
    if not score.labelled.found:
        return f"Nothing was labelled: {_NOTHING_FOUND[given]}."
    if any(counts.gold and role in model.samples.vocabulary.roles for role, counts in score.by_role.items()):
        if given != "arguments":
            return f"Labelled F1: {score.labelled.f1:.1%}; with senses: {score.semantic.f1:.1%}"
        return f"Accuracy: {score.accuracy:.1%} ({score.labelled.right} of {score.labelled.gold} arguments)"
    return f"Labelled arguments: {score.labelled.found}"
