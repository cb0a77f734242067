import threading
from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jobs import parts
from jobs.helping import Codec, PartRun, claim_part, help_with
from jobs.models import Job, Part, Split
from jobs.operations import cancel_job, retry_job
from jobs.parts import in_parts
from jobs.recovery import MOST_LOSSES, hand_back, sweep
from jobs.running import Stopped, claim, run_job
from projects.models import Project
from tests.projects.races import at_once
from treebank.errors import WorkbenchError

calls = []
during = {}


class Killed(BaseException):
    """As the death of a process, which no handler sees."""


def multiply(part: PartRun, factor: int, number: int) -> tuple[int, str]:
    calls.append(number)
    during.pop(number, lambda part: None)(part)
    part.progress(1, 1)
    part.log(f"did {number}")
    return factor * number, "done"


@pytest.fixture(autouse=True)
def fresh(sent, no_helpers_heartbeat):
    calls.clear()
    during.clear()


@pytest.fixture
def start_parts(start):
    def start_parts(numbers=(1, 2, 3), factor=lambda: 10, **options):
        def work(run):
            found = in_parts(run, multiply, factor(), numbers, step="Multiplying", total=300, **options)
            return {"products": [product for product, _ in found]}

        return start(work)

    return start_parts


def finish(job):
    claim(job.pk, "lead").perform()
    job.refresh_from_db()
    return job


def take_part(worker="helper"):
    return claim_part(Split.objects.get().pk, worker)


def take_part_and_die(_=None):
    attempt = take_part()
    Part.objects.filter(state="running", worker="helper").update(heartbeat_at=long_ago())
    return attempt


def long_ago():
    return timezone.now() - timedelta(minutes=10)


def raising(error):
    def fail(part):
        raise error

    return fail


@settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(numbers=st.lists(st.integers(-9, 9), max_size=5), split=st.booleans())
def test_one_slot_does_every_part_itself(start_parts, numbers, split):
    job = finish(start_parts(numbers, worth_splitting=split))
    assert job.result == {"products": [10 * number for number in numbers]}
    assert job.log.startswith("".join(f"did {number}\n" for number in numbers))
    assert not Split.objects.exists()


@pytest.mark.parametrize("options", [{"worth_splitting": False}, {"numbers": [1]}])
def test_a_small_step_stores_and_sends_nothing(start_parts, sent, django_assert_num_queries, options):
    run = claim(start_parts().pk)
    numbers = options.get("numbers", [1, 2])
    with django_assert_num_queries(0):
        in_parts(run, multiply, 1, numbers, step="", worth_splitting=options.get("worth_splitting", True))
    assert (calls, sent) == (numbers, [])


def test_a_helper_takes_the_waiting_parts_and_a_second_message_finds_none(start_parts, sent):
    during[1] = lambda part: [help_with(split, "helper") for split in sent]
    job = finish(start_parts())
    assert (len(sent), calls, job.result["products"]) == (2, [1, 2, 3], [10, 20, 30])
    assert job.log == "did 1\ndid 2\ndid 3\n3 parts were done by helper, lead.\n"
    help_with(sent[0])
    assert calls == [1, 2, 3]


def test_a_lost_part_is_redone_alone_and_cannot_write_or_finish_late(start_parts):
    lost = []

    def finish_late(part):
        with pytest.raises(Stopped), lost[0].writing():
            Project.objects.create(name="Late")
        lost[0].perform(Codec(multiply), 1000)

    during[1] = lambda part: lost.append(take_part_and_die())
    during[3] = finish_late
    job = finish(start_parts())
    assert (job.attempt, job.result["products"], calls) == (1, [10, 20, 30], [1, 2, 3, 2])
    assert not Project.objects.filter(name="Late").exists()


def test_a_lost_attempt_that_fails_late_fails_nothing(start_parts):
    lost = []

    def fail_late(part):
        during[2] = raising(WorkbenchError("Too late."))
        lost[0].perform(Codec(multiply), 10)

    during[1] = lambda part: lost.append(take_part_and_die())
    during[3] = fail_late
    assert finish(start_parts()).state == "done"


def test_a_part_that_keeps_killing_workers_fails_the_job(start_parts):
    run = claim(start_parts().pk)

    def lose_again_and_again(part):
        for _ in range(MOST_LOSSES):
            take_part_and_die()
            run.beat()

    during[1] = lose_again_and_again
    run.perform()
    assert "stopped 3 times" in Job.objects.get(state="failed").error


def test_the_part_of_a_worker_stopped_on_purpose_is_free_at_once(start_parts):
    during[1] = lambda part: (take_part(), hand_back("helper"))
    assert finish(start_parts()).result["products"] == [10, 20, 30]


@pytest.mark.parametrize(("factor", "redone"), [(10, [2, 3]), (7, [1, 2, 3])])
def test_a_lost_job_keeps_its_finished_parts_unless_their_input_has_changed(start_parts, factor, redone):
    job = start_parts(factor=iter([10, factor]).__next__)
    during[2] = raising(Killed)
    with pytest.raises(Killed):
        finish(job)
    Job.objects.update(heartbeat_at=long_ago())
    sweep()
    assert take_part() is None
    assert finish(job).result["products"] == [factor, 2 * factor, 3 * factor]
    assert calls == [1, 2, *redone]
    sweep()
    assert not Split.objects.exists()


@pytest.mark.parametrize(
    ("error", "reason"), [(WorkbenchError("No gold."), "No gold."), (KeyError("x"), "unexpected KeyError")]
)
def test_a_failing_part_fails_the_job_which_can_be_retried(start_parts, sent, error, reason):
    during[1] = lambda part: help_with(sent[0], "helper")
    during[2] = raising(error)
    job = finish(start_parts())
    assert (job.state, calls) == ("failed", [1, 2])
    assert reason in job.error
    assert finish(retry_job(job)).result["products"] == [10, 20, 30]


def test_a_cancel_reaches_running_and_waiting_parts(start_parts):
    job, running = start_parts(), []
    during[1] = lambda part: (running.append(take_part()), cancel_job(job))
    assert (finish(job).state, calls, take_part()) == ("cancelled", [1], None)
    running[0].beat()
    with pytest.raises(Stopped):
        running[0].progress(1, 2)
    sweep()
    assert not Part.objects.exists()


def test_progress_sums_the_parts(start_parts):
    run, shown = claim(start_parts().pk), []

    def look(part):
        other = take_part()
        other.progress(1, 4)
        other.beat()
        part.progress(1, 2)
        run.beat()
        shown.extend(Job.objects.values_list("done", "total", "step"))
        other.perform(Codec(multiply), 10)

    during[2] = look
    run.perform()
    assert shown == [(175, 300, "Multiplying")]


@pytest.mark.django_db(transaction=True)
def test_racing_helpers_do_each_part_once(start_parts, monkeypatch):
    planned = threading.Event()
    monkeypatch.setattr(parts, "call_for_help", lambda *_: planned.set())

    def help_out():
        planned.wait(90)
        for split in Split.objects.all():
            help_with(split.pk)

    job = start_parts(range(30))
    at_once([lambda: run_job(job.pk), *[help_out] * 3])
    assert sorted(calls) == list(range(30))
    assert Job.objects.get().result["products"] == list(range(0, 300, 10))
