"""Sends essays while things break, and counts the reports that each one gets.

In a district, workers are killed, Redis is flushed and restarted, PostgreSQL crashes, and one essay kills whatever
checks it. On one computer, the whole site is killed. A trigger counts the writes of each report, since a second write
would otherwise hide the first.
"""

import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import psycopg
from redis import Redis

from benchmarks.district import district
from benchmarks.installation import ESSAY, new_environment, site
from kbqa.evaluation.datasets import Datasets
from tests import poisoned

ESSAYS = 5000
WORKERS = 2
ROUNDS = 2
SITE_KILLS = 3
PATIENCE_SECONDS = 180  # With no essay finished for this long, the rest count as lost.
_SETTINGS = {"SVOD_API_RATE": "1000/s", "DJANGO_SETTINGS_MODULE": poisoned.__name__}
_POSTGRES_TALLY = """
CREATE TABLE written (essay text);
CREATE FUNCTION tally() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN INSERT INTO written VALUES (NEW.id); RETURN NEW; END';
CREATE TRIGGER tally AFTER UPDATE OF report_json ON essays_essay FOR EACH ROW EXECUTE FUNCTION tally();
"""
_SQLITE_TALLY = (
    "CREATE TABLE IF NOT EXISTS written (essay text)",
    "CREATE TRIGGER IF NOT EXISTS tally AFTER UPDATE OF report_json ON essays_essay"
    " BEGIN INSERT INTO written VALUES (NEW.id); END",
)

Rows = Callable[[str], list[tuple[Any, ...]]]


@dataclass(frozen=True)
class Result:
    """`taken_over` are essays whose first attempt was cut short. `killer` is what the killing essay's teacher reads."""

    deployment: str
    accepted: int
    one_report: int
    no_report: int
    several_reports: int
    faults: int
    told_to_retry: int
    other_errors: int
    taken_over: int
    killer: str
    seconds: int


@dataclass
class _Trial:
    rows: Rows
    started: float = field(default_factory=time.monotonic)
    accepted: list[str] = field(default_factory=list)
    refusals: list[httpx.Response] = field(default_factory=list)
    killer: str = ""

    def send(self, api: httpx.Client, numbers: range) -> None:
        self.accepted += [self._accepted(api, f"{ESSAY}\n{number}") for number in numbers]

    def send_killer(self, api: httpx.Client) -> None:
        self.killer = self._accepted(api, f"{ESSAY}\n{poisoned.POISON}")

    def wait_for_next(self) -> bool:
        """Whether one more essay was finished."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        count_open = partial(self.rows, "SELECT count(*) FROM desk_essaycheck WHERE state = 'open'")
        waiting = count_open()
        while waiting != [(0,)] and time.monotonic() < deadline:
            time.sleep(0.5)
            if count_open() != waiting:
                return True
        return False

    def result(self, deployment: str, faults: int, api: httpx.Client) -> Result:
        while self.wait_for_next():
            pass
        writes = Counter(essay.replace("-", "") for (essay,) in self.rows("SELECT essay FROM written"))
        reports = Counter(min(writes[essay.replace("-", "")], 2) for essay in self.accepted)
        [(taken_over,)] = self.rows("SELECT count(*) FROM desk_essaycheck WHERE attempts > 1 AND state = 'done'")
        retries = sum("Retry-After" in response.headers for response in self.refusals)
        killer = api.get(f"essays/{self.killer}/", headers={"Accept-Language": "en"}).json()["failure"]
        counts = len(self.accepted), reports[1], reports[0], reports[2], faults, retries, len(self.refusals) - retries
        return Result(deployment, *counts, taken_over, killer, round(time.monotonic() - self.started))

    def _accepted(self, api: httpx.Client, text: str) -> str:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (response := api.post("essays/", json={"text": text})).is_success:
            if response.is_client_error or time.monotonic() > deadline:
                response.raise_for_status()
            self.refusals.append(response)
            time.sleep(0.5)
        return response.json()["id"]


def run(data: Datasets) -> Iterator[Result]:
    count = data.limit or ESSAYS
    if not data.only or "district" in data.only:
        yield _in_a_district(count)
    if not data.only or "computer" in data.only:
        yield _on_one_computer(max(count // 10, SITE_KILLS))


def _in_a_district(count: int) -> Result:
    """Each fault strikes when workers have begun on its share of the essays, and the rest are being sent."""
    with district(**_SETTINGS) as place, place.workers(WORKERS) as workers, ThreadPoolExecutor(1) as sender:
        with psycopg.connect(place.database.value) as connection:
            connection.execute(_POSTGRES_TALLY)
        trial, api = _Trial(place.rows), place.site.api

        def kill_all() -> None:
            for worker in workers:
                worker.kill()

        flush = Redis.from_url(place.environment["REDIS_URL"]).flushall
        faults: list[Callable[[], object]]
        faults = [workers[0].kill, flush, place.broker.restart, place.database.restart, kill_all] * ROUNDS
        faults.insert(len(faults) // ROUNDS, partial(trial.send_killer, api))
        for index, fault in enumerate(faults):
            share = range(index, count, len(faults))
            trial.send(api, share[: len(share) // 2])
            trial.wait_for_next()
            sending = sender.submit(trial.send, api, share[len(share) // 2 :])
            fault()
            sending.result()
        return trial.result("district", len(faults), api)


def _on_one_computer(count: int) -> Result:
    with new_environment(**_SETTINGS) as environment:
        trial = _Trial(partial(_sqlite_rows, Path(environment["SVOD_HOME"], "svod.sqlite3")))
        for index in range(SITE_KILLS):
            with site(environment, "healthz") as running:
                for statement in _SQLITE_TALLY:
                    trial.rows(statement)
                trial.send(running.api, range(index, count, SITE_KILLS))
                trial.wait_for_next()
                running.process.kill()
        with site(environment, "healthz") as running:
            with suppress(httpx.TransportError):  # The site may die before it answers.
                trial.send_killer(running.api)
            running.process.wait(PATIENCE_SECONDS)
        [(trial.killer,)] = trial.rows(f"SELECT id FROM essays_essay WHERE text LIKE '%{poisoned.POISON}'")
        with site(environment, "healthz") as running:
            return trial.result("one computer", SITE_KILLS + 1, running.api)


def _sqlite_rows(database: Path, query: str) -> list[tuple[Any, ...]]:
    with closing(sqlite3.connect(database, timeout=60, isolation_level=None)) as connection:
        return connection.execute(query).fetchall()
