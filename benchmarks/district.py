"""A district's installation, on servers of its own: PostgreSQL, Redis, the site under gunicorn, and workers."""

import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import psycopg

from benchmarks.installation import SVOD, Site, new_environment, site
from tests import servers

SITE_PROCESSES = 2
OUTAGE_SECONDS = 3
_START_SECONDS = 900  # The first start may download the models.


class Service(ExitStack):
    def __init__(self, start: Callable[[], AbstractContextManager[Any]]) -> None:
        super().__init__()
        self._start = start
        self.value = self.enter_context(start())

    def restart(self) -> None:
        self.close()
        time.sleep(OUTAGE_SECONDS)
        self.enter_context(self._start())


class Worker:
    """Started again whenever it dies, as under systemd or Docker."""

    def __init__(self, environment: dict[str, str], *options: str) -> None:
        command, quiet = [*SVOD, "worker", *options], subprocess.DEVNULL
        self._start = partial(subprocess.Popen, command, env=environment, stdout=quiet, stderr=quiet)
        self.process, self.deaths = self._start(), 0
        self._stopped = threading.Event()
        self._supervisor = threading.Thread(target=self._supervise)
        self._supervisor.start()

    def kill(self) -> None:
        self.process.kill()

    def stop(self) -> None:
        self._stopped.set()
        self._supervisor.join()
        self.process.terminate()
        self.process.wait()

    def _supervise(self) -> None:
        while not self._stopped.wait(1):
            if self.process.poll() is not None:
                self.process, self.deaths = self._start(), self.deaths + 1


@dataclass(frozen=True)
class District:
    environment: dict[str, str]
    database: Service
    broker: Service
    site: Site

    @contextmanager
    def workers(self, count: int, *options: str) -> Iterator[list[Worker]]:
        """Returns once they are warm."""
        self.rows("DELETE FROM jobs_worker RETURNING 1")  # Those stopped just now would count as alive.
        with ExitStack() as stack:
            started = [Worker(self.environment, *options) for _ in range(count)]
            for worker in started:
                stack.callback(worker.stop)
            self.wait_until(f"SELECT count(*) = {count} FROM jobs_worker WHERE is_warm")
            yield started

    def wait_until_indexed(self) -> None:
        """A new installation first computes the vectors of its articles."""
        self.wait_until("SELECT count(*) = 0 FROM documents_indexing WHERE state = 'open'")

    def wait_until(self, query: str) -> None:
        servers.wait_for(lambda: self.rows(query) == [(True,)], _START_SECONDS, pause=0.5)

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        with psycopg.connect(self.database.value) as connection:
            return connection.execute(query).fetchall()


@contextmanager
def district(**settings: str) -> Iterator[District]:
    if not (servers.POSTGRES and servers.REDIS):
        raise SystemExit("This job needs PostgreSQL and Redis installed. It starts its own.")
    with ExitStack() as stack:
        crashing = partial(stack.enter_context(servers.cluster()), signal.SIGQUIT)  # No checkpoint, as in a crash.
        database = stack.enter_context(Service(crashing))
        broker = stack.enter_context(Service(partial(servers.redis, port := servers.free_port())))
        addresses = {"DATABASE_URL": database.value, "REDIS_URL": f"redis://127.0.0.1:{port}"}
        environment = stack.enter_context(new_environment(**addresses, **settings))
        running = stack.enter_context(site(environment, "healthz", "--processes", str(SITE_PROCESSES)))
        yield District(environment, database, broker, running)
