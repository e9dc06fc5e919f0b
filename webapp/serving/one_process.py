"""The site under waitress."""

import signal
import socket
from collections.abc import Callable
from typing import Any

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from webapp.serving.limits import MAX_CONNECTIONS, MAX_REQUEST_BYTES, THREADS


def serve(listener: socket.socket, greet: Callable[[], None]) -> None:
    server = waitress.create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=THREADS,
        connection_limit=MAX_CONNECTIONS,
        max_request_body_size=MAX_REQUEST_BYTES,
        **trusted_proxy(),
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    greet()
    server.run()


def trusted_proxy() -> dict[str, Any]:
    headers = {"x-forwarded-for", "x-forwarded-proto"}
    return {"trusted_proxy": settings.PROXY_ADDRESS, "trusted_proxy_headers": headers} if settings.SITE_URL else {}
