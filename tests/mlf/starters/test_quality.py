"""How near the sets come to independent gold, and to each other on the same sentences."""

import pytest

from mlf import files
from mlf.scoring import score
from tests.mlf.starters.reading import facts, sentences_in, without_function_tags


def forms(sentence):
    return tuple(token.form for token in sentence.tokens)


def test_spacy_en_against_the_gold_of_another_grammar(corpora):
    gold = files.read((corpora / "erg/dev.mlf").read_text(encoding="utf-8"), "dev.mlf").mlfs
    found = [facts("spacy-en", sentence) for sentence in sentences_in(corpora, "erg/dev.conllu")]

    scored = score(zip(gold, found, strict=True))

    assert scored.overall.f1 >= 0.77
    assert scored.of_type("evt").f1 >= 0.6


def agreement(name, sentences, other_name, other_sentences):
    others = {forms(sentence): sentence for sentence in other_sentences}
    pairs = [
        (files.Mlf(s.id, forms(s), tuple(facts(other_name, others[forms(s)]))), facts(name, s))
        for s in sentences[::5]
    ]
    return score(pairs).overall.f1


def test_spacy_de_agrees_with_negra(corpora):
    parses, trees = sentences_in(corpora, "pcc/spacy.conllu"), sentences_in(corpora, "pcc/tiger/*.xml")
    assert agreement("spacy-de", parses, "negra", trees) >= 0.83


@pytest.mark.parametrize("tagged", [True, False], ids=["function tags", "bare"])
def test_penn_agrees_with_ud(corpora, tagged):
    trees = [s if tagged else without_function_tags(s) for s in sentences_in(corpora, "gum/*.ptb")]
    assert agreement("penn", trees, "ud", sentences_in(corpora, "gum/*.conllu")) >= 0.86
