import pytest

from tests.mlf.starters.reading import in_words
from tests.treebank.sketches import sketch

EXAMPLES = {
    "particle and dative": (
        "(S (NE:SB Eva) (VVFIN:HD gibt) (PPER:DA ihm) (NP:OA (CARD:NK zwei) (ADJA:NK alte) (NN:NK Uhren))"
        " (PTKVZ:SVP zurück))",
        "Eva ihm Uhren evt(gibt,Eva,Uhren,ihm) quant(zwei,Uhren) prop(alte,Uhren)"
        " part(zurück,gibt) holds(gibt)",
    ),
    "passive under a negated modal": (
        "(S (NN:SB Uhren) (VMFIN:HD können) (VP:OC (VP:OC (PTKNEG:NG nicht) (PP:SBP"
        " (APPR:AC von) (NE:NK Eva))"
        " (VVPP:HD repariert)) (VAINF:HD werden)))",
        "Uhren Eva evt(können,repariert) evt(repariert,Eva,Uhren) not(können)",
    ),
    "agent as Negra marks it": (
        "(S (NN:SB Uhren) (VAFIN:HD wurden) (VP:OC (PP:MO (APPR:AC von) (NE:NK Eva)) (VVPP:HD verkauft)))",
        "Uhren Eva evt(verkauft,Eva,Uhren) holds(verkauft)",
    ),
    "future": (
        "(S (NE:SB Eva) (VAFIN:HD wird) (VVINF:OC lachen))",
        "Eva evt(lachen,Eva) holds(lachen)",
    ),
    "perfect with sein": (
        "(S (NE:SB Eva) (VAFIN:HD ist) (VVPP:OC angekommen))",
        "Eva evt(angekommen,Eva) holds(angekommen)",
    ),
    "passive of state": (
        "(S (NN:SB Läden) (VAFIN:HD sind) (VVPP:OC geöffnet))",
        "Läden evt(geöffnet,_,Läden) holds(geöffnet)",
    ),
    "sein with zu": (
        "(S (NN:SB Uhren) (VAFIN:HD sind) (VZ:OC (PTKZU:PM zu) (VVINF:HD ölen)))",
        "Uhren evt(ölen,_,Uhren) holds(ölen)",
    ),
    "copula with adjectives": (
        "(S (NE:SB Eva) (VAFIN:HD ist) (CAP:PD (ADJD:CJ klug) (KON:CD und) (ADJD:CJ flink)))",
        "Eva prop(klug,Eva) prop(flink,Eva) member(klug,und) member(flink,und) group(und) holds(klug)",
    ),
    "copula with a noun": (
        "(S (PN:SB (NE:PNC Eva) (NE:PNC Roth)) (VAFIN:HD war) (NP:PD (PPOSAT:NK seine) (NN:NK Chefin)))",
        "Eva Roth seine Chefin compound_noun(Eva,Roth) poss(seine,Chefin) evt(war,Roth,Chefin) holds(war)",
    ),
    "object control": (
        "(S (NE:SB Eva) (VVFIN:HD bittet) (NE:OA Jan) (VP:OC (VZ:HD (PTKZU:PM zu) (VVINF:HD warten))))",
        "Eva Jan evt(bittet,Eva,Jan,warten) evt(warten,Jan) holds(bittet)",
    ),
    "subject control past an object": (
        "(S (NE:SB Eva) (VVFIN:HD verspricht) (NE:DA Jan) (VP:OC (VVIZU:HD anzurufen)))",
        "Eva Jan evt(verspricht,Eva,Jan,anzurufen) evt(anzurufen,Eva) holds(verspricht)",
    ),
    "relative pronoun under a governed preposition": (
        "(NP (NN:NK Post) (S:RC (PP:OP (APPR:AC auf) (PRELS:NK die)) (NE:SB Eva) (VVFIN:HD wartet)))",
        "Post Eva evt(wartet,Eva,Post)",
    ),
    "possessive relative": (
        "(NP (NN:NK Leute) (S:RC (NP:SB (PRELAT:AG deren) (NN:NK Uhr)) (VVFIN:HD steht)))",
        "Leute Uhr poss(Leute,Uhr) evt(steht,Uhr)",
    ),
    "shared subject without a secondary edge": (
        "(CS (S:CJ (NE:SB Eva) (VVFIN:HD kam)) ($, ,) (S:CJ (VVFIN:HD sah)))",
        "Eva evt(kam,Eva) evt(sah,Eva) member(kam,,) member(sah,,) group(,) holds(kam)",
    ),
    "purpose": (
        "(S (NE:SB Eva) (VVFIN:HD spart) (VP:MO (KOUI:CP um) (VZ:HD (PTKZU:PM zu) (VVINF:HD reisen))))",
        "Eva evt(spart,Eva) evt(reisen,Eva) link(um,spart,reisen) holds(spart)",
    ),
    "placeholder for a clause": (
        "(S (NP:SB (PPER:PH Es) (S:RE (KOUS:CP dass) (NE:SB Eva) (VVFIN:HD lacht)))"
        " (VAFIN:HD ist) (ADJD:PD gut))",
        "Eva evt(lacht,Eva) prop(gut,lacht) holds(gut)",
    ),
    "nicht mehr, and a number as a noun": (
        "(S (PPER:EP Es) (VVFIN:HD schneit) (PP:MO (APPR:AC seit) (CARD:NK 1990))"
        " (AVP:NG (PTKNEG:HD nicht) (ADV:MO mehr)))",
        "1990 evt(schneit) prep(seit,schneit,1990) prop(mehr,schneit) not(schneit)",
    ),
    "question": ("(S (VVFIN:HD Lacht) (NE:SB Eva)) ($. ?)", "Eva evt(Lacht,Eva)"),
}


@pytest.mark.parametrize(("tree", "expected"), EXAMPLES.values(), ids=EXAMPLES)
def test_construction(tree, expected):
    assert in_words("negra", sketch(tree)) == set(expected.split())
