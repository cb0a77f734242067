import pytest

from tests.mlf.starters.reading import in_words, parsed

EXAMPLES = {
    "particle and dative": (
        "Eva/NE/sb/2 gibt/VVFIN/ROOT/0 ihm/PPER/da/2 zwei/CARD/nk/6 alte/ADJA/nk/6 Uhren/NN/oa/2"
        " zurück/PTKVZ/svp/2",
        "Eva ihm Uhren evt(gibt,Eva,Uhren,ihm) quant(zwei,Uhren) prop(alte,Uhren) part(zurück,gibt)"
        " holds(gibt)",
    ),
    "passive under a negated modal": (
        "Uhren/NN/sb/2 können/VMFIN/ROOT/0 nicht/PTKNEG/ng/6 von/APPR/sbp/6 Eva/NE/nk/4"
        " repariert/VVPP/oc/7 werden/VAINF/oc/2",
        "Uhren Eva evt(können,repariert) evt(repariert,Eva,Uhren) not(können)",
    ),
    "perfect with sein": (
        "Eva/NE/sb/2 ist/VAFIN/ROOT/0 angekommen/VVPP/oc/2",
        "Eva evt(angekommen,Eva) holds(angekommen)",
    ),
    "sein with zu": (
        "Uhren/NN/sb/2 sind/VAFIN/ROOT/0 zu/PTKZU/pm/4 ölen/VVINF/oc/2",
        "Uhren evt(ölen,_,Uhren) holds(ölen)",
    ),
    "object that hangs from the auxiliary": (
        "Uhren/NN/oa/2 hat/VAFIN/ROOT/0 Eva/NE/sb/2 verkauft/VVPP/oc/2",
        "Uhren Eva evt(verkauft,Eva,Uhren) holds(verkauft)",
    ),
    "copula with adjectives": (
        "Eva/NE/sb/2 ist/VAFIN/ROOT/0 klug/ADJD/pd/2 und/KON/cd/3 flink/ADJD/cj/4",
        "Eva prop(klug,Eva) prop(flink,Eva) member(klug,und) member(flink,und) group(und) holds(klug)",
    ),
    "copula with a noun": (
        "Eva/NE/pnc/2 Roth/NE/sb/3 war/VAFIN/ROOT/0 seine/PPOSAT/nk/5 Chefin/NN/pd/3 in/APPR/mnr/5"
        " Bern/NE/nk/6",
        "Eva Roth seine Chefin Bern compound_noun(Eva,Roth) poss(seine,Chefin) evt(war,Roth,Chefin)"
        " prep(in,Chefin,Bern) holds(war)",
    ),
    "object control": (
        "Eva/NE/sb/2 bittet/VVFIN/ROOT/0 Jan/NE/oa/2 zu/PTKZU/pm/5 warten/VVINF/oc/2",
        "Eva Jan evt(bittet,Eva,Jan,warten) evt(warten,Jan) holds(bittet)",
    ),
    "relative pronoun under a governed preposition": (
        "Post/NN/ROOT/0 auf/APPR/op/5 die/PRELS/nk/2 Eva/NE/sb/5 wartet/VVFIN/rc/1",
        "Post Eva evt(wartet,Eva,Post)",
    ),
    "shared subject, and a comma for a conjunction": (
        "Eva/NE/sb/2 kam/VVFIN/ROOT/0 ,/$,/punct/2 sah/VVFIN/cj/2",
        "Eva evt(kam,Eva) evt(sah,Eva) member(kam,,) member(sah,,) group(,) holds(kam)",
    ),
    "purpose": (
        "Eva/NE/sb/2 spart/VVFIN/ROOT/0 um/KOUI/cp/5 zu/PTKZU/pm/5 reisen/VVINF/mo/2",
        "Eva evt(spart,Eva) evt(reisen,Eva) link(um,spart,reisen) holds(spart)",
    ),
    "placeholder for a clause": (
        "Es/PPER/sb/2 ist/VAFIN/ROOT/0 gut/ADJD/pd/2 dass/KOUS/cp/6 Eva/NE/sb/6 lacht/VVFIN/re/1",
        "Eva evt(lacht,Eva) prop(gut,lacht) holds(gut)",
    ),
    "nicht nur denies nothing": (
        "Eva/NE/sb/2 ölt/VVFIN/ROOT/0 nicht/PTKNEG/ng/4 nur/ADV/mo/5 Uhren/NN/oa/2",
        "Eva Uhren evt(ölt,Eva,Uhren) prop(nur,Uhren) holds(ölt)",
    ),
    "question": (
        "Lacht/VVFIN/ROOT/0 Eva/NE/sb/1 ?/$./punct/1",
        "Eva evt(Lacht,Eva)",
    ),
}


@pytest.mark.parametrize(("tree", "expected"), EXAMPLES.values(), ids=EXAMPLES)
def test_construction(tree, expected):
    assert in_words("spacy-de", parsed(tree)) == set(expected.split())
