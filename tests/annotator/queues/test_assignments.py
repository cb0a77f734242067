import pytest

from annotator.models import Assignment
from annotator.queues.assignments import assignments_in, withdraw
from annotator.rounds import set_plan
from projects.operations import change_role, remove_member
from tests.annotator.queues.asking import give


def test_assigned_sentences_come_first_and_go_to_nobody_else(people):
    ann, bob, _ = people
    assert ann.next() == 1
    give([5, 6], ann)
    assert bob.turn(after=5).taken
    assert sorted(bob.work()) == [2, 3, 4, 7, 8]
    assert ann.work() == [5, 6, 1]


def test_assignees_share_the_work(people, project):
    ann, bob, cem = people
    give([4, 5, 6], ann, bob)
    assert [ann.next(), bob.next(), cem.next()] == [4, 5, 1]
    ann.save(4)
    rows = [(each.assignee, each.size, each.saved, each.waiting) for each in assignments_in(project)]
    assert rows == [(ann.user, 3, 1, 2), (bob.user, 3, 0, 2)]


def test_a_round_is_opened_to_others_only_when_its_assignees_are_too_few(people, corpus):
    ann, bob, cem = people
    set_plan(corpus, "mlf", double_share=100)
    give([4, 5], ann)
    give([4], bob)
    assert ann.work(2) == [4, 5]
    assert [cem.work(2), bob.work(1)] == [[5, 1], [4]]


def test_withdrawing_frees_what_has_no_other_assignee(people):
    ann, bob, cem = people
    (assignment,) = give([1, 2], ann)
    give([1], bob)
    withdraw(assignment)
    assert [cem.next(), bob.next()] == [2, 1]


@pytest.mark.parametrize("leave", [remove_member, lambda membership: change_role(membership, "viewer")])
def test_someone_who_may_no_longer_annotate_holds_nothing(people, project, leave):
    ann, bob, _ = people
    give([1, 2], ann)
    ann.next(after=1)
    leave(project.memberships.get(user=ann.user))
    assert bob.work(2) == [1, 2]
    assert not Assignment.objects.exists()


def test_a_promotion_keeps_assignments(people, project):
    ann = people[0]
    give([7], ann)
    change_role(project.memberships.get(user=ann.user), "curator")
    assert ann.next() == 7


def test_a_queue_that_is_made_again_follows_assignments_and_entries(people, corpus):
    ann, bob, _ = people
    set_plan(corpus, "mlf", double_share=100)
    give([7], bob)
    ann.save(5)
    corpus.queues.all().delete()
    assert bob.work(3) == [7, 5, 1]
