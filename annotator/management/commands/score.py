import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from django.core.management import CommandError, CommandParser

from annotator.management.mlf_command import MlfCommand, score_table
from mlf.files import is_mlf
from mlf.joining import Located, join
from mlf.scoring import score
from treebank import formats
from treebank.role_scores import score_roles
from treebank.scores import Counts

T = TypeVar("T", bound=Located)


@dataclass(frozen=True)
class Result:
    """The scores are broken down by `unit`. `lacking` counts the gold sentences that the system lacks."""

    unit: str
    overall: Counts
    parts: dict[str, Counts]
    sentences: int
    lacking: int
    shares: dict[str, float] = field(default_factory=dict)
    measures: dict[str, Counts] = field(default_factory=dict)

    def as_json(self) -> dict[str, object]:
        return {
            "sentences": self.sentences,
            "missing_sentences": self.lacking,
            **self.shares,
            "overall": self.overall.as_json(),
            **{name: counts.as_json() for name, counts in self.measures.items()},
            f"by_{self.unit}": {name: counts.as_json() for name, counts in self.parts.items()},
        }

    def as_text(self) -> list[str]:
        return [
            *score_table(self.unit, self.overall, self.parts),
            "\n",
            *(f"{name.capitalize()}: {share:.3f}\n" for name, share in self.shares.items()),
            *(
                f"{name.capitalize()}: precision {c.precision:.3f}, recall {c.recall:.3f}, F1 {c.f1:.3f}\n"
                for name, c in self.measures.items()
            ),
            f"Gold sentences: {self.sentences}\n",
            f"Gold sentences that the system lacks: {self.lacking}\n",
        ]


class Command(MlfCommand):
    help = "Score a system's MLFs or semantic roles against gold."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("gold", type=Path, metavar="GOLD")
        parser.add_argument("system", type=Path, metavar="SYSTEM")
        parser.add_argument("--json", action="store_true", help="write JSON instead of a table")

    def handle(self, *args: Any, **options: Any) -> None:
        gold, system = options["gold"], options["system"]
        if self._holds_mlfs(gold):
            result = self.score_mlfs(gold, system)
        elif self._holds_mlfs(system):
            raise CommandError(f"{system} holds MLFs, but the gold {gold} does not")
        else:
            result = self.score_roles(gold, system)
        self.write_result(
            [json.dumps(result.as_json(), indent=2), "\n"] if options["json"] else result.as_text()
        )

    def score_mlfs(self, gold_path: Path, system_path: Path) -> Result:
        gold = self.read_mlfs(gold_path).mlfs
        if not gold:
            raise CommandError(f"{gold_path} has no MLFs to score against")
        answers = self.answers(gold, self.read_mlfs(system_path).mlfs)
        scores = score(
            (mlf, answer.facts if answer else ()) for mlf, answer in zip(gold, answers, strict=True)
        )
        return Result("type", scores.overall, scores.by_type, len(gold), answers.count(None))

    def score_roles(self, gold_path: Path, system_path: Path) -> Result:
        sentences = list(self.read_sentences([gold_path]))
        if not any(sentence.frames for sentence in sentences):
            raise CommandError(f"{gold_path} has neither MLFs nor roles to score against")
        answers = self.answers(sentences, list(self.read_sentences([system_path])))
        pairs = [
            (s.frames, answer) for s, answer in zip(sentences, answers, strict=True) if s.frames is not None
        ]
        scores = score_roles((frames, (answer and answer.frames) or ()) for frames, answer in pairs)
        lacking = sum(answer is None for _, answer in pairs)
        shares = {"accuracy": scores.accuracy}
        measures = {
            "unlabelled": scores.unlabelled,
            "predicates": scores.predicates,
            "senses": scores.senses,
            "semantic": scores.semantic,
        }
        return Result("role", scores.labelled, scores.by_role, len(pairs), lacking, shares, measures)

    def answers(self, gold: Sequence[T], system: Sequence[T]) -> list[T | None]:
        """The system's version of each gold sentence, if it has one."""
        pairs, problems = join(gold, system)
        by_identity = {id(sentence): answer for sentence, answer in pairs}
        # Gold for only a part of the system's output is normal. Then the rest needs no line each.
        if len(pairs) < len(gold):
            for problem in problems:
                self.tell(problem)
        if problems:
            self.tell(f"System sentences without gold, not scored: {len(problems)}.")
        return [by_identity.get(id(sentence)) for sentence in gold]

    def _holds_mlfs(self, path: Path) -> bool:
        return any(is_mlf(data) for _, data in formats.unpack(self.read_bytes(path), str(path)))
