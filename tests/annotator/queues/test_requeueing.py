from dataclasses import replace

import pytest

from annotator.models import Gold
from annotator.queues.assignments import assignments_in
from annotator.queues.requeueing import requeue
from annotator.rounds import set_plan
from annotator.schemes import extend_scheme
from mlf.inventory import DEFAULT_INVENTORY
from tests.annotator.queues.asking import give


def add_type(project):
    extend_scheme(project, [replace(DEFAULT_INVENTORY["not"], name="hedged")])


@pytest.mark.parametrize("double_share", [0, 100])
def test_older_gold_goes_to_one_person_until_it_covers_the_type(people, project, corpus, double_share):
    ann, bob, cem = people
    set_plan(corpus, "mlf", double_share=double_share)
    ann.work()
    bob.work()
    add_type(project)
    cem.save(2)
    assert cem.next() is None
    assert requeue(project, "hedged") == requeue(project, "hedged") == 7
    assert Gold.objects.count() == 8
    assert [ann.next(), cem.work(), ann.work()] == [1, [3, 4, 5, 6, 7, 8], [1]]
    assert requeue(project, "hedged") == 0


def test_it_can_be_assigned_and_the_overview_leads_to_it(people, project, as_user, admin):
    ann, bob, _ = people
    ann.work()
    add_type(project)
    url, client = f"/api/projects/{project.pk}/requeue/", as_user(admin)
    assert "no fact type 'vague'" in client.post(url, {"type": "vague"}).json()["detail"]
    assert client.post(url, {"type": "hedged"}).json()["queued"] == 8
    give([5, 6], bob)
    bob.save(bob.next())
    assert assignments_in(project).get().waiting == 1
    overview = as_user(bob.user).get(project.get_absolute_url()).text
    assert "1 sentence assigned to you" in overview
    assert "6 sentences queued for a new type" in overview
