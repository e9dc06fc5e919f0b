"""Throwaway PostgreSQL and Redis servers on loopback ports.

`python tests/servers.py COMMAND…` runs a command with SVOD_TEST_DATABASE_URL naming such a PostgreSQL.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from glob import glob
from pathlib import Path
from typing import Any

POSTGRES = shutil.which("postgres") or max(glob("/usr/lib/postgresql/*/bin/postgres"), default=None)
REDIS = shutil.which("redis-server")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition: Callable[[], Any], seconds: float = 120, pause: float = 0.02) -> Any:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s in vain"
        time.sleep(pause)
    return result


@contextmanager
def running(command: list[Any], stop_with: int = signal.SIGTERM, **options: Any) -> Iterator[subprocess.Popen]:
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.send_signal(stop_with)
        try:
            process.wait(30)
        finally:
            process.kill()


@contextmanager
def cluster() -> Iterator[Callable[..., AbstractContextManager[str]]]:
    """An empty PostgreSQL. Each call of what it yields runs the server on that same data and port."""
    programs, port = Path(str(POSTGRES)).resolve().parent, str(free_port())
    with tempfile.TemporaryDirectory() as folder:
        options: dict[str, Any] = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "postgres")
            options["user"] = "postgres"
        initdb = [f"{programs}/initdb", "-D", folder, "-U", "svod", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(initdb, check=True, **options)

        @contextmanager
        def serving(stop_with: int = signal.SIGINT) -> Iterator[str]:
            command = [POSTGRES, "-D", folder, "-p", port, "-h", "127.0.0.1", "-k", "", "-F", "-N", "200"]
            with running(command, stop_with, **options):
                wait_for(lambda: subprocess.call([programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", port]) == 0)
                yield f"postgres://svod@127.0.0.1:{port}/postgres"

        yield serving


@contextmanager
def postgres() -> Iterator[str]:
    with cluster() as serving, serving() as url:
        yield url


@contextmanager
def redis(port: int) -> Iterator[None]:
    with running([REDIS, "--port", str(port), "--bind", "127.0.0.1", "--save", ""], stdout=subprocess.DEVNULL):
        yield


if __name__ == "__main__":
    with postgres() as url:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "SVOD_TEST_DATABASE_URL": url}))
