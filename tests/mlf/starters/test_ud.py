import pytest

from tests.mlf.starters.reading import dependencies, in_words

PARTICIPLE = "Tense=Past|VerbForm=Part"

EXAMPLES = {
    "name, dative and particle": (
        "Ada/PROPN/nsubj/3 King/PROPN/flat/1 gave/VERB/root/0 him/PRON/iobj/3 back/ADP/compound:prt/3"
        " two/NUM/nummod/8 old/ADJ/amod/8 maps/NOUN/obj/3",
        "Ada King him maps compound_noun(Ada,King) evt(gave,King,maps,him) part(back,gave) quant(two,maps)"
        " prop(old,maps) holds(gave)",
    ),
    "passive of the recipient": (
        "He/PRON/nsubj:pass/3 was/AUX/aux:pass/3 given/VERB/root/0 maps/NOUN/obj/3"
        " by/ADP/case/6 Ada/PROPN/obl/3",
        "He maps Ada evt(given,Ada,maps,He) holds(given)",
    ),
    "coordinated passives": (
        "It/PRON/nsubj:pass/3 was/AUX/aux:pass/3 built/VERB/root/0 and/CCONJ/cc/5"
        f" sold/VERB/conj/3/{PARTICIPLE}",
        "It evt(built,_,It) evt(sold,_,It) member(built,and) member(sold,and) group(and) holds(built)",
    ),
    "negated modal": (
        "Ada/PROPN/nsubj/4 can/AUX/aux/4 not/PART/advmod/4 swim/VERB/root/0",
        "Ada evt(can,swim) evt(swim,Ada) not(can)",
    ),
    "negation under a modal": (
        "Ada/PROPN/nsubj/4 must/AUX/aux/4 not/PART/advmod/4 swim/VERB/root/0",
        "Ada evt(must,swim) evt(swim,Ada) not(swim) holds(must)",
    ),
    "a negated complement leaves the statement standing": (
        "I/PRON/nsubj/2 know/VERB/root/0 it/PRON/nsubj/6 is/AUX/cop/6 not/PART/advmod/6 new/ADJ/ccomp/2",
        "I it evt(know,I,new) prop(new,it) not(new) holds(know)",
    ),
    "copula with a noun": (
        "Ada/PROPN/nsubj/4 was/AUX/cop/4 our/PRON/nmod:poss/4 guide/NOUN/root/0"
        " in/ADP/case/6 May/PROPN/obl/4",
        "Ada our guide May evt(was,Ada,guide) poss(our,guide) prep(in,was,May) holds(was)",
    ),
    "copula with a preposition": (
        "Ada/PROPN/nsubj/5 is/AUX/cop/5 out/ADP/case/5 of/ADP/case/5 town/NOUN/root/0",
        "Ada town prep(out,Ada,town) part(of,out) holds(out)",
    ),
    "control through two verbs": (
        "Ada/PROPN/nsubj/2 told/VERB/root/0 Bo/PROPN/obj/2 to/PART/mark/5 try/VERB/xcomp/2 to/PART/mark/7"
        " rest/VERB/xcomp/5",
        "Ada Bo evt(told,Ada,Bo,try) evt(try,Bo,rest) evt(rest,Bo) holds(told)",
    ),
    "relative and governed preposition": (
        "maps/NOUN/root/0 on/ADP/case/3 which/PRON/obl/5/PronType=Rel we/PRON/nsubj/5 rely/VERB/acl:relcl/1",
        "maps we evt(rely,we,maps)",
    ),
    "relative without a pronoun": (
        "maps/NOUN/root/0 we/PRON/nsubj/3 drew/VERB/acl:relcl/1",
        "maps we evt(drew,we,maps)",
    ),
    "reduced relative and compound": (
        f"road/NOUN/compound/2 maps/NOUN/root/0 printed/VERB/acl/2/{PARTICIPLE} here/ADV/advmod/3",
        "road maps compound_noun(road,maps) evt(printed,_,maps) prop(here,printed)",
    ),
    "group as an argument, and a link": (
        "Ada/PROPN/nsubj/4 or/CCONJ/cc/3 Bo/PROPN/conj/1 calls/VERB/root/0 when/ADV/advmod/7/PronType=Int"
        " snow/NOUN/nsubj/7 falls/VERB/advcl/4",
        "Ada Bo snow member(Ada,or) member(Bo,or) group(or) evt(calls,or) evt(falls,snow)"
        " link(when,calls,falls) holds(calls)",
    ),
    "apposition and a completing clause": (
        "Ada/PROPN/nsubj/3 pilot/NOUN/appos/1 seems/VERB/root/0 able/ADJ/xcomp/3 to/PART/mark/6"
        " fly/VERB/xcomp/4",
        "Ada pilot same(Ada,pilot) evt(seems,Ada,able) prop(able,Ada) arg(able,fly)"
        " evt(fly,Ada) holds(seems)",
    ),
    "command": ("Wait/VERB/root/0/Mood=Imp|VerbForm=Fin", "evt(Wait)"),
    "question": ("Who/PRON/nsubj/2 called/VERB/root/0 ?/PUNCT/punct/2", "Who evt(called,Who)"),
    "German: two modals": (
        "Eva/PROPN/nsubj/3 muss/AUX/aux/3/VerbForm=Fin/müssen lesen/VERB/root/0"
        " können/AUX/aux/3/VerbForm=Inf",
        "Eva evt(muss,können) evt(können,lesen) evt(lesen,Eva) holds(muss)",
    ),
    "German: es gibt, nicht mehr, genitive": (
        "Es/PRON/nsubj/2 gibt/VERB/root/0//geben Karten/NOUN/obj/2 der/DET/det/5/Case=Gen Insel/NOUN/nmod/3"
        " nicht/PART/advmod/7 mehr/ADV/advmod/2",
        "Karten Insel evt(gibt,_,Karten) poss(Insel,Karten) prop(mehr,gibt) not(gibt)",
    ),
    "version 1": (
        "Salz/NOUN/nsubjpass/7 und/CONJ/cc/1 Brot/NOUN/conj/1 wurden/AUX/auxpass/7 von/ADP/case/6"
        " Eva/PROPN/nmod/7 gekauft/VERB/root/0",
        "Salz Brot Eva member(Salz,und) member(Brot,und) group(und) evt(gekauft,Eva,und) holds(gekauft)",
    ),
    "Spanish, with no word of it in the rules": (
        "No/ADV/advmod/2/Polarity=Neg vendo/VERB/root/0/VerbForm=Fin"
        " mis/DET/det/4/Poss=Yes libros/NOUN/obj/2",
        "mis libros evt(vendo,_,libros) poss(mis,libros) not(vendo)",
    ),
    "Russian, with no copula": (
        "Дом/NOUN/nsubj/2 старый/ADJ/root/0",
        "Дом prop(старый,Дом) holds(старый)",
    ),
}


@pytest.mark.parametrize(("tree", "expected"), EXAMPLES.values(), ids=EXAMPLES)
def test_construction(tree, expected):
    assert in_words("ud", dependencies(tree)) == set(expected.split())


def test_a_long_list_stays_within_the_limit_on_matching():
    items = " ".join(f",/PUNCT/punct/{2 * item + 1} item{item}/NOUN/conj/1" for item in range(1, 900))
    found = in_words("ud", dependencies(f"item0/NOUN/root/0 {items}"))
    assert sum(fact.startswith("member(") for fact in found) == 900
