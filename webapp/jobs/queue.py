"""Submitting, running and sweeping jobs. A lost message or a killed worker costs time, never work."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from typing import Any
from uuid import uuid4

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, close_old_connections, connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils.timezone import now
from kombu.exceptions import OperationalError

from kbqa.text.storable import storable
from webapp.jobs.apart import complete_apart
from webapp.jobs.celery import app, backlog
from webapp.jobs.models import Job, JobError, Lane

MAX_ATTEMPTS = 3
SHORT_BACKLOG = 500
_BROKER_REST_SECONDS = 1

log = logging.getLogger(__name__)
_broker_failed_at = -inf


def submit(job: Job) -> None:
    """Save the job as open and wake a worker after the commit. Submitting a finished job runs it again."""
    job.attempts = int(job.has_broken_off)  # It stays under suspicion, so it runs apart from the start.
    job.state, job.token, job.progress, job.error = Job.State.OPEN, None, 0, ""
    job.lease_until = job.woken_at = now()
    job.finished_at = None
    job.save()
    transaction.on_commit(lambda: _try_to_wake(job), robust=True)


def hurry(job: Job) -> None:
    """Offer a waiting job to the interactive lane too. Whichever worker comes first runs it."""
    job.lane = Lane.INTERACTIVE
    type(job)._default_manager.filter(pk=job.pk).update(lane=job.lane)
    transaction.on_commit(lambda: _try_to_wake(job), robust=True)


def run(model: type[Job], pk: Any) -> None:
    """Run the job in this thread, unless it is finished or another worker holds it."""
    if job := _lease(model, pk):
        complete(job)


def _lease(model: type[Job], pk: Any) -> Job | None:
    token, rows = uuid4(), model._default_manager.filter(pk=pk, state=Job.State.OPEN)
    # A new job has no token. Its times are by the site's clock, which may be ahead of this one.
    free = rows.filter(Q(token=None) | Q(lease_until__lte=now()), attempts__lt=MAX_ATTEMPTS)
    free.update(token=token, lease_until=now() + settings.JOB_LEASE, attempts=F("attempts") + 1)
    return rows.filter(token=token).first()


def complete(job: Job) -> None:
    """Do a job whose lease this process has taken or been handed."""
    try:
        with _renewed_lease(job):
            result = job.perform()
        with transaction.atomic():
            if job.leased_row().update(state=Job.State.DONE, progress=1, finished_at=now()):
                job.keep(result)
    except JobError as error:
        job.leased_row().update(state=Job.State.FAILED, error=storable(str(error)), finished_at=now())
    except Exception:
        job.leased_row().update(lease_until=now())  # The next sweep tries again or gives up.
        raise


def job_models() -> list[type[Job]]:
    return [model for model in apps.get_models() if issubclass(model, Job)]


def sweep() -> None:
    """Send again the jobs whose worker or message was lost, and fail those out of attempts."""
    for model in job_models():
        due = model._default_manager.filter(state=Job.State.OPEN, lease_until__lte=now())
        due.filter(attempts__gte=MAX_ATTEMPTS).update(state=Job.State.FAILED, finished_at=now())
        _send_again(due.exclude(token=None), SHORT_BACKLOG)
        for lane in Lane.values:
            forgotten = due.filter(lane=lane, woken_at__lte=now() - settings.JOB_LEASE)
            if job := forgotten.only("lane").first():  # Behind a long backlog, their messages may merely be waiting.
                _send_again(forgotten, SHORT_BACKLOG - backlog(job.queue))


def _send_again(jobs: QuerySet[Job], most: int) -> None:
    for job in jobs.order_by("woken_at").only("lane")[: max(most, 0)]:
        if jobs.filter(pk=job.pk).update(token=None, woken_at=now()):  # Every worker sweeps; one sends.
            wake(job)


def wake(job: Job) -> None:
    _run_task.apply_async((job._meta.label, str(job.pk)), queue=job.queue)


def _try_to_wake(job: Job) -> None:
    """The sweep covers a lost message. A pile of essays must not wait for a dead broker once for each."""
    global _broker_failed_at
    if time.monotonic() < _broker_failed_at + _BROKER_REST_SECONDS:
        return
    try:
        wake(job)
    except OperationalError as error:
        _broker_failed_at = time.monotonic()
        log.warning("Could not reach the broker: %s", error)


@app.task(name="svod.run_job")
def _run_task(label: str, pk: str) -> None:
    close_old_connections()
    with logging_failure(label, pk):
        job = _lease(apps.get_model(label), pk)
        if job and job.attempts == 1:
            complete(job)
        elif job:
            complete_apart(job)
            close_old_connections()
            job.leased_row().update(lease_until=now())  # Still open, so its process died.
    close_old_connections()


@contextmanager
def logging_failure(label: str, pk: str) -> Iterator[None]:
    try:
        yield
    except Exception:  # Celery's own line, or Python's, would hold the error's message, which may quote an essay.
        log.exception("%s %s failed", label, pk)


@contextmanager
def _renewed_lease(job: Job) -> Iterator[None]:
    """A short lease that is renewed lets a long job run, and a dead worker's job be taken over soon."""
    finished, deadline = threading.Event(), time.monotonic() + job.time_limit.total_seconds()

    def renew() -> None:
        while not finished.wait(settings.JOB_LEASE.total_seconds() / 3):
            if time.monotonic() > deadline:
                log.error("%s %s has passed its time limit", job._meta.label, job.pk)
                return
            try:
                job.leased_row().update(lease_until=now() + settings.JOB_LEASE)
            except DatabaseError as error:
                log.warning("Could not renew the lease of %s %s: %s", job._meta.label, job.pk, error)
            finally:
                connection.close()

    threading.Thread(target=renew, name="lease", daemon=True).start()
    try:
        yield
    finally:
        finished.set()
