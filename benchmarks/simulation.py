"""An annotator who always arrives at a given gold, at work in a real project. `replay` runs it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from random import Random
from typing import cast

from django.contrib.auth.models import User
from django.core.files.base import ContentFile

from annotator.annotations import save_annotation
from annotator.importing.uploads import start_import
from annotator.models import Corpus, RuleSet, Scheme, Sentence, Task
from annotator.queues.order import informative_order
from annotator.reading import parsed, setup_of
from annotator.rule_sets import add_rule_set, interpreter_of, use_rule_set
from annotator.suggestions import suggestion_for
from jobs.models import Job, State
from jobs.running import claim
from learner.engine.examples import Example
from learner.relearning import relearn_where_due
from mlf import files, rules, starters
from mlf.effort import Effort, effort
from mlf.facts import Fact
from mlf.files import Mlf
from mlf.joining import join
from projects.operations import create_project
from treebank import formats
from treebank.errors import Problem, WorkbenchError
from treebank.text import decode

ANNOTATOR = "simulated"

Order = Callable[[Corpus], Iterable[Sentence]]
"""It is asked for one sentence at a time, so a generator can go by what has been learned so far.

Suggestions are worked out when a sentence is opened. An order that reads the stored ones calls
`run_jobs("interpret")` first.
"""


def in_corpus_order(corpus: Corpus) -> list[Sentence]:
    return list(corpus.sentences.order_by("number"))


def shuffled(corpus: Corpus) -> list[Sentence]:
    sentences = in_corpus_order(corpus)
    return Random(0).sample(sentences, len(sentences))


def most_informative(corpus: Corpus) -> Iterator[Sentence]:
    """The queue's order, worked out again whenever other rules have been put to use."""
    waiting = {each.number: each for each in corpus.sentences.all()}
    while waiting:
        run_jobs("interpret")
        shown = setup_of(corpus, Task.MLF).suggestion_set
        assert shown
        rated = dict(shown.suggestions.values_list("sentence__number", "confidence"))
        for number in informative_order([(key, each.split, rated[key]) for key, each in waiting.items()]):
            yield waiting.pop(number)
            if setup_of(corpus, Task.MLF).suggestion_set != shown:
                break


ORDERS: Mapping[str, Order] = {"corpus": in_corpus_order, "random": shuffled, "informative": most_informative}


def set_up(trees: Path, gold: Path, starter: str) -> tuple[Corpus, dict[int, Mlf]]:
    """A corpus that has no gold yet, and by sentence key the gold that it is to get."""
    user = User.objects.create_user(ANNOTATOR)
    project = create_project("Replay", user)
    start_import(project, [ContentFile(trees.read_bytes(), trees.name)], user)
    run_jobs("import")
    corpus = project.corpora.get()
    layer = setup_of(corpus, Task.MLF).layer
    sentences = {key: each for batch in parsed(layer.parses.all()) for key, each in batch.items()}
    keys = {id(each): key for key, each in sentences.items()}
    file = files.read(decode(gold.read_bytes(), gold.name), gold.name)
    pairs, _ = join(list(sentences.values()), file.mlfs)

    # A save speaks for every type of the project, so the project must have only those that the gold covers.
    covered = set(file.inventory).intersection(*(mlf.covers for mlf in file.mlfs if mlf.covers is not None))
    start = narrowed(rules.parse(starters.text(starter), starter, file.inventory), covered)
    Scheme.objects.filter(project=project).update(fact_types=list(map(asdict, start.inventory.values())))
    # The import's job would apply the whole starter set, which has types that the project no longer knows.
    project.jobs.filter(kind="interpret").delete()
    use_rule_set(layer, add_rule_set(project, starter, RuleSet.Origin.STARTER, rules.render(start), start))
    return corpus, {keys[id(each)]: replace(mlf, covers=frozenset(covered)) for each, mlf in pairs}


def narrowed(rule_set: rules.RuleSet, types: Collection[str]) -> rules.RuleSet:
    kept = (
        replace(rule, actions=tuple(action for action in rule.actions if action.type in types))
        for rule in rule_set.rules
    )
    inventory = {name: each for name, each in rule_set.inventory.items() if name in types}
    return replace(rule_set, rules=tuple(rule for rule in kept if rule.actions), inventory=inventory)


def annotate(
    corpus: Corpus, gold: Mapping[int, Mlf], order: Order, log: Callable[[str], None]
) -> Iterator[Effort]:
    """The work on each sentence. A relearning that falls due ends before the next one is opened."""
    assert corpus.project
    user = User.objects.get(username=ANNOTATOR)
    for sentence in order(corpus):
        if mlf := gold.get(sentence.pk):
            shown = setup_of(corpus, Task.MLF).suggestion_set
            assert shown
            suggested = cast("tuple[Fact, ...]", suggestion_for(shown, sentence))
            facts = tuple(mlf.covered(mlf.facts))
            save_annotation(corpus.project, sentence, Task.MLF, user, facts, version=0, suggestion_set=shown)
            yield effort(mlf, suggested)
            relearn_where_due()
            for job in run_jobs("relearn"):
                log(_summary(job))


def read_examples(trees: Path, gold: Path) -> list[Example]:
    read = formats.open_file(trees.read_bytes(), trees.name).read()
    sentences = [each for each in read if not isinstance(each, Problem)]
    return join(sentences, files.read(decode(gold.read_bytes(), gold.name), gold.name).mlfs)[0]


def work_left(corpus: Corpus, unseen: Iterable[Example]) -> Effort:
    """What the rules now in use would leave to do on sentences that are not in the corpus."""
    shown = setup_of(corpus, Task.MLF).suggestion_set
    assert shown
    assert shown.rule_set
    interpret = interpreter_of(shown.rule_set).interpret
    return sum((effort(mlf, [each.fact for each in interpret(tree)]) for tree, mlf in unseen), Effort())


def run_jobs(kind: str) -> list[Job]:
    """Does what a worker would with the waiting jobs of a kind."""
    jobs = list(Job.objects.filter(kind=kind, state=State.QUEUED).order_by("pk"))
    for job in jobs:
        if run := claim(job.pk):
            run.perform()
        job.refresh_from_db()
        if job.state != State.DONE:
            raise WorkbenchError(f"{job} failed: {job.error}")
    return jobs


def _summary(job: Job) -> str:
    result = job.result
    assert result
    new, old = (counts["f1"] for counts in result["rows"][0]["counts"])
    return (
        f"learned from {result['trained_on']} in {job.seconds_taken:.0f} s, "
        f"F1 {new:.3f} against {old:.3f} on {result['held_out']}: {result['outcome']}"
    )
