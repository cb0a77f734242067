import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlf.facts import Fact, Identifier
from mlf.patterns.words import Fit, Words, language_of, lowered, sieve

VERB, NOUN = Identifier("e", 1), Identifier("i", 1)


def verb(form, lemma="", particle="", language=""):
    facts = [Fact("part", (Identifier("r", 2), VERB))] if particle else []
    return Words([form, particle], [lemma, particle], facts, language)


@pytest.mark.parametrize(
    "words",
    [
        verb("spielt", "spielen", "ab"),
        verb("spielen", "spielen", "ab"),
        verb("spielt", "abspielen", "ab"),
        verb("spielt", "ab#spielen", "ab"),
        verb("abgespielt", "abspielen"),
        verb("spielte", particle="ab", language="german"),
        verb("abgespielt", language="german"),
        verb("abzuspielen", language="german"),
    ],
)
def test_a_particle_belongs_to_its_verb(words):
    assert words.fit("abspielen", VERB) == words.fit("spielen ab", VERB) == Fit.WHOLE
    assert words.fit("spielen", VERB) == words.fit("vorspielen", VERB) == Fit.NEAR
    assert words.fit("abspulen", VERB) == Fit.NONE


def test_a_plain_verb_is_not_the_one_with_a_particle():
    assert verb("spielt", "spielen").fit("abspielen", VERB) == Fit.NEAR
    assert verb("picked", "pick", "up").fit("pick", VERB) == Fit.NEAR
    assert verb("picked", "pick", "up").fit("pick_up", VERB) == Fit.WHOLE


def test_a_verb_is_found_as_its_fact_shows_it():
    assert verb("spielt", "spielen", "ab").fit("spielt", VERB) == Fit.WHOLE


@pytest.mark.parametrize(
    ("asked", "form", "language"),
    [("Haus", "Häusern", "german"), ("Straße", "Strassen", "german"), ("city", "Cities", "english")],
)
def test_stems_count_only_with_a_language(asked, form, language):
    assert Words([form], [], [], language).fit(asked, NOUN) == Fit.WHOLE
    assert Words([form], [], []).fit(asked, NOUN) == Fit.NONE


def test_case_and_the_composition_of_accents_do_not_count():
    assert Words(["GERA\u0308T"], [], []).fit("gerät", NOUN) == Fit.WHOLE


def test_the_language_is_told_by_function_words():
    assert [language_of(each.split()) for each in ("Das ist the End", "We die in the end")] == [
        "german",
        "english",
    ]


pieces = st.sampled_from(
    ["ab", "ge", "zu", "spiel", "Häus", "haus", "ß", "ss", "en", "t", "y", "ies", "_", " ", "|"]
)
spellings = st.lists(pieces, min_size=1, max_size=3).map("".join).filter(str.strip)


@given(
    spellings, spellings, spellings, st.sampled_from(["", "german", "english"]), st.sampled_from([VERB, NOUN])
)
def test_the_sieve_passes_every_token_that_fits(stem, prefix, ending, language, host):
    for asked, form in ((stem, prefix + stem), (stem, stem + ending), (prefix + stem, stem), (stem, stem)):
        if Words([form], [], [], language).fit(asked, host):
            assert sieve((asked,), language).search(lowered(form))
