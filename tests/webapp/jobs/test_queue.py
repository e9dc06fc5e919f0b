import time
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.utils.timezone import now
from kombu.exceptions import OperationalError

from essays.models import Essay
from tests.samples import SAMPLE_ESSAY, sample_report
from webapp.desk.actions import submit_essay
from webapp.desk.models import EssayCheck
from webapp.jobs import queue
from webapp.jobs.models import JobError


@pytest.fixture
def woken(monkeypatch):
    jobs = []
    monkeypatch.setattr(queue, "wake", lambda job: jobs.append(job.pk))
    return jobs


@pytest.fixture
def job(teacher, fixed_report, woken):
    return submit_essay(teacher, SAMPLE_ESSAY).job


@pytest.fixture
def perform(monkeypatch):
    return lambda work: monkeypatch.setattr(EssayCheck, "perform", lambda job: work())


def test_the_message_is_sent_after_the_commit(teacher, rubrics, woken, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        job = submit_essay(teacher, SAMPLE_ESSAY).job
        assert woken == []
    assert woken == [job.pk]


def test_a_repeated_message_runs_nothing(job):
    queue.run(EssayCheck, job.pk)
    queue.run(EssayCheck, job.pk)
    assert EssayCheck.objects.values_list("state", "attempts").get() == ("done", 1)


def test_a_lost_message_is_sent_again_but_not_at_every_sweep(job, woken):
    queue.sweep()
    assert woken == []
    EssayCheck.objects.update(woken_at=now() - timedelta(hours=1))
    queue.sweep()
    queue.sweep()
    assert woken == [job.pk]


def test_a_long_backlog_is_not_taken_for_lost_messages(job, woken, monkeypatch):
    monkeypatch.setattr(queue, "backlog", lambda name: queue.SHORT_BACKLOG)
    EssayCheck.objects.update(woken_at=now() - timedelta(hours=1))
    queue.sweep()
    assert woken == []


def test_a_worker_whose_clock_lags_takes_a_new_job(job, monkeypatch):
    monkeypatch.setattr(queue, "now", lambda: now() - timedelta(seconds=1))
    queue.run(EssayCheck, job.pk)
    assert EssayCheck.objects.get().state == "done"


def test_a_replaced_worker_writes_nothing(job, perform):
    def lose_the_lease():
        EssayCheck.objects.update(lease_until=now())
        perform(lambda: sample_report(SAMPLE_ESSAY + " Второй."))
        queue.run(EssayCheck, job.pk)
        return sample_report(SAMPLE_ESSAY + " Первый.")

    perform(lose_the_lease)
    queue.run(EssayCheck, job.pk)
    assert Essay.objects.get().review.checked.text.endswith("Второй.")


def test_a_job_that_always_crashes_fails_in_the_end(job, perform):
    perform(lambda: 1 / 0)
    for _ in range(queue.MAX_ATTEMPTS):
        with pytest.raises(ZeroDivisionError):
            queue.run(EssayCheck, job.pk)
        queue.sweep()
    job.refresh_from_db()
    assert (job.state, job.attempts) == ("failed", queue.MAX_ATTEMPTS)
    assert "прерывалась" in job.failure


def test_a_job_that_broke_off_runs_apart_even_when_its_owner_sends_it_again(job, monkeypatch):
    monkeypatch.setattr(queue, "complete_apart", died := Mock())
    monkeypatch.setattr(queue, "close_old_connections", Mock())
    EssayCheck.objects.update(state="failed")
    queue.submit(EssayCheck.objects.get())
    for _ in range(queue.MAX_ATTEMPTS):
        queue._run_task("desk.EssayCheck", job.pk)
        queue.sweep()
    assert died.call_count == 2 and EssayCheck.objects.get().has_broken_off


def test_a_pile_waits_for_a_dead_broker_only_once(job, monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr(queue, "wake", wake := Mock(side_effect=OperationalError))
    monkeypatch.setattr(queue, "_broker_failed_at", 0)
    with django_capture_on_commit_callbacks(execute=True):
        for _ in range(30):
            queue.submit(job)
    assert wake.call_count == 1


def test_a_hopeless_job_fails_at_once_with_its_message(job, perform):
    def refuse():
        raise JobError("Нет такой\x00 базы: \ud83d.")

    perform(refuse)
    queue.run(EssayCheck, job.pk)
    assert EssayCheck.objects.get().failure == "Нет такой\ufffd базы: \ufffd."


def test_deleting_an_essay_during_its_check_is_harmless(job, perform):
    perform(lambda: Essay.objects.all().delete() and sample_report())
    queue.run(EssayCheck, job.pk)
    assert not EssayCheck.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_slow_job_keeps_its_lease(job, perform, settings):
    settings.JOB_LEASE = timedelta(seconds=0.9)

    def outlast_the_lease():
        time.sleep(1.1)
        perform(sample_report)
        queue.run(EssayCheck, job.pk)
        return sample_report()

    perform(outlast_the_lease)
    queue.run(EssayCheck, job.pk)
    assert EssayCheck.objects.values_list("state", "attempts").get() == ("done", 1)
