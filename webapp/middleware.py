from collections.abc import Callable
from pathlib import PurePosixPath

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseRedirect
from django.urls import is_valid_path
from django_htmx.http import HttpResponseClientRefresh

Handler = Callable[[HttpRequest], HttpResponse]

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_INLINE_STYLES = "; style-src 'self' 'unsafe-inline'"
_EXCEPTIONS = {
    "/admin/": _INLINE_STYLES + "; script-src 'self' 'unsafe-eval'",  # The admin theme runs on Alpine.js.
    "/api/v1/docs/": _INLINE_STYLES,
}


def content_security_policy(get_response: Handler) -> Handler:
    """No page loads anything from another host, and none runs an inline script."""

    def add_policy(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        exception = next((extra for prefix, extra in _EXCEPTIONS.items() if request.path.startswith(prefix)), "")
        response.setdefault("Content-Security-Policy", _POLICY + exception)
        return response

    return add_policy


def reload_when_signed_out(get_response: Handler) -> Handler:
    """Otherwise a page that polls would show the sign-in form in place of its progress."""

    def reload(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code in (302, 403) and "HX-Request" in request.headers and request.user.is_anonymous:
            return HttpResponseClientRefresh()
        return response

    return reload


def leave_form_addresses(get_response: Handler) -> Handler:
    """Signing in again after sending a form leads to the form's address, which has no page. The one above it has."""

    def go_up(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "GET" and isinstance(response, HttpResponseNotAllowed):
            above = (f"{parent}/" for parent in PurePosixPath(request.path).parents)
            return HttpResponseRedirect(next(filter(is_valid_path, above), "/"))
        return response

    return go_up
