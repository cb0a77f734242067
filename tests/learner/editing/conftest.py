import pytest

from annotator.annotations import save_annotation
from annotator.reading import setup_of
from annotator.rule_sets import add_rule_set, read_rules, use_rule_set
from learner.editing import drafts
from tests.annotator.review.sample import TREES, facts

RULES = """\
% Mine.
class Noun = [NN, NNS, NNP].
n = [cat: Noun] ==> object(n).

rule verbs (support: 7, precision: 0.9, example: 'It (really) ran.'):
v = [upos: VERB] ==> evt(v,[s])
  + optional subject(v,s).

rule main (support: 3): v = [fun: root] ==> holds(v) + finite(v).

choice subject(v,s) = idom(v, s = [fun: nsubj]).

score finite(v):
  -2.5 if v = [cat: VB].
"""
GOLD = (
    "object('Ann',r-1,i-1)",
    "evt(plays,e-2,[i-1,i-4])",
    "holds(e-2)",
    "prop(old,r-3,i-4)",
    "object(tapes,r-4,i-4)",
)


@pytest.fixture
def corpus(project, import_files, monkeypatch):
    """Three sentences, on which `RULES` are in use as rule set 2. What they have learned is folded."""
    monkeypatch.setattr(drafts, "MOST_LEARNED", 0)
    corpus = import_files(project, {"tapes.conllu": TREES})
    rule_set = add_rule_set(project, "mixed", "learned", RULES, read_rules(project, RULES))
    use_rule_set(setup_of(corpus, "mlf").layer, rule_set)
    return corpus


@pytest.fixture
def sentences(corpus):
    return list(corpus.sentences.order_by("number"))


@pytest.fixture
def gold(project, sentences, annotator):
    save_annotation(project, sentences[0], "mlf", annotator, facts(*GOLD), version=0)
