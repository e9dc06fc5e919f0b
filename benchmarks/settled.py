"""A one-computer site that has no work left in the background, so that its time and memory are a request's own."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

from benchmarks.installation import SVOD, Site, new_environment, site
from benchmarks.usage import cpu_seconds
from tests.servers import wait_for

PATIENCE_SECONDS = 600
_IDLE_SHARE = 0.05
_LOOK_SECONDS = 0.1


@contextmanager
def settled_site(cache: Path | None, command: list[str] = SVOD) -> Iterator[tuple[Site, dict[str, str]]]:
    """Also gives the environment for its commands. The indexed data folder is kept in `cache`, for the next run."""
    with new_environment(SVOD_LANGUAGE="en") as environment:
        home, kept = environment["SVOD_HOME"], cache and cache / "indexed-home"
        if kept and kept.is_dir():
            shutil.copytree(kept, home, dirs_exist_ok=True)
        subprocess.run([*SVOD, "index_documents"], env=environment, capture_output=True, check=True)
        if kept and not kept.is_dir():
            shutil.copytree(home, kept)
        with site(environment, "readyz", command=command) as running:
            for client in (running.api, running.pages):
                client.headers["Accept-Language"] = "en"
            wait_until_idle(running.process.pid)
            yield running, environment


def wait_until_idle(pid: int) -> None:
    before = -1.0
    while (now := cpu_seconds(pid)) - before > _IDLE_SHARE:
        before = now
        time.sleep(1)


def finished_job(api: httpx.Client, accepted: httpx.Response, address: str = "") -> dict[str, Any]:
    """The essay or the import that a request started, once its work is over."""
    address = address or accepted.raise_for_status().headers["Location"]

    def if_finished() -> dict[str, Any] | None:
        job = api.get(address).json()
        return None if job.get("state") == "open" or job.get("status") in ("reading", "applying") else job

    return wait_for(if_finished, PATIENCE_SECONDS, _LOOK_SECONDS)
