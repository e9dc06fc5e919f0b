"""Times questions and chat turns through the API: for one user, beside a class's essays, and in crowds.

It runs on a new one-computer installation and in a district with two workers.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import cycle, islice
from statistics import median

import httpx

from benchmarks.district import district
from benchmarks.installation import ESSAY, new_environment, site
from dialog.evaluation.own import own_conversations
from kbqa.evaluation.datasets import Datasets

CLASS_SIZE = 30
LONE_VISITS = 10
CROWDS = (50, 200)
_SETTINGS = {"SVOD_API_RATE": "1000/s"}  # All the users share one token.


@dataclass(frozen=True)
class Result:
    """`told_to_retry` got 429 or 503 with Retry-After, and `failed` any other error."""

    deployment: str
    load: str
    answered: int
    told_to_retry: int
    failed: int
    median_ms: int
    slowest_ms: int
    median_refusal_ms: int | None


def run(data: Datasets) -> Iterator[Result]:
    talks = [record["turns"] for record in own_conversations(data)]
    with new_environment(**_SETTINGS) as environment, site(environment, "readyz") as running:
        yield from _loads("one computer", running.api, talks)
    with district(**_SETTINGS) as place, place.workers(2):
        place.wait_until_indexed()
        yield from _loads("district", place.site.api, talks)


def _send_essays(api: httpx.Client) -> None:
    for number in range(CLASS_SIZE):
        api.post("essays/", json={"text": f"{ESSAY}\n" * 5 + str(number)}).raise_for_status()


def _loads(deployment: str, api: httpx.Client, talks: list[list[str]]) -> Iterator[Result]:
    visits = enumerate(cycle(talks))

    def visit(number: int, turns: list[str]) -> list[httpx.Response]:
        """Every other user asks, and the rest chat."""
        if number % 2:
            return [api.post("ask/", json={"question": text}) for text in turns]
        conversation = api.post("chat/conversations/", json={}).raise_for_status().json()["id"]
        return [api.post(f"chat/conversations/{conversation}/messages/", json={"text": text}) for text in turns]

    def timed(load: str, at_once: int, count: int) -> Result:
        with ThreadPoolExecutor(at_once) as pool:
            responses = [each for part in pool.map(visit, *zip(*islice(visits, count), strict=True)) for each in part]
        answered = [_milliseconds(each) for each in responses if each.is_success]
        refused = [_milliseconds(each) for each in responses if "Retry-After" in each.headers]
        counts = len(answered), len(refused), len(responses) - len(answered) - len(refused)
        refusal = round(median(refused)) if refused else None
        return Result(deployment, load, *counts, round(median(answered)), max(answered), refusal)

    yield timed("one user", 1, LONE_VISITS)
    for users in CROWDS:
        yield timed(f"{users} users", users, users)
    _send_essays(api)
    yield timed(f"one user, just after {CLASS_SIZE} long essays are sent", 1, LONE_VISITS)


def _milliseconds(response: httpx.Response) -> int:
    return round(1000 * response.elapsed.total_seconds())
