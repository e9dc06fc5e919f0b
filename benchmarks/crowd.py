"""Times questions through the API of a new one-computer installation: alone, beside essays, and in a crowd.

Being new, it is indexing its articles all the while.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from statistics import median

import httpx

from benchmarks.installation import ESSAY, new_environment, site
from kbqa.evaluation.datasets import Datasets
from webapp.asking.examples import EXAMPLES

CLASS_SIZE = 30


@dataclass(frozen=True)
class Result:
    """`outside_ms` is the part of a request that is not answering: HTTP, the job's row and the wait for a worker."""

    load: str
    answered: int
    told_to_retry: int
    failed: int
    median_ms: float
    slowest_ms: float
    outside_ms: float


def run(data: Datasets) -> Iterator[Result]:
    count = data.limit or 100
    with new_site() as api:
        yield _asked(api, "one user", 1, count)
        send_essays(api)
        yield _asked(api, f"one user, after {CLASS_SIZE} long essays are sent", 1, len(EXAMPLES["ru"]) * 2)
        yield _asked(api, "50 users", 50, count)
        yield _asked(api, "100 users", 100, count)


def send_essays(api: httpx.Client) -> None:
    for number in range(CLASS_SIZE):
        api.post("essays/", json={"text": f"{ESSAY}\n" * 5 + str(number)}).raise_for_status()


def _asked(api: httpx.Client, load: str, users: int, count: int) -> Result:
    questions = islice(cycle([question for each in EXAMPLES.values() for question in each]), max(count, users))
    with ThreadPoolExecutor(users) as pool:
        responses = list(pool.map(lambda question: api.post("ask/", json={"question": question}), questions))
    answered = [(each.elapsed.total_seconds(), each.json()["seconds"]) for each in responses if each.is_success]
    retries = sum("Retry-After" in each.headers for each in responses)
    times, outside = [whole for whole, _ in answered], [whole - answering for whole, answering in answered]
    figures = (round(1000 * seconds, 1) for seconds in (median(times), max(times), median(outside)))
    return Result(load, len(answered), retries, len(responses) - len(answered) - retries, *figures)


@contextmanager
def new_site() -> Iterator[httpx.Client]:
    with new_environment() as environment, site(environment, "readyz") as running:
        yield running.api
