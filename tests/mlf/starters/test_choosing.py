import pytest

from mlf import rules, starters
from tests.mlf.starters.reading import dependencies, sentences_in
from tests.treebank.sketches import sketch
from treebank.errors import WorkbenchError
from treebank.heads import to_dependencies

NEGRA = sketch("(S (NE:SB Eva) (VVFIN:HD lacht)) ($. .)")
UD = dependencies("Ada/PROPN/nsubj/2 laughs/VERB/root/0")


def test_labels_decide():
    assert starters.choose([NEGRA]) == "negra"
    assert starters.choose([UD]) == "ud"


@pytest.mark.parametrize(
    "sample",
    [
        pytest.param([], id="no sentences"),
        pytest.param([dependencies("Hello/INTJ/root/0")], id="no edges"),
        pytest.param([dependencies("Ada//nsubj/2 laughs//root/0")], id="no parts of speech"),
        pytest.param([dependencies("Ada/PROPN/k1/2 laughs/VERB/main/0")], id="unknown relations"),
        pytest.param([sketch("(S (NE Eva) (VVFIN lacht))")], id="no edge labels"),
        pytest.param([to_dependencies(NEGRA)], id="Negra's labels on dependencies"),
        pytest.param([NEGRA, UD], id="a mixture"),
    ],
)
def test_nothing_fits(sample):
    assert starters.choose(sample) is None


def test_a_few_strange_labels_do_no_harm():
    assert starters.choose([UD] * 19 + [dependencies("Ada/PROPN/odd/2 laughs/VERB/root/0")]) == "ud"


@pytest.mark.parametrize(
    ("pattern", "name"),
    [("pcc/tiger/maz-0000*", "negra"), ("gum/*nasa.conllu", "ud"), ("roles-other/zh-dev.conllu", "ud")],
)
def test_real_corpora(corpora, pattern, name):
    assert starters.choose(sentences_in(corpora, pattern)) == name


def test_spacy_labels_are_not_taken_for_ud(corpora):
    assert starters.choose(sentences_in(corpora, "erg/dev.conllu")) != "ud"


def test_an_unknown_name_is_refused_with_the_known_ones():
    with pytest.raises(WorkbenchError, match=r"no starter set '\.\./facts'.*negra"):
        starters.text("../facts")


@pytest.mark.parametrize("name", starters.NAMES)
def test_every_rule_has_a_name_of_its_own(name):
    names = [rule.name for rule in rules.parse(starters.text(name)).rules]
    assert all(names)
    assert len(set(names)) == len(names)
