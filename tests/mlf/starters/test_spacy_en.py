import pytest

from tests.mlf.starters.reading import in_words, parsed

EXAMPLES = {
    "name, dative and particle": (
        "Ada/NNP/compound/2 King/NNP/nsubj/3 gave/VBD/ROOT/0 him/PRP/dative/3 back/RP/prt/3"
        " two/CD/nummod/8 old/JJ/amod/8 maps/NNS/dobj/3",
        "Ada King him maps compound_noun(Ada,King) evt(gave,King,maps,him) part(back,gave)"
        " quant(two,maps) prop(old,maps) holds(gave)",
    ),
    "passive under a negated modal": (
        "Maps/NNS/nsubjpass/5 can/MD/aux/5 not/RB/neg/5 be/VB/auxpass/5 drawn/VBN/ROOT/0 by/IN/agent/5"
        " Ada/NNP/pobj/6",
        "Maps Ada evt(can,drawn) evt(drawn,Ada,Maps) not(can)",
    ),
    "coordinated passives": (
        "It/PRP/nsubjpass/3 was/VBD/auxpass/3 built/VBN/ROOT/0 and/CC/cc/3 sold/VBN/conj/3",
        "It evt(built,_,It) evt(sold,_,It) member(built,and) member(sold,and) group(and) holds(built)",
    ),
    "a chain of conjuncts": (
        "Ada/NNP/nsubj/6 ,/,/punct/1 Bo/NNP/conj/1 or/CC/cc/3 Cy/NNP/conj/3 won/VBD/ROOT/0",
        "Ada Bo Cy member(Ada,or) member(Bo,or) member(Cy,or) group(or) evt(won,or) holds(won)",
    ),
    "shared object": (
        "Ada/NNP/nsubj/2 buys/VBZ/ROOT/0 and/CC/cc/2 sells/VBZ/conj/2 maps/NNS/dobj/4",
        "Ada maps evt(buys,Ada,maps) evt(sells,Ada,maps) member(buys,and) member(sells,and) group(and)"
        " holds(buys)",
    ),
    "copula with an adjective and a clause": (
        "Ada/NNP/nsubj/2 is/VBZ/ROOT/0/be able/JJ/acomp/2 to/TO/aux/5 swim/VB/xcomp/3",
        "Ada prop(able,Ada) arg(able,swim) evt(swim,Ada) holds(able)",
    ),
    "copula with a noun": (
        "Ada/NNP/nsubj/2 was/VBD/ROOT/0/be our/PRP$/poss/4 guide/NN/attr/2 in/IN/prep/2 May/NNP/pobj/5",
        "Ada our guide May evt(was,Ada,guide) poss(our,guide) prep(in,was,May) holds(was)",
    ),
    "copula with a preposition": (
        "Maps/NNS/nsubj/4 of/IN/prep/1 Rome/NNP/pobj/2 are/VBP/ROOT/0/be out/IN/prep/4 of/IN/prep/5"
        " stock/NN/pobj/6",
        "Maps Rome stock prep(of,Maps,Rome) prep(out,Maps,stock) part(of,out) holds(out)",
    ),
    "expletive": (
        "It/PRP/nsubj/2 is/VBZ/ROOT/0/be hard/JJ/acomp/2 to/TO/aux/5 swim/VB/xcomp/2",
        "prop(hard,swim) evt(swim) holds(hard)",
    ),
    "control through two verbs": (
        "Ada/NNP/nsubj/2 told/VBD/ROOT/0 Bo/NNP/dobj/2 to/TO/aux/5 try/VB/xcomp/2 to/TO/aux/7"
        " rest/VB/xcomp/5",
        "Ada Bo evt(told,Ada,Bo,try) evt(try,Bo,rest) evt(rest,Bo) holds(told)",
    ),
    "raising": (
        "Ada/NNP/nsubj/2 seems/VBZ/ROOT/0/seem to/TO/aux/4 sleep/VB/xcomp/2",
        "Ada evt(seems,sleep) evt(sleep,Ada) holds(seems)",
    ),
    "relative under a governed preposition": (
        "maps/NNS/ROOT/0 on/IN/prep/5 which/WDT/pobj/2 we/PRP/nsubj/5 rely/VBP/relcl/1",
        "maps we evt(rely,we,maps)",
    ),
    "relative without a pronoun": (
        "maps/NNS/ROOT/0 Ada/NNP/nsubj/3 drew/VBD/relcl/1",
        "maps Ada evt(drew,Ada,maps)",
    ),
    "adverbial clause": (
        "We/PRP/nsubj/2 left/VBD/ROOT/0 because/IN/mark/5 Bo/NNP/nsubj/5 sang/VBD/advcl/2",
        "We Bo evt(left,We) evt(sang,Bo) link(because,left,sang) holds(left)",
    ),
    "question": (
        "Did/VBD/aux/3 Ada/NNP/nsubj/3 win/VB/ROOT/0 ?/./punct/3",
        "Ada evt(win,Ada)",
    ),
}


@pytest.mark.parametrize(("tree", "expected"), EXAMPLES.values(), ids=EXAMPLES)
def test_construction(tree, expected):
    assert in_words("spacy-en", parsed(tree)) == set(expected.split())
