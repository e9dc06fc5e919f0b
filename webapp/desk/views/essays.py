"""Sending an essay, and its page."""

from typing import Any, cast
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render, resolve_url
from django.utils.timezone import now
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from essays.files.refusals import RefusedEssay
from essays.models import SUBJECTS, Essay, Rubric
from essays.review import Review
from webapp.accounts.access import UserRequest, teachers_only
from webapp.accounts.askers import may_ask
from webapp.desk import actions, presentation
from webapp.desk.assignments import assignments_of, place_of
from webapp.desk.forms import EssayDetailsForm, EssayForm, TextForm
from webapp.desk.handback.links import link_of, links_are_local
from webapp.desk.views.common import desk_page, own_essay, posted

PAGE_SIZE = 20
LATEST_ASSIGNMENTS = 3
PATIENCE_SECONDS = 20


def home(request: UserRequest) -> HttpResponseBase:
    """A teacher's first page is the desk; anyone else's is Ask."""
    if request.method == "GET" and may_ask(request) and not getattr(request.user, "is_teacher", False):
        return redirect("ask")
    return _desk(request)


@teachers_only
def _desk(request: UserRequest) -> HttpResponse:
    form = EssayForm(request.POST, request.FILES) if request.method == "POST" else EssayForm()
    if form.is_valid():
        try:
            return redirect("essay", actions.submit_essay(request.user, **form.cleaned_data).pk)
        except RefusedEssay as refusal:
            form.add_error(None, str(refusal))
    essays = actions.essays_of(request.user).filter(assignment=None).defer("text", "task_text")
    page = Paginator(essays, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "assignments": assignments_of(request.user)[:LATEST_ASSIGNMENTS],
        "page": page,
        "rows": rows_of(list(page)),
        "is_waiting": any(essay.job.is_open for essay in page),
    }
    return render(request, "desk/_essays.html" if request.htmx else "desk/home.html", context)


def rows_of(essays: list[Essay]) -> list[tuple[Essay, presentation.Tally | None]]:
    return [(essay, presentation.Tally.of(essay.review.report) if essay.review else None) for essay in essays]


@desk_page
@require_POST
def try_sample(request: UserRequest) -> HttpResponse:
    return redirect("essay", actions.submit_sample(request.user).pk)


@desk_page
def show_essay(request: UserRequest, pk: UUID) -> HttpResponse:
    essay = own_essay(request, pk)
    if essay.job.is_open:
        is_stalled = not essay.job.is_running and (now() - essay.job.lease_until).total_seconds() > PATIENCE_SECONDS
        if request.htmx:
            return render(request, "desk/_progress.html", {"essay": essay, "is_stalled": is_stalled})
        return _page(request, "waiting", essay, is_stalled=is_stalled)
    if request.htmx:
        return HttpResponseClientRefresh()
    if essay.review is None:
        return _page(request, "waiting", essay, form=None if essay.text else TextForm())
    link = {"link": link_of(request, essay), "links_are_local": links_are_local(request)}
    return _page(request, "report", essay, **link, **_report(essay, essay.review))


@desk_page
@require_POST
def replace_unread(request: UserRequest, pk: UUID) -> HttpResponse:
    essay, form = own_essay(request, pk), TextForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            actions.replace_unread(essay, **form.cleaned_data)
            return redirect("essay", pk)
        except RefusedEssay as refusal:
            form.add_error(None, str(refusal))
    essay = own_essay(request, pk)  # A refusal has rolled back the job's row, not its object.
    return _page(request, "waiting", essay, form=form)


@desk_page
def edit_essay(request: UserRequest, pk: UUID) -> HttpResponse:
    essay = own_essay(request, pk)
    if (form := EssayDetailsForm.editing(essay, posted(request))).is_valid():
        actions.change_essay(essay, **form.cleaned_data)
        return redirect("essay", pk)
    return render(request, "desk/edit.html", {"form": form, "name": essay.title, "back": resolve_url("essay", pk)})


@desk_page
@require_POST
def check_again(request: UserRequest, pk: UUID) -> HttpResponse:
    actions.check_again(own_essay(request, pk))
    return redirect("essay", pk)


@desk_page
def delete_essay(request: UserRequest, pk: UUID) -> HttpResponse:
    essay = own_essay(request, pk)
    if request.method != "POST":
        context = {"question": _("Delete the essay?"), "name": essay.title, "back": resolve_url("essay", pk)}
        return render(request, "desk/delete.html", context)
    essay.delete()
    messages.success(request, _("The essay is deleted, with its file and report."))
    return redirect("assignment", essay.assignment_id) if essay.assignment_id else redirect("home")


def _page(request: UserRequest, template: str, essay: Essay, **context: Any) -> HttpResponse:
    return render(request, f"desk/{template}.html", {"essay": essay, "place": place_of(essay), **context})


def _report(essay: Essay, review: Review) -> dict[str, Any]:
    report, rubric, score = review.report, cast(Rubric, essay.scored_by), essay.score_of(review)
    notes = presentation.notes_of(report.text, presentation.in_sections(review.remarks))
    return {
        "subject": SUBJECTS.get(report.subject),
        "tally": presentation.Tally.of(report),
        "paragraphs": presentation.paragraphs_of(report.text, notes, report.marks),
        "notes": notes,
        "unchecked": presentation.unchecked_claims(report),
        "quotes": presentation.found_quotes(report),
        "works_without_text": presentation.titles(report.works_without_text),
        "types": presentation.FINDING_TYPES.items(),
        "words": presentation.word_count(report.text),
        "rubric": rubric,
        "score": score,
        "criteria": [
            (criterion, points, range(criterion.max_points + 1))
            for criterion, points in zip(rubric.criteria.all(), score.criteria, strict=True)
        ],
    }
