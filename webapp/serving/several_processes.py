"""The site under gunicorn, which has to be given the rules on proxies and bodies that waitress has built in."""

import os
import shutil
import socket
from collections.abc import Callable, Iterable
from http import HTTPStatus
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.utils.translation import gettext as _
from gunicorn.app.base import BaseApplication
from waitress.proxy_headers import proxy_headers_middleware

from webapp.serving.limits import MAX_CONNECTIONS, MAX_REQUEST_BYTES, THREADS
from webapp.serving.one_process import trusted_proxy

_CONNECTIONS_FOR_WORKERS = 20
_LONGEST_REQUEST_LINE = 8190  # The most that gunicorn can be set to, short of no limit.


def serve(listener: socket.socket, greet: Callable[[], None], processes: int) -> None:
    _vet_database(processes)
    _share_metrics(listener.getsockname()[1])
    application = proxy_headers_middleware(_with_bounded_bodies(get_wsgi_application()), **trusted_proxy())
    greet()
    connection.close()  # The forked processes must not share it.
    _Gunicorn(
        application,
        bind=f"fd://{listener.detach()}",
        workers=processes,
        worker_class="gthread",
        threads=THREADS,
        worker_connections=MAX_CONNECTIONS,
        keepalive=75,  # Longer than a proxy's or a client's, or a request may meet a closing socket.
        graceful_timeout=10,
        limit_request_line=_LONGEST_REQUEST_LINE,
        forwarded_allow_ips="",
        control_socket_disable=True,
        loglevel="error",  # Its warnings quote request lines, which may hold a question.
    ).run()


class _Gunicorn(BaseApplication):
    def __init__(self, application: WSGIApplication, **options: Any) -> None:
        self._application, self._options = application, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return self._application


def _vet_database(processes: int) -> None:
    """Each thread keeps a connection, so a crowd would otherwise take those of the workers."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute("SHOW max_connections")
        allowed, needed = int(cursor.fetchone()[0]), processes * THREADS + _CONNECTIONS_FOR_WORKERS
    if allowed < needed:
        message = _("So many processes need PostgreSQL's max_connections to be %(needed)d or more. It is %(allowed)d.")
        raise CommandError(message % {"needed": needed, "allowed": allowed}, returncode=2)


def _share_metrics(port: int) -> None:
    """Before prometheus_client is imported, since that is when it reads the variable."""
    folder = settings.SVOD_HOME / "metrics" / f"{socket.gethostname()}-{port}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)


def _with_bounded_bodies(application: WSGIApplication) -> WSGIApplication:
    def bounded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "HTTP_TRANSFER_ENCODING" in environ:  # Django would take a chunked body for an empty one.
            status = HTTPStatus.LENGTH_REQUIRED
        elif int(environ.get("CONTENT_LENGTH") or 0) > MAX_REQUEST_BYTES:
            status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        else:
            return application(environ, start_response)
        start_response(f"{status.value} {status.phrase}", [("Content-Type", "text/plain")])
        return [f"Send a Content-Length of at most {MAX_REQUEST_BYTES} bytes.".encode()]

    return bounded
