"""Classes, assignments, and a whole class's essays at once. Pages and the API both call these."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Count, Q, QuerySet

from essays.files.piles import Paper, name_order, papers_of
from essays.models import Assignment, Essay, SchoolClass
from webapp.accounts.models import User
from webapp.desk import actions
from webapp.desk.models import EssayCheck
from webapp.jobs.models import Job

Group = SchoolClass | Assignment


@dataclass(frozen=True)
class Upload:
    """`repeated` names the pupils whose very file the assignment already had."""

    essays: list[Essay]
    repeated: list[str]


@dataclass(frozen=True)
class Place:
    """Of an essay in its assignment's register."""

    number: int
    total: int
    previous: Essay | None
    next: Essay | None


def classes_of(owner: User) -> QuerySet[SchoolClass]:
    return SchoolClass.objects.filter(owner=owner)


def assignments_of(owner: User) -> QuerySet[Assignment]:
    states = {state: Count("essays", filter=Q(essays__job__state=state)) for state in Job.State.values}
    assignments = Assignment.objects.filter(school_class__owner=owner).select_related("school_class", "rubric")
    return assignments.annotate(essay_count=Count("essays"), **states).order_by("-created_at")


def register_of(group: Group) -> list[Essay]:
    """The group's essays by assignment, and in each by the pupil's name."""
    essays = actions.scorable_essays().filter(_within(group)).order_by("created_at")
    return sorted(essays, key=lambda essay: (essay.assignment and essay.assignment.created_at, name_order(essay.title)))


def place_of(essay: Essay) -> Place | None:
    if essay.assignment is None:
        return None
    essays = essay.assignment.essays.only("title", "assignment").order_by("created_at")
    register: list[Essay | None] = [None, *sorted(essays, key=lambda each: name_order(each.title)), None]
    number = register.index(essay)
    return Place(number, len(register) - 2, register[number - 1], register[number + 1])


def next_to_review(essay: Essay) -> Essay | None:
    """The next one in the register that waits for the teacher, starting over at its end."""
    register = register_of(essay.assignment) if essay.assignment else [essay]
    place = register.index(essay)
    return next((each for each in register[place + 1 :] + register[:place] if _waits(each)), None)


def first_to_review(register: Iterable[Essay]) -> Essay | None:
    return next(filter(_waits, register), None)


def upload(assignment: Assignment, files: Sequence[UploadedFile]) -> Upload:
    """Workers read the files. So the same archive can be sent again, once late pupils have added theirs."""
    papers = papers_of((file.name or "", file) for file in files)
    result, jobs = Upload([], []), []
    with transaction.atomic():
        Assignment.objects.select_for_update().get(pk=assignment.pk)  # A double click sends the same files twice.
        papers = _replacing_unread(papers, assignment)
        rows = assignment.essays.values_list("moodle_participant", "title", "original__digest")
        present = {(participant or title, digest) for participant, title, digest in rows}
        for paper in papers:
            essay = _essay_of(paper, assignment)
            identity = paper.participant or essay.title, sha256(paper.content).hexdigest()
            if identity in present and not paper.refusal:
                result.repeated.append(essay.title)
                continue
            present.add(identity)
            essay.save()
            result.essays.append(essay)
            if paper.refusal:
                EssayCheck.objects.create(essay=essay, state=Job.State.FAILED, error=paper.refusal)
            else:
                actions.keep_original(essay, paper.content)
                jobs.append(EssayCheck(essay=essay))
        actions.queue_pile(assignment.school_class.owner_id, jobs)
    return result


@transaction.atomic
def change_assignment(assignment: Assignment, **changes: Any) -> None:
    """What changes in the task changes in its essays too, and they are checked again."""
    Assignment.objects.filter(pk=assignment.pk).update(**changes)
    if task := actions.task_changes(assignment, changes):
        check_all_again(assignment)  # First, for the same order of locks as a worker's.
        assignment.essays.update(**task)


def check_all_again(assignment: Assignment) -> None:
    jobs = EssayCheck.objects.filter(essay__assignment=assignment).exclude(essay__text="", essay__original=None)
    actions.queue_pile(assignment.school_class.owner_id, jobs.order_by("pk"))


def _replacing_unread(papers: list[Paper], assignment: Assignment) -> list[Paper]:
    """Delete the same pupils' unread files. A file sent by hand takes over the pupil's number in Moodle."""
    unread = assignment.essays.filter(text="", job__state=Job.State.FAILED)
    pupils = Counter(title for title, _ in set(assignment.essays.values_list("title", "moodle_participant")))
    # Of namesakes, nothing tells whose the new file is.
    numbers = {
        title: number for title, number in unread.values_list("title", "moodle_participant") if pupils[title] == 1
    }
    papers = [replace(paper, participant=paper.participant or numbers.get(paper.pupil, "")) for paper in papers]
    by_number = Q(moodle_participant__in=[paper.participant for paper in papers if paper.participant])
    by_name = Q(moodle_participant="", title__in=[paper.pupil[:200] for paper in papers])
    unread.filter(by_number | by_name).delete()
    return papers


def _within(group: Group) -> Q:
    return Q(assignment=group) if isinstance(group, Assignment) else Q(assignment__school_class=group)


def _waits(essay: Essay) -> bool:
    return essay.job.is_open or (essay.report_json is not None and not essay.is_reviewed)


def _essay_of(paper: Paper, assignment: Assignment) -> Essay:
    return Essay(
        owner_id=assignment.school_class.owner_id,
        assignment=assignment,
        title=paper.pupil[:200],
        file_name=paper.file_name[-255:],
        moodle_participant=paper.participant,
        **assignment.task,
    )
