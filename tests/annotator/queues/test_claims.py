from collections import Counter

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotator.drafts import keep_draft
from annotator.flags import raise_flag
from annotator.models import Claim, Entry, Flag, Gold, Ticket
from annotator.queues.claims import forget_skips
from annotator.rounds import set_plan
from tests.annotator.queues.asking import Person, wait
from tests.annotator.samples import clauses, mlfs
from treebank.frames import Frame


def edit(person, number):
    keep_draft(person.sentence(number), "mlf", person.user, (), key="a", version=0, written_at=timezone.now())


def test_alone_it_is_the_next_without_gold_going_round(people):
    ann = people[0]
    ann.save(2)
    assert [ann.next(), ann.next(after=1), ann.next(after=6), ann.next(after=8)] == [1, 3, 7, 1]
    assert ann.next(after=8, without=[1]) == 3
    assert sorted(ann.work()) == [1, 3, 4, 5, 6, 7, 8]
    assert not Ticket.objects.exists()


def test_each_person_gets_their_own_and_asking_again_changes_nothing(people):
    ann, bob, cem = people
    for _ in range(2):
        assert [ann.next(), ann.next(after=1), bob.next(), bob.next(after=3), cem.next()] == [1, 2, 3, 4, 5]
    assert [each.holds for each in people] == [{1, 2}, {3, 4}, {5}]


def test_the_tasks_have_separate_queues(people, corpus):
    assert people[0].next() == Person(people[1].user, corpus, "roles").next() == 1


def test_a_save_on_its_way_stays_claimed(people):
    ann, bob, _ = people
    assert [ann.next(after=1), ann.next(after=2, without=[1]), bob.next()] == [2, 3, 4]


@pytest.mark.parametrize("order", ["document", "informative"])
def test_skipping_goes_through_all_and_round_and_hoards_nothing(people, corpus, order):
    ann = people[0]
    set_plan(corpus, "mlf", order=order)
    shown = [ann.next()]
    for _ in range(15):
        shown.append(ann.next(after=shown[-1]))
        assert ann.holds == set(shown[-2:])
    assert sorted(shown[:8]) == sorted(shown[8:]) == list(range(1, 9))


def test_what_one_skips_is_free_for_others(people):
    ann, bob, _ = people
    assert [ann.next(after=1), ann.next(after=2), bob.next()] == [2, 3, 1]
    wait(31)
    forget_skips()
    assert not Claim.objects.filter(skipped=True).exists()


def test_turning_back_offers_the_same_sentences_again(people):
    ann = people[0]
    assert [ann.next(after=number) for number in (1, 2, 3, 1)] == [2, 3, 4, 2]


def test_a_look_at_finished_work_loses_no_claim(people):
    ann, bob, _ = people
    ann.save(1)
    ann.save(6)
    assert [ann.next(after=2), ann.next(after=6), bob.next(), ann.next(after=1)] == [3, 7, 4, 2]
    assert ann.holds == {2, 3}


def test_abandoned_sentences_are_taken_back_first(people):
    ann, bob, _ = people
    assert [ann.next(after=1), bob.next(after=5)] == [2, 6]
    wait(31)
    assert [bob.next(after=6, without=[5]), bob.next(after=1, without=[5, 6])] == [1, 2]
    assert ann.turn(after=1).taken
    assert 1 not in ann.holds


def test_an_expired_claim_that_nobody_took_is_resumed(people):
    ann, bob, _ = people
    ann.next(after=4)
    wait(31)
    assert ann.next() == 4
    assert bob.next() == 5


def test_editing_keeps_both_claims_alive(people):
    ann, bob, _ = people
    ann.next(after=1)
    for _ in range(2):
        wait(20)
        edit(ann, 1)
    assert bob.next() == 3


def test_editing_takes_nothing_from_another(people):
    ann, bob, _ = people
    ann.next()
    edit(bob, 1)
    assert (ann.holds, bob.holds) == ({1}, set())


def test_a_flag_sets_a_sentence_aside_until_it_is_resolved(people):
    ann, bob, _ = people
    raise_flag(ann.sentence(ann.next()), ann.user)
    raise_flag(ann.sentence(2), ann.user, kind=Flag.Kind.TO_DISCUSS)
    assert ann.next() == 2
    Flag.objects.update(resolved_at=timezone.now())
    assert bob.next() == 1


@pytest.mark.parametrize("task", ["mlf", "roles"])
def test_a_round_goes_to_as_many_as_it_takes(people, corpus, task):
    ann, bob, cem = (Person(each.user, corpus, task) for each in people)
    set_plan(corpus, task, double_share=100)
    assert [ann.next(), bob.next(), cem.next()] == [1, 1, 2]
    ann.save(1)
    assert [ann.next(), cem.next(after=2)] == [2, 3]


def test_half_done_rounds_come_first_but_can_be_skipped(people, corpus):
    ann, bob, _ = people
    set_plan(corpus, "mlf", double_share=100)
    ann.save(6)
    assert [bob.next(), bob.next(after=6), bob.next(after=7)] == [6, 7, 8]
    assert ann.work() == [1, 2, 3, 4, 5, 7, 8]


def test_a_dispute_goes_to_nobody(people, corpus):
    ann, bob, cem = (Person(each.user, corpus, "roles") for each in people)
    set_plan(corpus, "roles", double_share=100)
    ann.save(1)
    bob.save(1, (Frame(2, "bark.01", ()),))
    assert cem.next() == 2


def test_a_plan_applies_to_a_queue_in_use(people, corpus):
    ann, bob, _ = people
    ann.next()
    set_plan(corpus, "mlf", double_share=100)
    assert bob.next() == 1


def test_imported_gold_is_swept_in_one_go(project, import_files, annotator):
    ann = Person(annotator, import_files(project, {"a.conllu": clauses(300)}))
    ann.next()
    import_files(project, {"a.mlf": mlfs(299)})
    with CaptureQueriesContext(connection) as queries:
        assert ann.next() == 300
    assert len(queries) < 30


@settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    size=st.integers(2, 3),
    moves=st.lists(st.tuples(st.integers(0, 2), st.sampled_from(["open", "save", "skip"])), max_size=20),
)
def test_whatever_people_do_each_sentence_gets_exactly_its_number(people, corpus, size, moves):
    with transaction.atomic():
        set_plan(corpus, "mlf", double_share=50, annotators=size)
        wanted = {each.number: size if each.rounds.exists() else 1 for each in corpus.sentences.all()}
        screens, saved = {}, Counter()
        for who, move in moves:
            person, (shown, ahead) = people[who], screens.get(who, (None, None))
            if move == "save" and shown:
                person.save(shown)
                saved[shown] += 1
            shown = person.next() if move == "open" or not ahead else ahead
            screens[who] = shown, shown and person.next(after=shown)
            busy = saved + Counter(number for screen in screens.values() for number in screen if number)
            assert all(count <= wanted[number] for number, count in busy.items())
        wait(31)
        saved.update(number for person in people for number in person.work())
        assert saved == wanted
        assert (Gold.objects.count(), Entry.objects.count()) == (8, sum(n for n in wanted.values() if n > 1))
        transaction.set_rollback(True)
