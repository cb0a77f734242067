from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.treebank.sketches import sketch
from treebank.heads import lexical_heads, to_dependencies
from treebank.sentence import Sentence, Token
from treebank.tree import ROOT, SecondaryEdge, Tree

HEADS = [
    ("(S (NE:SB Eva) (VAFIN:HD hat) (VP:OC (VVPP:HD gelacht)))", "hat"),
    ("(NP (ART:NK die) (NN:NK Stadt) (NE:NK Bern))", "Stadt"),
    ("(NP (NE:AG Evas) (NN:NK Hut) (NP:AG (ART:NK der) (NN:NK Saison)))", "Hut"),
    ("(NP (PIS:NK einer) (NP:AG (ART:NK der) (NN:NK Gäste)))", "einer"),
    ("(NP (ART:NK die) (ADJA:NK alten))", "alten"),
    ("(PP (APPR:AC mit) (ART:NK dem) (NN:NK Rad) (PP:MNR (APPR:AC von) (NE:NK Eva)))", "Rad"),
    ("(PP (NN:NK Jahre) (APPO:AC lang))", "Jahre"),
    ("(PP (ADV:MO auch) (PROAV:PH dafür) (S:RE (KOUS:CP dass) (VVFIN:HD geht)))", "dafür"),
    ("(PN (NE:PNC Eva) (NE:PNC Roth))", "Roth"),
    ("(CNP (KON:CD weder) (NN:CJ Salz) (KON:CD noch) (NN:CJ Brot))", "noch"),
    ("(CNP (NN:CJ Salz) ($, ,) (NN:CJ Brot))", ","),
    ("(CNP (NN:CJ Salz) (NN:CJ Brot))", "Salz"),
    ("(S (KON:JU Aber) (NP:SB (NN:NK Salz)) (VP:OC (VVPP:HD vergessen)))", "vergessen"),
    ("(NP (ART die) (NN Stadt) (NE Bern))", "Stadt"),
    ("(SIMPX (VF (NX (PDS Das))) (LK (VXFIN (VVFIN zeigt))) (MF (NX (NN Mut))))", "zeigt"),
    ("(S (NP (PRP It)) (VP (VBZ has) (VP (VBN gone))) (. .))", "gone"),
    ("(PP (IN in) (NP (NP (DT the) (NN car) (NN park)) (PP (IN of) (NP (NNP York)))))", "park"),
    ("(SBAR (IN that) (S (NP (PRP we)) (VP (VBD won))))", "won"),
    ("(NP (NP (NNP Eva) (POS 's)))", "Eva"),
    ("(NP (NNS cats) (CC and) (NNS dogs))", "and"),
    ("(NP (NN oil) (CC and) (NN gas) (NNS firms))", "firms"),
    ("(NP (NP (NNP Eva)) (, ,) (NP (DT a) (NN cook)))", "Eva"),
    ("(S (S (VP (VB come))) (, ,) (S (VP (VB see))))", ","),
    ("(S (CC But) (NP (PRP we)) (VP (VBD won)))", "won"),
    ("(sb-hd_mc_c (W We) (hd-cmp_u_c (W sell) (hd-pct_c (W it) (PUNCT .))))", "sell"),
    ("(np-np_crd-t_c (W cats) (mrk-nh_nom_c (W and) (W dogs)))", "and"),
    ("(GN (D le) (GN (N chat)) (GA (A noir)) (PONCT .))", "chat"),
    ("(X (Y word) (Z !))", "word"),
    ("(X (Z !) (Z ?))", "?"),
]


@pytest.mark.parametrize(("text", "word"), HEADS)
def test_head_of_the_top_phrase(text, word):
    sentence = sketch(text)
    assert sentence.token(lexical_heads(sentence)[len(sentence.tokens) + 1]).form == word


def test_a_comma_under_the_virtual_root_heads_its_coordination():
    sentence = sketch("(S (CNP:SB (NN:CJ Salz) ($, ,) (NN:CJ Brot)) (VVFIN:HD fehlen))")
    sentence = replace(sentence, tree=replace(sentence.tree, parents=(-1, 6, ROOT, 6, 5, ROOT, 5)))
    tree = to_dependencies(sentence).tree
    assert tree.parents[1:] == (2, 4, 2, ROOT)
    assert tree.edges[1:] == ("CJ", "SB", "CJ", "S")


def test_secondary_edges_follow_the_heads():
    sentence = sketch("(CS (S:CJ (NP:SB (NE:NK Eva)) (VVFIN:HD isst)) (KON:CD und) (S:CJ (VVFIN:HD lacht)))")
    sentence = replace(sentence, tree=replace(sentence.tree, secondary=(SecondaryEdge(8, 7, "SB"),)))
    assert to_dependencies(sentence).tree.secondary == (SecondaryEdge(4, 1, "SB"),)


def test_a_dependency_tree_is_left_alone():
    sentence = Sentence("1", (Token("Eva"), Token("lacht")), Tree((-1, 2, 0), ("", "nsubj", "root")))
    assert to_dependencies(sentence) is sentence
    assert lexical_heads(sentence) == (2, 1, 2)


@st.composite
def crossing_trees(draw):
    words = st.sampled_from([Token(",", tag="$,"), Token("und", tag="KON"), Token("Salz", tag="NN")])
    tokens = draw(st.lists(words, min_size=1, max_size=9))
    parents, free, phrases = [-1, *[ROOT] * len(tokens)], set(range(1, len(tokens) + 1)), []
    for _ in range(draw(st.integers(1, 5))):
        children = draw(st.sets(st.sampled_from(sorted(free)), min_size=1, max_size=3))
        for child in children:
            parents[child] = len(parents)
        free = free - children | {len(parents)}
        parents.append(ROOT)
        phrases.append(draw(st.sampled_from(["CNP", "CS", "NP", "X"])))
    edges = tuple(draw(st.sampled_from(["", "CJ", "NK", "HD"])) for _ in parents)
    return Sentence("1", tuple(tokens), Tree(tuple(parents), edges, tuple(phrases)))


@given(crossing_trees())
def test_dependencies_always_form_a_tree(sentence):
    parents = to_dependencies(sentence).tree.parents
    for node in range(1, len(sentence.tokens) + 1):
        for _ in sentence.tokens:
            node = parents[node] if node else ROOT
        assert node == ROOT
