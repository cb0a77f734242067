"""How two rule sets differ: in their rules, and in the facts that they give a corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from django.contrib.auth.models import User

from annotator.models import Layer, RuleSet, Task
from annotator.reading import gold_mlfs, gold_of, parsed
from annotator.rounds import withheld
from annotator.rule_sets import interpreter_of
from annotator.schemes import scheme_of
from jobs.models import Job
from jobs.operations import start_job
from jobs.running import Run
from learner.statements import Statement, statements
from mlf.facts import Fact
from mlf.files import Mlf
from mlf.inventory import Inventory
from mlf.notation import render_fact
from mlf.rules import Interpreter
from treebank.sentence import Sentence

MOST_SENTENCES_LISTED = 200
VERDICTS = ("right", "wrong", "unknown")


@dataclass(frozen=True)
class RuleChange:
    old: Statement | None
    new: Statement | None

    @property
    def kind(self) -> str:
        return "changed" if self.old and self.new else "added" if self.new else "removed"


def rule_changes(old_text: str, new_text: str) -> list[RuleChange]:
    """In the new text's order, with the removed last. Layout, order, comments and support do not count.

    A statement has changed if it has the conditions or else the name of one that is gone.
    """
    old, new = _unshared(statements(old_text), statements(new_text))
    partners: dict[int, int] = {}
    for clue in (attrgetter("match"), _name):
        waiting = defaultdict(list)
        for place in sorted(set(range(len(old))) - set(partners.values()), reverse=True):
            waiting[clue(old[place])].append(place)
        for place, statement in enumerate(new):
            if place not in partners and (key := clue(statement)) and waiting[key]:
                partners[place] = waiting[key].pop()
    paired = set(partners.values())
    return [
        *(RuleChange(old[partners[at]] if at in partners else None, each) for at, each in enumerate(new)),
        *(RuleChange(each, None) for at, each in enumerate(old) if at not in paired),
    ]


def _unshared(old: list[Statement], new: list[Statement]) -> tuple[list[Statement], list[Statement]]:
    # Most rules are shared word for word, which is quicker to see.
    for aspect in ("code", "meaning"):
        keys = [[getattr(each, aspect) for each in side] for side in (old, new)]
        shared = set(keys[0]) & set(keys[1])
        old = [each for each, key in zip(old, keys[0], strict=True) if key not in shared]
        new = [each for each, key in zip(new, keys[1], strict=True) if key not in shared]
    return old, new


def _name(statement: Statement) -> str:
    """Learners number their rules afresh each time, so only a written name says which rule is meant."""
    return f"{statement.kind} {statement.name}" if statement.name and not statement.learned else ""


def start_fact_diff(layer: Layer, old: RuleSet, new: RuleSet, user: User | None = None) -> Job:
    parameters = {"layer": layer.pk, "old": old.number, "new": new.number}
    return start_job(new.project, "diff-facts", parameters, user, key=f"{layer.pk}-{old.pk}-{new.pk}")


def diff_facts(run: Run, layer: Layer, old: RuleSet, new: RuleSet) -> dict[str, Any]:
    """Counts over the whole layer, and the first sentences that differ, those with gold before the rest."""
    inventory = scheme_of(new.project).known_types
    interpreters = interpreter_of(old), interpreter_of(new)
    counts = {side: Counter(dict.fromkeys(VERDICTS, 0)) for side in ("gained", "lost")}
    listed: dict[bool, list[dict[str, Any]]] = {True: [], False: []}
    done = differing = 0
    for key, sentence, gold in _sentences(layer):
        run.progress(done, layer.corpus.sentence_count, "Comparing")
        done += 1
        before, after = (_facts(interpreter, sentence) for interpreter in interpreters)
        if before.keys() == after.keys():
            continue
        differing += 1
        sides = {
            "gained": _judged(_only_in(after, before), sentence, gold, inventory),
            "lost": _judged(_only_in(before, after), sentence, gold, inventory),
        }
        for side, facts in sides.items():
            counts[side].update(fact["verdict"] for fact in facts)
        if len(some := listed[gold is not None]) < MOST_SENTENCES_LISTED:
            some.append({"sentence": key, "text": " ".join(sentence.forms), **sides})
    return {
        "corpus": layer.corpus.name,
        "layer_name": layer.name,
        "old": old.number,
        "new": new.number,
        "sentences": done,
        "differing": differing,
        "counts": {side: dict(each) for side, each in counts.items()},
        "listed": (listed[True] + listed[False])[:MOST_SENTENCES_LISTED],
    }


def _sentences(layer: Layer) -> Iterator[tuple[int, Sentence, Mlf | None]]:
    for batch in parsed(layer.parses.exclude(sentence__in=withheld(Task.MLF))):
        rows = gold_of(layer.corpus_id, Task.MLF).filter(sentence__in=batch)
        gold = {key: mlf for mlfs in gold_mlfs(rows) for key, mlf in mlfs.items()}
        yield from ((key, sentence, gold.get(key)) for key, sentence in batch.items())


def _facts(interpreter: Interpreter, sentence: Sentence) -> dict[object, Fact]:
    return {each.fact.key: each.fact for each in interpreter.interpret(sentence)}


def _only_in(these: Mapping[object, Fact], those: Mapping[object, Fact]) -> list[Fact]:
    return [fact for key, fact in these.items() if key not in those]


def _judged(
    facts: Iterable[Fact], sentence: Sentence, gold: Mlf | None, inventory: Inventory
) -> list[dict[str, str]]:
    return [
        {"fact": render_fact(fact, sentence.forms, inventory), "verdict": _verdict(fact, gold)}
        for fact in facts
    ]


def _verdict(fact: Fact, gold: Mlf | None) -> str:
    if gold is None or not gold.covered([fact]):
        return "unknown"
    return "right" if any(each.key == fact.key for each in gold.facts) else "wrong"
