"""Sends essays while workers are killed, Redis is flushed and restarted, and PostgreSQL crashes.

All of it runs on servers of its own. A trigger counts the writes of each report, since a second write would otherwise
hide the first.
"""

import signal
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any

import httpx
import psycopg
from redis import Redis

from benchmarks.installation import ESSAY, SVOD, new_environment, site
from kbqa.evaluation.datasets import Datasets
from tests import servers

ESSAYS = 5000
WORKERS = 2
OUTAGE_SECONDS = 3
PATIENCE_SECONDS = 180  # With no essay finished for this long, the rest count as lost.
# Essays use none of them, and a restarted worker would spend its first minute on loading them and indexing articles.
_MODELS = ("SVOD_BACKBONE", "SVOD_EMBEDDING_MODEL", "SVOD_ENTAILMENT_MODEL", "SVOD_GENERATOR_MODEL")
_TALLY = """
CREATE TABLE written (essay uuid);
CREATE FUNCTION tally() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN INSERT INTO written VALUES (NEW.id); RETURN NEW; END';
CREATE TRIGGER tally AFTER UPDATE OF report_json ON essays_essay FOR EACH ROW EXECUTE FUNCTION tally();
"""


@dataclass(frozen=True)
class Result:
    """`sent_again` are requests that the site refused; `taken_over`, essays whose first attempt was cut short."""

    accepted: int
    one_report: int
    no_report: int
    several_reports: int
    faults: int
    sent_again: int
    taken_over: int
    seconds: float


class Service(ExitStack):
    def __init__(self, start: Callable[[], AbstractContextManager[Any]]) -> None:
        super().__init__()
        self._start = start
        self.value = self.enter_context(start())

    def restart(self, after: float = OUTAGE_SECONDS) -> None:
        self.close()
        time.sleep(after)
        self.enter_context(self._start())


def run(data: Datasets) -> Iterator[Result]:
    if not (servers.POSTGRES and servers.REDIS):
        raise SystemExit("The job `faults` needs PostgreSQL and Redis installed. It starts its own.")
    with ExitStack() as stack:
        crashing = partial(stack.enter_context(servers.cluster()), signal.SIGQUIT)  # No checkpoint, as in a crash.
        database = stack.enter_context(Service(crashing))
        port = servers.free_port()
        broker = stack.enter_context(Service(partial(servers.redis, port)))
        settings = {"DATABASE_URL": database.value, "REDIS_URL": f"redis://127.0.0.1:{port}"}
        environment = stack.enter_context(new_environment(**settings, SVOD_API_RATE="1000/s"))
        environment |= dict.fromkeys(_MODELS, environment["SVOD_HOME"])
        api = stack.enter_context(site(environment, "healthz")).api
        with psycopg.connect(database.value) as connection:
            connection.execute(_TALLY)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        worker = partial(servers.running, [*SVOD, "worker"], signal.SIGKILL, env=environment, **quiet)
        workers = [stack.enter_context(Service(worker)) for _ in range(WORKERS)]

        def kill_all() -> None:
            for each in workers:
                each.restart(after=0)

        faults: list[Callable[[], object]]
        faults = [workers[0].restart, Redis("127.0.0.1", port).flushall, broker.restart, database.restart, kill_all]
        result = _endure(api, database.value, faults, data.limit or ESSAYS)
    yield result


def _endure(api: httpx.Client, database: str, faults: list[Callable[[], object]], count: int) -> Result:
    """Each fault strikes when workers have begun on its share of the essays, and the rest are being sent."""
    start, accepted, refusals = time.monotonic(), list[str](), list[int]()

    def send(numbers: range) -> None:
        for number in numbers:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not (response := api.post("essays/", json={"text": f"{ESSAY}\n{number}"})).is_success:
                if response.is_client_error or time.monotonic() > deadline:
                    response.raise_for_status()
                refusals.append(response.status_code)
                time.sleep(0.5)
            accepted.append(response.json()["id"])

    with ThreadPoolExecutor(1) as sender:
        for index, fault in enumerate(faults):
            share = range(index, count, len(faults))
            send(share[: len(share) // 2])
            _wait_for_next(database)
            sending = sender.submit(send, share[len(share) // 2 :])
            fault()
            sending.result()
    while _wait_for_next(database):
        pass
    writes = Counter(essay for (essay,) in _rows(database, "SELECT essay::text FROM written"))
    reports = Counter(min(writes[essay], 2) for essay in accepted)
    [(taken_over,)] = _rows(database, "SELECT count(*) FROM desk_essaycheck WHERE attempts > 1")
    seconds = round(time.monotonic() - start, 1)
    return Result(len(accepted), reports[1], reports[0], reports[2], len(faults), len(refusals), taken_over, seconds)


def _wait_for_next(database: str) -> bool:
    """Whether one more essay was finished."""
    deadline, query = time.monotonic() + PATIENCE_SECONDS, "SELECT count(*) FROM desk_essaycheck WHERE state = 'open'"
    with psycopg.connect(database, autocommit=True) as connection:
        [(waiting,)] = connection.execute(query)
        while waiting and time.monotonic() < deadline:
            time.sleep(0.2)
            if connection.execute(query).fetchall() != [(waiting,)]:
                return True
    return False


def _rows(database: str, query: str) -> list[tuple[Any, ...]]:
    with psycopg.connect(database) as connection:
        return connection.execute(query).fetchall()
