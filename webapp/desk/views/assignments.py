"""An assignment's page: the upload, its progress and the register."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from essays.files.limits import MAX_PILE_BYTES, MAX_PILE_FILES, MEGABYTE
from essays.files.piles import pile_too_large
from essays.files.refusals import RefusedEssay
from webapp.accounts.access import UserRequest
from webapp.desk import assignments
from webapp.desk.forms import AssignmentForm
from webapp.desk.handback.links import links_are_local
from webapp.desk.overview import overview_of
from webapp.desk.views.common import desk_page, own_assignment, posted
from webapp.desk.views.essays import rows_of

POLL_MILLISECONDS_AN_ESSAY = 15  # Drawing a long register too often would slow down its own checks.


@desk_page
def show_assignment(request: UserRequest, pk: UUID) -> HttpResponse:
    assignment = own_assignment(request, pk)
    register = assignments.register_of(assignment)
    waiting = sum(essay.job.is_open for essay in register)
    if request.htmx and not waiting:
        return HttpResponseClientRefresh()
    checked = [essay for essay in register if essay.review]
    context = {
        "assignment": assignment,
        "rows": rows_of(register),
        "waiting": waiting,
        "ready": len(register) - waiting,
        "delay": max(500, POLL_MILLISECONDS_AN_ESSAY * len(register)),
        "checked": len(checked),
        "reviewed": sum(essay.is_reviewed for essay in checked),
        "failed": [essay for essay in register if essay.job.failure],
        "unscored": [essay for essay in checked if essay.is_reviewed and essay.score and essay.score.pending],
        "linked": sum(bool(essay.link_token) for essay in checked),
        "links_are_local": links_are_local(request),
        "is_from_moodle": any(essay.moodle_participant for essay in checked),
        "first": assignments.first_to_review(register),
        "overview": overview_of(register) if checked and not waiting else None,
        "limits": {"files": MAX_PILE_FILES, "bytes": MAX_PILE_BYTES, "megabytes": MAX_PILE_BYTES // MEGABYTE},
        "too_large": pile_too_large(),
    }
    return render(request, "desk/_register.html" if request.htmx else "desk/assignment.html", context)


@desk_page
@require_POST
def upload(request: UserRequest, pk: UUID) -> HttpResponse:
    try:
        if repeated := assignments.upload(own_assignment(request, pk), request.FILES.getlist("files")).repeated:
            messages.info(request, _("Already here, so not added again: %(count)d.") % {"count": len(repeated)})
    except RefusedEssay as refusal:
        messages.error(request, str(refusal))
    return redirect("assignment", pk)


@desk_page
def edit_assignment(request: UserRequest, pk: UUID) -> HttpResponse:
    assignment = own_assignment(request, pk)
    if (form := AssignmentForm.editing(assignment, posted(request))).is_valid():
        assignments.change_assignment(assignment, **form.cleaned_data)
        return redirect("assignment", pk)
    context = {"form": form, "name": assignment.title, "back": resolve_url("assignment", pk)}
    return render(request, "desk/edit.html", context)


@desk_page
@require_POST
def check_again(request: UserRequest, pk: UUID) -> HttpResponse:
    assignments.check_all_again(own_assignment(request, pk))
    return redirect("assignment", pk)


@desk_page
def delete_assignment(request: UserRequest, pk: UUID) -> HttpResponse:
    assignment = own_assignment(request, pk)
    if request.method != "POST":
        question = _("Delete the assignment with all its essays?")
        context = {"question": question, "name": assignment.title, "back": resolve_url("assignment", pk)}
        return render(request, "desk/delete.html", context)
    assignment.delete()
    messages.success(request, _("The assignment is deleted, with all its essays."))
    return redirect("class", assignment.school_class_id)
