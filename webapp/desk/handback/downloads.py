"""The files that a teacher downloads. Pages and the API both call these."""

import re
import zipfile
from collections.abc import Callable
from functools import partial
from io import BytesIO
from itertools import count

from django.core.exceptions import ValidationError
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render, resolve_url
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from essays.files.moodle import feedback_name, names_a_group
from essays.files.text import one_line
from essays.models import Assignment, Essay, Original
from webapp.desk.assignments import Group, register_of
from webapp.desk.handback.copies import copy_of
from webapp.desk.handback.links import link_of
from webapp.desk.handback.marks import as_csv, as_xlsx, marks_table
from webapp.desk.handback.word import word_file

SPREADSHEETS = {"xlsx": as_xlsx, "csv": as_csv}
GROUP_DANGER = gettext_lazy(
    "Moodle would give a group's feedback to the wrong pupil. For group submissions, use the Word files or the links."
)


def original(essay: Essay) -> FileResponse:
    content = BytesIO(get_object_or_404(Original, essay=essay).content)
    return FileResponse(content, as_attachment=True, filename=essay.file_name, content_type="application/octet-stream")


def word_copy(essay: Essay) -> FileResponse:
    return _attachment(word_file(copy_of(essay), essay.owner.get_full_name()), essay.title, "docx")


def marks(request: HttpRequest, group: Group, suffix: str) -> FileResponse:
    name = f"{group.school_class.name} {group.title}" if isinstance(group, Assignment) else group.name
    return _attachment(SPREADSHEETS[suffix](marks_table(register_of(group), partial(link_of, request))), name, suffix)


def print_view(request: HttpRequest, printed: Essay | Assignment) -> HttpResponse:
    essays = [printed] if isinstance(printed, Essay) else _checked_essays(printed)
    back = resolve_url("essay" if isinstance(printed, Essay) else "assignment", printed.pk)
    context = {"title": printed.title, "copies": list(map(copy_of, essays)), "back": back}
    return render(request, "desk/copies.html", context)


def word_copies(assignment: Assignment) -> FileResponse:
    return _archive(assignment, _checked_essays(assignment), assignment.title, lambda essay: _file_name(essay.title))


def moodle_essays(assignment: Assignment) -> list[Essay]:
    if not (essays := [essay for essay in _checked_essays(assignment) if essay.moodle_participant]):
        raise ValidationError(
            _("No checked essay came from Moodle's archive, so Moodle could not tell whose they are.")
        )
    if any(names_a_group(essay.title) for essay in essays):
        raise ValidationError(str(GROUP_DANGER))
    return essays


def moodle_feedback(assignment: Assignment, is_individual: bool) -> FileResponse:
    """Only the teacher knows for sure that each pupil submitted alone."""
    essays = moodle_essays(assignment)
    if not is_individual:
        raise ValidationError(f"{GROUP_DANGER} {_('If each pupil submitted alone, add ?individual=true.')}")

    def stem_of(essay: Essay) -> str:
        return feedback_name(_file_name(essay.title), essay.moodle_participant, _("Feedback"))

    return _archive(assignment, essays, f"Moodle {assignment.title}", stem_of)


def _checked_essays(assignment: Assignment) -> list[Essay]:
    if not (essays := [essay for essay in register_of(assignment) if essay.review]):
        raise ValidationError(_("No essay has been checked yet."))
    return essays


def _archive(assignment: Assignment, essays: list[Essay], name: str, stem_of: Callable[[Essay], str]) -> FileResponse:
    teacher, taken = assignment.school_class.owner.get_full_name(), set[str]()
    with zipfile.ZipFile(content := BytesIO(), "w") as archive:
        for essay in essays:
            names = (f"{stem_of(essay)}{f' ({number})' * (number > 1)}.docx" for number in count(1))
            free = next(each for each in names if each.lower() not in taken)
            taken.add(free.lower())
            archive.writestr(free, word_file(copy_of(essay), teacher))
    return _attachment(content.getvalue(), name, "zip")


def _attachment(content: bytes, name: str, suffix: str) -> FileResponse:
    return FileResponse(BytesIO(content), as_attachment=True, filename=f"{_file_name(name)}.{suffix}")


def _file_name(title: str) -> str:
    """One that Windows, macOS and Linux all take."""
    return one_line(re.sub(r'[\\/:*?"<>|]', " ", title))[:80].strip(". ") or "essay"
