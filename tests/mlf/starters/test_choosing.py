import pytest

from mlf import rules, starters
from tests.mlf.starters.reading import dependencies, parsed, sentences_in
from tests.treebank.sketches import sketch
from treebank.errors import WorkbenchError
from treebank.heads import to_dependencies

NEGRA = sketch("(S (NE:SB Eva) (VVFIN:HD lacht)) ($. .)")
UD = dependencies("Ada/PROPN/nsubj/2 laughs/VERB/root/0")


def test_labels_decide():
    assert starters.choose([NEGRA]) == "negra"
    assert starters.choose([UD]) == "ud"
    assert starters.choose([sketch("(S (NP (NNP Ada)) (VP (VBZ laughs)))")]) == "penn"
    assert starters.choose([parsed("Ada/NNP/nsubj/2 saw/VBD/ROOT/0 Bo/NNP/dobj/2")]) == "spacy-en"
    assert starters.choose([parsed("Eva/NE/sb/2 lacht/VVFIN/ROOT/0")]) == "spacy-de"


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
    [
        ("pcc/tiger/maz-0000*", "negra"),
        ("pcc/spacy.conllu", "spacy-de"),
        ("gum/*nasa.conllu", "ud"),
        ("gum/*nasa.ptb", "penn"),
        ("ewt/dev.conllu", "ud"),
        ("ud-german/*.conllu", "ud"),
        ("roles-other/zh-dev.conllu", "ud"),
        ("erg/dev.conllu", "spacy-en"),
        ("erg/dev.mrg", None),
        ("formats/GUM_bio_byron.ptb", "penn"),
        ("formats/stanford-english-trees-first2.mrg", "penn"),
        ("formats/tree_with_trace.mrg", "penn"),
        ("formats/dkpro-simple.xml", "penn"),
        ("formats/pcc-maz-17698.treetools.v4.export", "negra"),
        ("formats/up2-ja.conllup", "ud"),
        ("formats/berkeley-tueba-topological.mrg", None),
        ("formats/parzu-maz-4181.conll", None),
        ("formats/finntreebank-orig.conll", None),
    ],
)
def test_real_corpora(corpora, pattern, name):
    sentences = sentences_in(corpora, pattern)
    assert sentences
    assert starters.choose(sentences) == name


def test_an_unknown_name_is_refused_with_the_known_ones():
    with pytest.raises(WorkbenchError, match=r"no starter set '\.\./facts'.*negra"):
        starters.text("../facts")


@pytest.mark.parametrize("name", starters.NAMES)
def test_every_rule_has_a_name_of_its_own(name):
    names = [rule.name for rule in rules.parse(starters.text(name)).rules]
    assert all(names)
    assert len(set(names)) == len(names)
