import pytest

from tests.mlf.starters.reading import in_words, without_function_tags
from tests.treebank.sketches import sketch

EXAMPLES = {
    "name, dative and particle": (
        "(S (NP:SBJ (NNP Ada) (NNP King)) (VP (VBD gave) (PRT (RP back)) (NP (PRP him)) (NP (CD two) (JJ"
        " old) (NNS maps))))",
        "Ada King him maps compound_noun(Ada,King) evt(gave,King,maps,him) part(back,gave)"
        " quant(two,maps) prop(old,maps) holds(gave)",
    ),
    "passive under a negated modal": (
        "(S (NP:SBJ (NNS Maps)) (VP (MD can) (RB not) (VP (VB be) (VP (VBN drawn) (PP (IN by) (NP:LGS"
        " (NNP Ada)))))))",
        "Maps Ada evt(can,drawn) evt(drawn,Ada,Maps) not(can)",
    ),
    "perfect, and times that are no arguments": (
        "(S (NP:TMP (NN Today)) (NP:SBJ (NNP Ada)) (VP (VBZ has) (VP (VBN won) (NP:TMP (DT every) (NN"
        " time)))))",
        "Today Ada time quant(every,time) evt(won,Ada) holds(won)",
    ),
    "coordinated passives": (
        "(S (NP:SBJ (PRP It)) (VP (VBD was) (VP (VP (VBN built)) (CC and) (VP (VBN sold)))))",
        "It evt(built,_,It) evt(sold,_,It) member(built,and) member(sold,and) group(and) holds(built)",
    ),
    "shared object": (
        "(S (NP:SBJ (NNP Ada)) (VP (VBZ buys) (CC and) (VBZ sells) (NP (NNS maps))))",
        "Ada maps evt(buys,Ada,maps) evt(sells,Ada,maps) member(buys,and) member(sells,and) group(and)"
        " holds(buys)",
    ),
    "coordinated modifiers": (
        "(NP (NN oil) (CC and) (NN gas) (NNS prices))",
        "oil gas prices member(oil,and) member(gas,and) group(and) compound_noun(and,prices)",
    ),
    "copula with an adjective and a clause": (
        "(S (NP:SBJ (NNP Ada)) (VP (VBZ is) (ADJP:PRD (JJ able) (S (VP (TO to) (VP (VB swim)))))))",
        "Ada prop(able,Ada) arg(able,swim) evt(swim,Ada) holds(able)",
    ),
    "copula with a noun": (
        "(S (NP:SBJ (NNP Ada)) (VP (VBD was) (NP:PRD (NP (NNP Bo) (POS 's)) (NN guide)) (PP:TMP (IN in)"
        " (NP (NNP May)))))",
        "Ada Bo guide May evt(was,Ada,guide) poss(Bo,guide) prep(in,was,May) holds(was)",
    ),
    "copula with a preposition": (
        "(S (NP:SBJ (PRP We)) (VP (VBP are) (PP:PRD (IN in) (NP (NP (NN need)) (PP (IN of) (NP (NNS"
        " maps)))))))",
        "We need maps prep(in,We,need) prep(of,need,maps) holds(in)",
    ),
    "expletive": (
        "(S (NP:SBJ (PRP It)) (VP (VBZ is) (ADJP:PRD (JJ hard)) (S (VP (TO to) (VP (VB swim))))))",
        "prop(hard,swim) evt(swim) holds(hard)",
    ),
    "object control": (
        "(S (NP:SBJ (NNP Ada)) (VP (VBD told) (NP (NNP Bo)) (S (VP (TO to) (VP (VB rest))))))",
        "Ada Bo evt(told,Ada,Bo,rest) evt(rest,Bo) holds(told)",
    ),
    "purpose": (
        "(S (NP:SBJ (NNP Ada)) (VP (VBD sold) (NP (NNS maps)) (S:PRP (VP (TO to) (VP (VB travel))))))",
        "Ada maps evt(sold,Ada,maps) evt(travel,Ada) link(to,sold,travel) holds(sold)",
    ),
    "small clause": (
        "(S (NP:SBJ (NNP Ada)) (VP (VBD found) (S (NP:SBJ (NNP Bo)) (ADJP:PRD (JJ odd)))))",
        "Ada Bo evt(found,Ada,Bo,odd) prop(odd,Bo) holds(found)",
    ),
    "subject relative with a governed preposition": (
        "(NP (NP (NNS sailors)) (SBAR (WHNP (WP who)) (S (VP (VBP rely) (PP (IN on) (NP (NNS maps)))))))",
        "sailors maps evt(rely,sailors,maps)",
    ),
    "object relative": (
        "(NP (NP (NNS maps)) (SBAR (WHNP (WDT which)) (S (NP:SBJ (NNP Ada)) (VP (VBD drew)))))",
        "maps Ada evt(drew,Ada,maps)",
    ),
    "relative without a pronoun": (
        "(NP (NP (NNS maps)) (SBAR (S (NP:SBJ (NNP Ada)) (VP (VBD drew)))))",
        "maps Ada evt(drew,Ada,maps)",
    ),
    "quotation before its speaker": (
        "(S (S:TPC (NP:SBJ (NNP Bo)) (VP (VBD won))) (, ,) (NP:SBJ (NNP Ada)) (VP (VBD said)))",
        "Bo Ada evt(won,Bo) evt(said,Ada,won) holds(said)",
    ),
    "question": (
        "(SQ (VBD Did) (NP:SBJ (NNP Ada)) (VP (VB win)) (. ?))",
        "Ada evt(win,Ada)",
    ),
}


@pytest.mark.parametrize(("tree", "expected"), EXAMPLES.values(), ids=EXAMPLES)
def test_construction_with_and_without_function_tags(tree, expected):
    assert in_words("penn", sketch(tree)) == set(expected.split())
    assert in_words("penn", without_function_tags(sketch(tree))) == set(expected.split())
