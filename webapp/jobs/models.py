"""The row behind every job, the job that a request waits for, and the workers' signs of life."""

import logging
from datetime import timedelta
from http import HTTPStatus
from typing import Any, ClassVar, Self
from uuid import uuid4

from django.conf import settings
from django.db import models, transaction
from django.utils import timezone, translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from kbqa.neural.errors import ModelUnavailable
from kbqa.store.errors import RemoteError
from kbqa.text.storable import storable
from webapp.jobs import bell
from webapp.jobs.invocations import invoke

CALLS = "calls"  # The interactive lane's second queue, with threads of its own: a question never waits for an essay.

log = logging.getLogger(__name__)


class JobError(Exception):
    """Raised by `perform` when trying again cannot help. Its message is shown to the job's owner."""


# The errors whose message is for the user, and what a call answers with.
REFUSALS: dict[type[Exception], HTTPStatus] = {
    JobError: HTTPStatus.BAD_REQUEST,
    ModelUnavailable: HTTPStatus.SERVICE_UNAVAILABLE,
    RemoteError: HTTPStatus.SERVICE_UNAVAILABLE,
}


class Lane(models.TextChoices):
    INTERACTIVE = "interactive"
    BATCH = "batch"


class Job(models.Model):
    class State(models.TextChoices):
        OPEN = "open", _("In progress")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    # The worker renews its lease for this long at most, so a job that hangs is taken over too.
    time_limit: ClassVar[timedelta] = timedelta(minutes=30)

    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True, editable=False)
    lane = models.CharField(max_length=12, choices=Lane, default=Lane.BATCH, editable=False)
    token = models.UUIDField(null=True, editable=False)
    attempts = models.PositiveSmallIntegerField(default=0, editable=False)
    lease_until = models.DateTimeField(default=timezone.now, editable=False)
    woken_at = models.DateTimeField(default=timezone.now, editable=False)
    progress = models.FloatField(default=0, editable=False)
    error = models.TextField(blank=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        abstract = True

    def perform(self) -> Any:
        """Do the slow work, outside any transaction. It may run more than once."""
        raise NotImplementedError

    def keep(self, result: Any) -> None:
        """Save what `perform` returned. Runs exactly once, in the transaction that marks the job done."""

    def report_progress(self, fraction: float) -> None:
        self.leased_row().update(progress=fraction)

    def leased_row(self) -> models.QuerySet[Self]:
        """This row while this worker holds it: a worker that was replaced updates nothing."""
        return type(self)._default_manager.filter(pk=self.pk, state=self.State.OPEN, token=self.token)

    @property
    def queue(self) -> str:
        return self.lane

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def is_running(self) -> bool:
        return self.is_open and self.token is not None and self.lease_until > timezone.now()

    @property
    def has_broken_off(self) -> bool:
        """It failed, and not because it was refused."""
        return self.state == self.State.FAILED and not self.error

    @property
    def failure(self) -> str:
        """Why the job failed, for its owner; empty unless it did."""
        if self.has_broken_off:
            return gettext("The work broke off several times. Try again, or tell the administrator.")
        return self.error if self.state == self.State.FAILED else ""


class Call(Job):
    """See `webapp.jobs.calls`. The row lives only while its request waits."""

    time_limit = timedelta(minutes=1)

    id = models.UUIDField(primary_key=True, default=uuid4)
    invocation = models.TextField()
    language = models.CharField(max_length=10)
    status = models.PositiveSmallIntegerField(default=0)
    result = models.TextField(blank=True)

    class Meta:
        verbose_name = _("question to a worker")
        verbose_name_plural = _("questions to workers")

    @property
    def queue(self) -> str:
        return CALLS

    def perform(self) -> tuple[int, str]:
        with translation.override(self.language or settings.LANGUAGE_CODE):
            try:
                return HTTPStatus.OK, invoke(self.invocation)
            except tuple(REFUSALS) as refusal:
                status = next(status for kind, status in REFUSALS.items() if isinstance(refusal, kind))
                return status, storable(str(refusal))
            except Exception:  # Its user is waiting, and would gain nothing from a later attempt.
                log.exception("A call failed")
                return HTTPStatus.INTERNAL_SERVER_ERROR, gettext("Svod failed on this. The log says where.")

    def keep(self, result: tuple[int, str]) -> None:
        Call.objects.filter(pk=self.pk).update(status=result[0], result=result[1])
        transaction.on_commit(lambda: bell.ring(self.pk))


class Worker(models.Model):
    """A process that runs jobs. It renews `seen_at` as it would a lease."""

    name = models.CharField(max_length=300, primary_key=True)
    queues = models.JSONField(default=list)
    is_warm = models.BooleanField(default=False)
    started_at = models.DateTimeField(auto_now_add=True)
    seen_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ("name",)
        verbose_name = _("worker")
        verbose_name_plural = _("workers and queues")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def alive(cls) -> models.QuerySet["Worker"]:
        return cls.objects.filter(seen_at__gt=timezone.now() - settings.JOB_LEASE)
