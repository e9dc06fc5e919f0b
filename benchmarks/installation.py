"""A new installation in a temporary folder, and clients of its API and its pages."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.servers import free_port, running

ROOT = Path(__file__).parent.parent
SVOD = [sys.executable, str(ROOT / "manage.py")]
ESSAY = (ROOT / "webapp/desk/sample_essay.txt").read_text(encoding="utf-8")
_CSRF_TOKEN = "0" * 32  # Any will do, as long as the cookie and the header agree.
_SIGN_IN = """
from django.test import Client
user, client = User.objects.get_or_create(username={name!r}, defaults={{"role": "teacher"}})[0], Client()
client.force_login(user, "django.contrib.auth.backends.ModelBackend")
print(ApiToken.issue(user, "benchmark"), client.session.session_key)
"""


@dataclass(frozen=True)
class Site:
    """`api` and `pages` are signed in as the administrator."""

    address: str
    process: subprocess.Popen[bytes]
    api: httpx.Client
    pages: httpx.Client


@contextmanager
def new_environment(**settings: str) -> Iterator[dict[str, str]]:
    with TemporaryDirectory() as home:
        yield os.environ | {"SVOD_HOME": home, "DATABASE_URL": "", "REDIS_URL": "", "SVOD_URL": ""} | settings


@contextmanager
def site(environment: dict[str, str], probe: str, *options: str, command: list[str] = SVOD) -> Iterator[Site]:
    """Serves with `options`, and returns once the page `probe` answers."""
    address = f"http://127.0.0.1:{(port := free_port())}"
    with running([*command, "--port", str(port), *options], env=environment, stdout=subprocess.DEVNULL) as process:
        while not _answers(f"{address}/{probe}"):
            if process.poll() is not None:
                raise SystemExit("The site did not start.")
            time.sleep(0.5)
        with signed_in(environment, address, "admin") as (api, pages):
            yield Site(address, process, api, pages)


@contextmanager
def signed_in(environment: dict[str, str], address: str, name: str) -> Iterator[tuple[httpx.Client, httpx.Client]]:
    """Clients of the API and of the pages. A name that is new becomes a teacher."""
    script = [*SVOD, "shell", "-v0", "-c", _SIGN_IN.format(name=name)]
    token, session = subprocess.check_output(script, env=environment, text=True).split()
    browser = {"Cookie": f"sessionid={session}; csrftoken={_CSRF_TOKEN}", "X-CSRFToken": _CSRF_TOKEN}
    with _client(f"{address}/api/v1/", {"Authorization": f"Bearer {token}"}) as api, _client(address, browser) as pages:
        yield api, pages


def _answers(address: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(address, trust_env=False).is_success
    return False


def _client(address: str, headers: dict[str, str]) -> httpx.Client:
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=None)
    return httpx.Client(base_url=address, headers=headers, timeout=90, trust_env=False, limits=limits)
