"""Svod's one HTTP client. It asks for JSON within a time and a size, at one host, and no sooner than that allows."""

import json
import re
import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from kbqa.store.errors import RemoteError

MAX_BYTES = 64 * 2**20
_BUSY_STATUSES = (429, 502, 503, 504)
_BUSY_CODES = (
    "maxlag",
    "ratelimited",
    "concurrency-limit",
    "cirrussearch-too-busy-error",
    "cirrussearch-backend-error",
)


@dataclass(frozen=True)
class Patience:
    """In seconds: for one answer, and before the next attempt."""

    timeout: float
    attempts: int
    usual_wait: float
    longest_wait: float


WHILE_A_USER_WAITS = Patience(timeout=15, attempts=3, usual_wait=1, longest_wait=10)
IN_AN_IMPORT = Patience(timeout=60, attempts=5, usual_wait=5, longest_wait=120)  # Wikimedia counts by the minute.


class ApiError(RemoteError):
    """MediaWiki's Action API refuses this request, for the reason that `code` names."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code


def check_host(url: str) -> None:
    """The host is compared as it is written, with any port or user name, so two parsers cannot disagree on it."""
    match = re.fullmatch(r"https?://([^/?#]*)[!-~]*", url)
    if not match or match[1].lower() not in settings.REMOTE_HOSTS:
        message = _("Svod may not reach %(host)s. Add it to the setting SVOD_REMOTE_HOSTS, which has: %(allowed)s.")
        raise RemoteError(message % {"host": match[1] if match else url, "allowed": ", ".join(settings.REMOTE_HOSTS)})


class Client:
    """`setting` is the one that gave the `url`, if any. Threads may share it."""

    def __init__(self, url: str, patience: Patience = WHILE_A_USER_WAITS, setting: str = "") -> None:
        self.url, self.host = url, urlsplit(url).hostname or url
        self._patience, self._setting = patience, setting
        contact = f"; {settings.CONTACT}" if settings.CONTACT else ""
        agent = f"Svod/0.1 (a school's knowledge base{contact}) httpx/{httpx.__version__}"
        self._http = httpx.Client(
            headers={b"User-Agent": agent.encode(), b"Accept": b"application/sparql-results+json, application/json"},
            timeout=patience.timeout,
            max_redirects=3,
            event_hooks={"request": [self._stay_at_the_host]},
        )
        self._not_before = 0.0

    def close(self) -> None:
        self._http.close()

    def api(self, **parameters: str | int) -> dict[str, Any]:
        """Calls MediaWiki's Action API, which reports errors with status 200."""
        answer = self._asked("GET", params={**parameters, "format": "json"}, follow_redirects=True)
        if error := answer.get("error"):
            reason = (error.get("info") or _code_of(answer)) if isinstance(error, dict) else error
            raise ApiError(str(self.failure(str(reason))), _code_of(answer))
        return answer

    def sparql(self, query: str) -> dict[str, Any]:
        """It follows no redirect, since most turn a POST into a GET with no query."""
        return self._asked("POST", data={"query": query})

    def failure(self, reason: str) -> RemoteError:
        message = _("%(host)s gave no usable answer: %(reason)s") % {"host": self.host, "reason": reason[:300]}
        if self._setting:
            message = f"{message.rstrip('.')}. {_('Check the connection and %s.') % self._setting}"
        return RemoteError(message)

    def _stay_at_the_host(self, request: httpx.Request) -> None:
        """A redirect may change the path, or http to https."""
        own = httpx.URL(self.url)
        if request.url.netloc != own.netloc or request.url.scheme not in (own.scheme, "https"):
            raise self.failure(_("it redirects to another server, %s") % request.url.copy_with(query=None))

    def _asked(self, method: str, **request: Any) -> dict[str, Any]:
        for _attempt in range(self._patience.attempts):
            if (wait := self._not_before - time.monotonic()) > self._patience.longest_wait:
                break
            if wait > 0:
                time.sleep(wait)
            response, body = self._sent(method, request)
            if response.status_code not in _BUSY_STATUSES:
                answer = self._decoded(response, body)
                if _code_of(answer) not in _BUSY_CODES:
                    return answer
            told = _seconds(response.headers.get("Retry-After", ""))
            self._not_before = time.monotonic() + (self._patience.usual_wait if told is None else told)
        wait = max(self._not_before - time.monotonic(), 1)
        message = _("%(host)s is busy. Try again in %(seconds)d s.") % {"host": self.host, "seconds": wait}
        advice = _("Wikimedia allows far more requests once the administrator sets SVOD_CONTACT.")
        raise RemoteError(message if settings.CONTACT else f"{message} {advice}")

    def _sent(self, method: str, request: dict[str, Any]) -> tuple[httpx.Response, bytearray]:
        deadline, body = time.monotonic() + self._patience.timeout, bytearray()
        try:
            with self._http.stream(method, self.url, **request) as response:
                for piece in response.iter_bytes():
                    body += piece
                    if time.monotonic() > deadline:  # httpx times each read, and not the whole answer.
                        raise httpx.ReadTimeout("")
                    if len(body) > MAX_BYTES:
                        raise self.failure(_("it is too large."))
        except httpx.TimeoutException as error:
            raise RemoteError(_("%s did not answer in time.") % self.host) from error
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise self.failure(str(error) or type(error).__name__) from error
        return response, body

    def _decoded(self, response: httpx.Response, body: bytearray) -> dict[str, Any]:
        if not response.is_success:
            raise self.failure(f"HTTP {response.status_code} {response.headers.get('Location', '')}".strip())
        try:
            answer = json.loads(body, strict=False)
        except ValueError:
            answer = None
        if not isinstance(answer, dict):
            raise self.failure(_("it is not JSON."))
        return answer


def _code_of(answer: dict[str, Any]) -> str:
    return str(error.get("code", "")) if isinstance(error := answer.get("error"), dict) else ""


def _seconds(retry_after: str) -> float | None:
    """The header gives seconds or a date."""
    if retry_after.isdecimal():
        return int(retry_after)
    try:
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    except ValueError:
        return None
