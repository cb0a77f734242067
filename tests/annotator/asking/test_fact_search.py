from itertools import product

import pytest

from annotator.models import Gold, PackedColumn, Parse, Round, Sentence, Suggestion, Task
from annotator.reading import parsed_sentence, setup_of
from annotator.search import fact_search, index, word_sieve
from annotator.search.fact_search import Scope, search_facts
from annotator.stored import decode_facts
from annotator.suggestions import suggestion_for
from mlf.inventory import DEFAULT_INVENTORY
from mlf.patterns import Words, match, parse_pattern
from projects.models import Project

PLAYS = "evt(abspielen,E,[X,Y]), object(Gerät,_,X)"


def search(project, text, **scope):
    return list(search_facts(Scope(project, **scope), parse_pattern(text, DEFAULT_INVENTORY)))


def numbers(project, text, **scope):
    return [each.sentence.number for each in search(project, text, **scope)]


def test_active_and_passive_are_found_with_their_tokens(project, german):
    active, passive = search(project, PLAYS)[:2]
    assert (active.tokens, passive.tokens) == ([2, 3, 5], [2, 6, 7])
    assert active.sentence.words.forms[4] == "Kassetten"


def test_gold_counts_where_there_is_gold_and_else_the_suggestion(project, german):
    gold = set(Gold.objects.filter(task=Task.MLF).values_list("sentence__number", flat=True))
    found = search(project, "object(_,_,X)")
    assert [each.sentence.number for each in found] == list(range(1, 61))
    assert {each.sentence.number for each in found if each.sentence.is_gold} == gold
    assert numbers(project, "object(_,_,X)", gold_only=True) == sorted(gold)


def test_gold_without_the_fact_hides_a_suggestion_with_it(project, german):
    revision = Gold.objects.get(sentence__number=1, task=Task.MLF).revision
    revision.content = []
    revision.save()
    assert 1 not in numbers(project, PLAYS)


@pytest.mark.parametrize("stored", [True, False])
def test_a_withheld_suggestion_is_never_matched(project, german, stored):
    if not stored:
        Suggestion.objects.all().delete()
    assert numbers(project, "object(Sender,_,X), prop(regional,_,X)") == [4]
    Round.objects.create(sentence=german.sentences.get(number=4), task=Task.MLF, size=2, assisted=False)
    assert numbers(project, "object(Sender,_,X), prop(regional,_,X)") == []


def test_the_scope_limits_the_search(project, german, import_files):
    other = import_files(project, {"a.mrg": "(S (NP (NNS Dogs)) (VP (VBP bark)))"})
    assert numbers(project, "evt(_,E,[X])", corpus=other) == [1]
    assert numbers(project, PLAYS, among=Sentence.objects.filter(number=2)) == [2]
    assert numbers(Project.objects.create(name="Other"), PLAYS) == []


def test_stems_stand_in_for_missing_lemmas(project, without_lemmas):
    assert numbers(project, PLAYS)[:2] == [1, 2]
    assert numbers(project, "object(Kassette,_,X), prop(analog,_,X)")[:2] == [1, 2]
    assert 1 not in numbers(project, "evt(spielen,E,_)")


def test_stems_are_not_used_beside_lemmas(project, german):
    assert numbers(project, "object(Kassett,_,X)") == []


def test_gold_is_found_in_a_sentence_that_the_layer_lacks(project, german):
    Parse.objects.filter(sentence__number=2).delete()
    PackedColumn.objects.all().delete()
    assert numbers(project, PLAYS)[:2] == [1, 2]


def test_the_sieves_lose_no_match(project, german, monkeypatch):
    PackedColumn.objects.all().delete()
    for module in (index, word_sieve, fact_search):
        monkeypatch.setattr(module, "BLOCK", 7)
    setup, known = setup_of(german, Task.MLF), {}
    for sentence in german.sentences.order_by("number"):
        gold = sentence.gold.filter(task=Task.MLF).first()
        facts = (
            decode_facts(gold.revision.content) if gold else suggestion_for(setup.suggestion_set, sentence)
        )
        lemmas = [token.lemma for token in parsed_sentence(setup.layer, sentence).tokens]
        known[sentence.number] = facts, Words(sentence.forms, lemmas, facts)
    firsts = ["evt(_,E,[X,Y])", "evt(_,E,[_,X])", "evt(zurückspulen|HABEN|aufnehmen,E,_)", "prep(_,_,[_,X])"]
    seconds = ["object(gerät|Band,R,X)", "holds(E)", "member(_,Y)", "evt(_,F,[X])", "prop(W,_,i-2)"]
    total = 0
    for text in map(", ".join, product(firsts, seconds)):
        pattern = parse_pattern(text, DEFAULT_INVENTORY)
        expected = [number for number, each in known.items() if match(pattern, *each)]
        assert numbers(project, text) == expected, text
        total += len(expected)
    assert total > 100
