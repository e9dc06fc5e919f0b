"""The response to a request that raised an exception."""

import sys
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from webapp.accounts.askers import failing
from webapp.jobs.calls import RETRY_SECONDS, CallError


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django refuses a request that is too large before any view sees it, and would not say why."""
    if isinstance(exception, RequestDataTooBig):
        megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
        reason = _("One request takes up to %d MB of text. Send it in parts.") % megabytes
    elif isinstance(exception, TooManyFilesSent):
        reason = _("One request takes up to %d files. Send them in parts.") % settings.DATA_UPLOAD_MAX_NUMBER_FILES
    elif isinstance(exception, TooManyFieldsSent):
        reason = _("One request takes up to %d fields.") % settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    else:
        return defaults.bad_request(request, exception)
    template = "_not_done.html" if "HX-Request" in request.headers else "not_done.html"
    response = _as_json(request, reason, "invalid_request_error") or render(request, template, {"reason": reason})
    return failing(response, CallError(reason, HTTPStatus.BAD_REQUEST))


def server_error(request: HttpRequest) -> HttpResponse:
    """A database that is away will be back, so that is a 503. The page is made without the user, who is a row in it."""
    is_outage = isinstance(sys.exception(), OperationalError | InterfaceError)
    status = HTTPStatus.SERVICE_UNAVAILABLE if is_outage else HTTPStatus.INTERNAL_SERVER_ERROR
    reason = _("The database does not answer. Nothing saved is lost. Try again in a minute.") if is_outage else ""
    response = _as_json(request, reason or status.phrase, "server_error") or HttpResponse(
        render_to_string("not_done.html" if is_outage else "500.html", {"reason": reason})
    )
    response.status_code = status
    if is_outage:
        response["Retry-After"] = RETRY_SECONDS
    return response


def _as_json(request: HttpRequest, reason: str, kind: str) -> HttpResponse | None:
    """None for a page."""
    if request.path.startswith("/v1/"):
        return JsonResponse({"error": {"message": reason, "type": kind}})
    return JsonResponse({"detail": reason}) if request.path.startswith("/api/") else None
