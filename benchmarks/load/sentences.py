"""The sentences that both tools get: a treebank varied to any size, whose first sentences have gold."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from benchmarks.large_corpus import varied
from mlf import files, rules, starters
from mlf.facts import Fact
from mlf.inventory import DEFAULT_INVENTORY
from mlf.joining import join
from treebank import formats
from treebank.sentence import Sentence

GOLD_SHARE = 0.2


class Sentences:
    """They are numbered from 1. Exchanging nouns moves no token, so each has the facts of its original."""

    def __init__(self, trees: Path, gold: Path, count: int, cache: Path) -> None:
        self.trees, self.count, self.gold_count = trees, count, round(count * GOLD_SHARE)
        self.folder = cache / f"{trees.stem}-{count}"
        self.originals = list(formats.open_file(trees.read_bytes(), trees.name).read())
        pairs, _ = join(self.originals, files.read(gold.read_text(), gold.name).mlfs)
        if len(pairs) != len(self.originals):
            raise SystemExit(f"{gold} must have an MLF for each sentence of {trees}.")
        self._facts = {sentence.position: mlf.facts for sentence, mlf in pairs}

    def __iter__(self) -> Iterator[Sentence]:
        return varied(self.trees, self.count)

    def original(self, number: int) -> Sentence:
        return self.originals[(number - 1) % len(self.originals)]

    def facts(self, number: int) -> tuple[Fact, ...]:
        """What an annotator saves."""
        return self._facts[self.original(number).position]

    def suggested(self, number: int) -> list[Fact]:
        return self._suggested[self.original(number).position]

    @cached_property
    def _suggested(self) -> dict[int, list[Fact]]:
        starter = starters.choose(self.originals)
        assert starter, "no starter rules fit these trees"
        interpret = rules.Interpreter(rules.parse(starters.text(starter), starter)).interpret
        return {each.position: [found.fact for found in interpret(each)] for each in self.originals}

    def treebank_file(self) -> Path:
        return self.file("trees.conllu", lambda: formats.write(self, "conllu", lambda loss: None))

    def sample_file(self) -> Path:
        return self.file(
            "sample.conllu", lambda: formats.write(self.originals[:10], "conllu", lambda loss: None)
        )

    def gold_file(self) -> Path:
        annotated = varied(self.trees, self.gold_count)
        mlfs = (files.Mlf(each.id, each.forms, self.facts(each.position)) for each in annotated)
        return self.file("gold.mlf", lambda: files.write(mlfs, DEFAULT_INVENTORY))

    def file(self, name: str, pieces: Callable[[], Iterable[str]]) -> Path:
        """It is written on first use."""
        if not (path := self.folder / name).exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            with (unfinished := path.with_suffix(".part")).open("w", encoding="utf-8") as file:
                file.writelines(pieces())
            unfinished.rename(path)
        return path
