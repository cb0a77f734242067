import pytest

from mlf.inventory import DEFAULT_INVENTORY
from mlf.validation import findings
from tests.mlf.starters.reading import facts, sentences_in, without_function_tags

ENGLISH_AUXILIARIES = {
    *("be", "am", "is", "are", "was", "were", "been", "being", "'s", "’s", "'re", "’re", "'m", "’m"),
    *("have", "has", "had", "having", "'ve", "’ve", "do", "does", "did"),
}


def is_full_verb_or_common_noun(sentence, number):
    token = sentence.token(number)
    if not token.upos and token.tag.startswith("VB"):
        return token.form.lower() not in ENGLISH_AUXILIARIES
    if not token.upos:
        return token.tag.startswith(("VV", "NN")) and not token.tag.startswith("NNP")
    # Version 1 of UD tags copulas as VERB.
    return token.upos in ("VERB", "NOUN") and sentence.tree.edges[number] != "cop"


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("negra", "pcc/tiger/*.xml"),
        ("ud", "gum/*.conllu"),
        ("ud", "ewt/dev.conllu"),
        ("ud", "ud-german/*.conllu"),
        ("ud", "roles-other/de-dev.conllu"),
        ("spacy-en", "erg/dev.conllu"),
        ("spacy-de", "pcc/spacy.conllu"),
        ("penn", "gum/*.ptb"),
    ],
)
def test_content_words_host_facts_of_every_type_and_few_dangle(corpora, name, pattern):
    check_coverage(name, sentences_in(corpora, pattern)[::3])


def test_penn_needs_no_function_tags(corpora):
    check_coverage("penn", map(without_function_tags, sentences_in(corpora, "gum/*.ptb")[1::3]))


def check_coverage(name, sentences):
    hosting, all_facts, doubts = [], [], []
    for sentence in sentences:
        found = facts(name, sentence)
        hosts = {fact.tokens[0] for fact in found if DEFAULT_INVENTORY[fact.type].host}
        numbers = range(1, len(sentence.tokens) + 1)
        hosting += [number in hosts for number in numbers if is_full_verb_or_common_noun(sentence, number)]
        all_facts += found
        doubts += findings(found, DEFAULT_INVENTORY)

    assert sum(hosting) / len(hosting) >= 0.97
    assert len(doubts) / len(all_facts) < 0.005
    assert {fact.type for fact in all_facts} == set(DEFAULT_INVENTORY)
