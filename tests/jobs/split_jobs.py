"""Each kind of job that can be split, on a small corpus whose results are hard to match by chance."""

from random import Random

from annotator.reading import setup_of
from annotator.rule_sets import use_rule_set
from learner.relearning import start_relearning
from srl.comparing import start_grid
from srl.labelling import start_labelling
from tests.annotator.samples import clause, mlf

PART_SIZE = 15


def files():
    """60 sentences, of which 45 have gold that mostly follows the verb."""
    random, trees, facts = Random(0), [], []
    for number in range(60):
        subject, verb = f"Dogs{random.randrange(9)}", random.choice(["bark", "fall", "sing"])
        odd = (verb == "fall") != (random.random() < 0.2)
        trees.append(clause(number, subject, verb, role=f"ARG{odd:d}" if number < 45 else None))
        facts.append(mlf(number, "not(e-2)" if odd else "past(e-2)", tokens=f"{subject} {verb}"))
    return {"a.conllu": "".join(trees), "a.mlf": "".join(facts[:45])}


def interpret(corpus, user):
    setup = setup_of(corpus, "mlf")
    return use_rule_set(setup.layer, setup.suggestion_set.rule_set, user)


STARTS = {
    "interpret": interpret,
    "relearn": lambda corpus, user: start_relearning(corpus, user=user),
    "label": lambda corpus, user: start_labelling(corpus, user=user),
    "role-grid": lambda corpus, user: start_grid(corpus, user=user),
}


def outcome(job, corpus):
    """The job's result less its keys, and the suggestions now in use."""
    job.refresh_from_db()
    assert job.state == "done", job.error
    result = {name: value for name, value in job.result.items() if name != "corpus"}
    in_use = setup_of(corpus, "roles" if job.kind == "label" else "mlf").suggestion_set
    rows = in_use.suggestions.order_by("sentence__number")
    return result, list(rows.values_list("sentence__number", "content", "confidence"))
