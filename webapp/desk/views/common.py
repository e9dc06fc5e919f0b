"""What the desk's pages share: finding the teacher's own rows, and saying why something was refused."""

from functools import wraps
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render

from essays.files.refusals import RefusedEssay
from essays.models import Assignment, Essay, SchoolClass
from webapp.accounts.access import UserRequest, View, teachers_only
from webapp.desk.actions import essays_of
from webapp.desk.assignments import assignments_of, classes_of


def desk_page(view: View) -> View:
    @wraps(view)
    def explained(request: UserRequest, **arguments: Any) -> HttpResponseBase:
        try:
            return view(request, **arguments)
        except (ValidationError, RefusedEssay) as refusal:
            return render(request, "not_done.html", {"reason": refusal.args[0]}, status=400)

    return teachers_only(explained)


def validated(form: BaseForm) -> dict[str, Any]:
    for field in form:
        if field.errors:
            raise ValidationError(f"{field.label}: {field.errors[0]}")
    return form.cleaned_data


def posted(request: UserRequest) -> Any:
    return request.POST if request.method == "POST" else None


def own_essay(request: UserRequest, pk: UUID) -> Essay:
    return get_object_or_404(essays_of(request.user), pk=pk)


def own_class(request: UserRequest, pk: UUID) -> SchoolClass:
    return get_object_or_404(classes_of(request.user), pk=pk)


def own_assignment(request: UserRequest, pk: UUID) -> Assignment:
    return get_object_or_404(assignments_of(request.user), pk=pk)
