"""The parses are written as spaCy's small pipelines give them, faults included."""

import pytest

from mlf.asking.implied import with_implied_types
from mlf.asking.questions import language_of_question, understand
from mlf.inventory import DEFAULT_INVENTORY
from mlf.patterns import render_pattern
from tests.mlf.asking.sentences import parse_of
from treebank.errors import WorkbenchError
from treebank.sentence import unparsed

PLAYS = "evt(abspielen,E,[X,?Y]), object(Gerät,_,X)"
TWO_SUBJECTS = "Was//PWS/2/sb spielt/spielen/VVFIN/0/ROOT das//ART/4/nk Gerät//NN/2/sb ab//PTKVZ/2/svp"
PASSIVE = (
    "Was//PWS/2/sb wird/werden/VAFIN/0/ROOT vom/von/APPRART/5/op Gerät//NN/3/nk abgespielt/abspieln/VVPP/2/oc"
)


def readings(language, question, *statements, lexicon=None):
    """The parser knows these statements, and makes nothing of any other."""
    known = {tree.forms: tree for tree in (parse_of(f"{each} .//./1/punct") for each in statements)}

    def parse(sentences):
        return [known.get(tuple(forms)) or unparsed("1", forms) for forms in sentences]

    found = understand(parse_of(f"{question} ?//$./1/punct"), language, parse, lexicon or {})
    return [render_pattern(each, with_implied_types(DEFAULT_INVENTORY)) for each in found]


def test_a_question_that_hides_its_subject_has_two_readings():
    assert readings("de", TWO_SUBJECTS) == [PLAYS, "evt(abspielen,E,[?X,Y]), object(Gerät,_,Y)"]


def test_the_corpus_mends_the_parsers_lemma():
    assert readings("de", PASSIVE, lexicon={"abgespielt": ["abspielen"]}) == [PLAYS]


def test_a_corpus_without_lemmas_adds_its_form():
    question = "Wer//PWS/2/sb gibt/geben/VVFIN/0/ROOT"
    assert readings("de", question, lexicon={"gibt": ["gibt"]}) == ["evt(geben|gibt,E,[?X])"]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (
            "Wem//NE/2/oa gibt/geben/VVFIN/0/ROOT er//PPER/2/sb Geld//NN/2/oa",
            ["evt(geben,E,[X,Y,?Z]), object(er,_,X), object(Geld,_,Y)"],
        ),
        (
            "Welche//PWAT/2/nk Taste//NN/3/sb klemmt/klemmen/VVFIN/0/ROOT",
            ["evt(klemmen,E,[?X]), object(Taste,_,?X)"],
        ),
        (
            "Wo//PWAV/2/mo liegt/liegen/VVFIN/0/ROOT Ulm//NE/2/sb",
            ["evt(liegen,E,[X]), object(Ulm,_,X), where(E,?Y)"],
        ),
        ("Wo//PWAV/2/mo ist/sein/VAFIN/0/ROOT Ulm//NE/2/sb", ["object(Ulm,_,X), where(X,?Y)"]),
        (
            "Wann//PWAV/2/mo muss/müssen/VMFIN/0/ROOT man//PIS/2/sb zahlen//VVINF/2/oc",
            ["evt(zahlen,E,[_]), when(E,?X)"],
        ),
        (
            "Wer//PWS/2/sb kann/können/VMFIN/0/ROOT nicht//PTKNEG/2/ng zahlen//VVINF/2/oc",
            ["evt(zahlen,E,[?X]), not(E)"],
        ),
        (
            "Woraus//PWAV/2/mo besteht/bestehen/VVFIN/0/ROOT Glas//NN/2/sb",
            [
                "evt(bestehen,E,[X]), object(Glas,_,X), prep(aus,_,[E,?Y])",
                "evt(bestehen,E,[X,?Y]), object(Glas,_,X)",
            ],
        ),
        (
            "Wie//PWAV/2/mo viele//PIAT/3/nk Tasten/Taste/NN/4/sb fehlen//VVFIN/0/ROOT",
            ["evt(fehlen,E,[X]), quant(_,?P,X), object(Taste,_,X)"],
        ),
        ("Ist/sein/VAFIN/0/ROOT Glas//NN/1/sb hart//ADJD/1/pd", ["prop(hart,_,X), object(Glas,_,X)"]),
    ],
)
def test_german_questions(question, expected):
    assert readings("de", question) == expected


def test_a_german_question_is_also_parsed_as_a_statement():
    question = "Wo//PWAV/2/mo herrschte//ADJA/0/ROOT Ruhe//NN/2/sb"
    statement = "Dort//ADV/2/mo herrschte/herrschen/VVFIN/0/ROOT Ruhe//NN/2/sb"
    assert readings("de", question, statement) == ["evt(herrschen,E,[X]), object(Ruhe,_,X), where(E,?Y)"]


@pytest.mark.parametrize(
    ("question", "statements", "expected"),
    [
        (
            "Who//WP/2/nsubj picked/pick/VBD/0/ROOT up//RP/2/prt parcels/parcel/NNS/2/dobj",
            [],
            "evt('pick up',E,[?X,Y]), object(parcel,_,Y)",
        ),
        (
            "What//WP/3/nsubjpass was/be/VBD/3/auxpass sold/sell/VBN/0/ROOT by//IN/3/agent Ann//NNP/4/pobj",
            [],
            "evt(sell,E,[X,?Y]), object(Ann,_,X)",
        ),
        (
            "What//WP/2/attr did/do/VBD/0/ROOT Ann//NNP/4/compound repair//NN/2/nsubj",
            ["Ann//NNP/3/nsubj will//MD/3/aux repair//VB/0/ROOT something//NN/3/dobj"],
            "evt(repair,E,[X,?Y]), object(Ann,_,X)",
        ),
        (
            "Which//WDT/2/det brake//NN/3/nsubj did/do/VBD/5/aux Ann//NNP/5/compound repair//NN/0/ROOT",
            ["Ann//NNP/3/nsubj will//MD/3/aux repair//VB/0/ROOT the//DT/5/det brake//NN/3/dobj"],
            "evt(repair,E,[X,?Y]), object(Ann,_,X), object(brake,_,?Y)",
        ),
        (
            "When//WRB/2/advmod did/do/VBD/0/ROOT Ann//NNP/4/compound work//NN/2/nsubj",
            ["Then//RB/4/advmod Ann//NNP/4/nsubj will//MD/4/aux work//VB/0/ROOT"],
            "evt(work,E,[X]), object(Ann,_,X), when(E,?Y)",
        ),
        (
            "Was/be/VBD/0/ROOT the//DT/4/det tyre//NNP/4/compound flat//NN/1/nsubj",
            ["the//DT/2/det tyre//NN/3/nsubj was/be/VBD/0/ROOT flat//JJ/3/acomp"],
            "prop(flat,_,X), object(tyre,_,X)",
        ),
    ],
)
def test_english_questions(question, statements, expected):
    assert readings("en", question, *statements) == [expected]


def test_a_dative_with_a_preposition_is_read_both_ways():
    question = (
        "To//IN/5/prep whom//WP/1/pobj did/do/VBD/5/aux Ann//NNP/5/nsubj sell//VB/0/ROOT it//PRP/5/dobj"
    )
    statement = (
        "Ann//NNP/3/nsubj will//MD/3/aux sell//VB/0/ROOT it//PRP/3/dobj to//IN/3/dative someone//NN/5/pobj"
    )
    assert readings("en", question, statement) == [
        "evt(sell,E,[X,Y,?Z]), object(Ann,_,X), object(it,_,Y)",
        "evt(sell,E,[X,Y]), object(Ann,_,X), object(it,_,Y), prep(to,_,[E,?Z])",
    ]


def test_a_question_without_content_is_refused():
    with pytest.raises(WorkbenchError, match="not understood"):
        readings("en", "What//WP/0/ROOT")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Was spielt Anna?", "de"),
        ("Was the wheel sold?", "en"),
        ("who left", "en"),
        ("Läuft das Band?", "de"),
    ],
)
def test_the_language_is_told_from_the_words(text, language):
    assert language_of_question(text) == language
