"""Sending, changing and checking single essays. Pages and the API both call these."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import PurePath
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.text import Truncator
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from essays.files.reading import read_essay, read_limited
from essays.files.refusals import RefusedEssay
from essays.files.text import one_line, vet
from essays.models import Assignment, Essay, Original, Task
from webapp.accounts.models import User
from webapp.desk.models import EssayCheck
from webapp.desk.sample import SAMPLE_TOPIC, sample_text
from webapp.jobs.models import Job, Lane
from webapp.jobs.queue import submit

INTERACTIVE_CHECKS = 5


def scorable_essays() -> QuerySet[Essay]:
    essays = Essay.objects.select_related("job", "rubric", "scored_by", "assignment__school_class").annotate(
        has_file=Exists(Original.objects.filter(essay=OuterRef("pk")))
    )
    return essays.prefetch_related("scored_by__criteria", "decisions")


def essays_of(owner: User) -> QuerySet[Essay]:
    """The only way in which a teacher's pages and the API reach an essay."""
    return scorable_essays().filter(owner=owner)


def submit_essay(
    owner: User,
    text: str = "",
    file: UploadedFile | None = None,
    title: str = "",
    assignment: Assignment | None = None,
    **task: Any,
) -> Essay:
    text, file_name, content = _read(text, file)
    if assignment:
        task = assignment.task | {name: value for name, value in task.items() if value}
    title = one_line(title) or PurePath(file_name).stem or Truncator(one_line(text)).chars(60)
    with transaction.atomic():
        essay = Essay.objects.create(
            owner=owner, assignment=assignment, title=title[:200], text=text, file_name=file_name[-255:], **task
        )
        if file_name:
            keep_original(essay, content)
        _queue_single(EssayCheck(essay=essay))
    return essay


def replace_unread(essay: Essay, text: str = "", file: UploadedFile | None = None) -> None:
    """The pupil keeps their place in the register and in Moodle. A typed text leaves the scan as the original."""
    text, file_name, content = _read(text, file)
    with transaction.atomic():
        _queue_single(essay.job)  # First, for the same order of locks as a worker's.
        unread = Essay.objects.filter(pk=essay.pk, text="")
        if not unread.update(text=text, file_name=file_name[-255:] or essay.file_name):
            raise RefusedEssay(_("This essay has its text already."))
        if file_name:
            Original.objects.filter(essay=essay).delete()
            keep_original(essay, content)


def submit_sample(owner: User) -> Essay:
    return submit_essay(owner, sample_text(), title=_("Sample: the reign of Alexander I"), topic=SAMPLE_TOPIC)


def keep_original(essay: Essay, content: bytes) -> None:
    Original.objects.create(essay=essay, content=content, digest=sha256(content).hexdigest())


@transaction.atomic
def change_essay(essay: Essay, **changes: Any) -> None:
    """Another subject, topic, rubric or set passage means another check."""
    if task_changes(essay, changes):
        check_again(essay)  # First: a worker locks the job before the essay, and the other order would deadlock.
    Essay.objects.filter(pk=essay.pk).update(**changes)


def task_changes(row: Task, changes: dict[str, Any]) -> dict[str, Any]:
    return {name: changes[name] for name, value in row.task.items() if changes.get(name, value) != value}


def check_again(essay: Essay) -> None:
    """Check against today's knowledge. The teacher's decisions and points stay."""
    if can_be_checked(essay):
        _queue_single(essay.job)


def can_be_checked(essay: Essay) -> bool:
    """Not if its file could not even be taken out of the archive."""
    return bool(essay.text) or Original.objects.filter(essay=essay).exists()


@transaction.atomic
def queue_pile(owner_id: int, jobs: Iterable[EssayCheck]) -> None:
    for job in jobs:
        _queue(job, Lane.BATCH)
    EssayCheck.take_turns(owner_id)


def _read(text: str, file: UploadedFile | None) -> tuple[str, str, bytes]:
    """The essay's text, and the name and content of the file if it came as one."""
    file_name, content = "", b""
    if file is not None:
        if text.strip():
            raise RefusedEssay(_("Send either a file or a text, not both."))
        file_name, content = one_line(file.name or "") or "essay", read_limited(file)
        text = read_essay(file_name, content)
    vet(text)
    return text, file_name, content


def _queue_single(job: EssayCheck) -> None:
    # A pile that comes one essay at a time is a pile too.
    waiting = EssayCheck.objects.filter(essay__owner=job.essay.owner_id, state=Job.State.OPEN, lane=Lane.INTERACTIVE)
    _queue(job, Lane.INTERACTIVE if waiting.count() < INTERACTIVE_CHECKS else Lane.BATCH)


def _queue(job: EssayCheck, lane: Lane) -> None:
    job.lane, job.language = lane, get_language() or "ru"
    submit(job)
