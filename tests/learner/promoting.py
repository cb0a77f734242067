"""Rule sets and layers, made to measure."""

from annotator.rule_sets import add_rule_set, read_rules, use_rule_set
from learner.relearning import start_relearning
from tests.annotator.samples import mlfs

NEGATING = "v = [upos: VERB] ==> not(v)."


def covering(types, count, *facts):
    return f"% covers = {types}\n\n{mlfs(count, *facts)}"


def write(project, text):
    return add_rule_set(project, "mine", "written", text, read_rules(project, text))


def use(corpus, text):
    rule_set = write(corpus.project, text)
    use_rule_set(corpus.layers.first(), rule_set)
    return rule_set


def relearned(corpus, run_jobs, **options):
    job = start_relearning(corpus, **options)
    run_jobs()
    job.refresh_from_db()
    assert job.state == "done", job.error
    return job.result


def copy_layer(corpus, sentences):
    """A second layer with the trees of the first few sentences, and no rules."""
    first, layer = corpus.layers.get(), corpus.layers.create(name="other parser")
    for parse in first.parses.filter(sentence__number__lte=sentences):
        parse.pk, parse.layer = None, layer
        parse.save()
    return layer
