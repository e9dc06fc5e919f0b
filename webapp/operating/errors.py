"""The response to a request that raised an exception."""

import sys
from http import HTTPStatus

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from webapp.jobs.calls import RETRY_SECONDS


def server_error(request: HttpRequest) -> HttpResponse:
    """A database that is away will be back, so that is a 503. The page is made without the user, who is a row in it."""
    is_outage = isinstance(sys.exception(), OperationalError | InterfaceError)
    status = HTTPStatus.SERVICE_UNAVAILABLE if is_outage else HTTPStatus.INTERNAL_SERVER_ERROR
    reason = _("The database does not answer. Nothing saved is lost. Try again in a minute.") if is_outage else ""
    response: HttpResponse
    if request.path.startswith("/api/"):
        response = JsonResponse({"detail": reason or status.phrase})
    elif request.path.startswith("/v1/"):
        response = JsonResponse({"error": {"message": reason or status.phrase, "type": "server_error"}})
    else:
        response = HttpResponse(render_to_string("not_done.html" if is_outage else "500.html", {"reason": reason}))
    response.status_code = status
    if is_outage:
        response["Retry-After"] = RETRY_SECONDS
    return response
