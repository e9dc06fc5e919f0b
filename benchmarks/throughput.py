"""Times a pile of real essays under one batch worker and under two, and another teacher's essay beside a large pile."""

import json
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median

import httpx

from benchmarks.district import District, district
from benchmarks.installation import SVOD, signed_in
from essays.evaluation.datasets import essays_of
from essays.files.limits import MAX_PILE_FILES
from kbqa.evaluation.datasets import Datasets

PILE = 1000
CLASS_SIZE = 30
SINGLE_ESSAYS = 10
_OPEN = "SELECT count(*) FROM desk_essaycheck WHERE state = 'open'"


@dataclass(frozen=True)
class Throughput:
    """Bare commands have no queue, so they show how far the machine itself lets two processes double the work."""

    checked_by: str
    processes: int
    essays: int
    essays_a_second: float
    times_one: float


@dataclass(frozen=True)
class Wait:
    """From sending to the last report, with two workers. `others_left` is what remained of the other teacher's pile."""

    sent: str
    beside: int
    median_seconds: float
    slowest_seconds: float
    others_left: int


def run(data: Datasets) -> Iterator[Throughput | Wait]:
    pile = data.limit or PILE
    texts = [essay["text"] for essay in essays_of(data, "history")]
    with district() as place:
        with place.workers(2), signed_in(place.environment, place.site.address, "teacher") as (other, _pages):
            place.wait_until_indexed()
            yield from _waits(place, other, texts, beside=0)
            _send_pile(place.site.api, texts, pile)
            yield from _waits(place, other, texts, beside=pile)
            place.wait_until(f"SELECT ({_OPEN}) = 0")
        count = pile // 2
        for name, rate_of in {"batch workers": _rate, "bare commands": _bare_rate}.items():
            rates = {processes: rate_of(place, processes, texts, count) for processes in (1, 2)}
            for processes, rate in rates.items():
                yield Throughput(name, processes, count, round(rate, 1), round(rate / rates[1], 2))


def _rate(place: District, workers: int, texts: list[str], count: int) -> float:
    with place.workers(workers, "--lane", "batch"):
        started = time.perf_counter()
        _send_pile(place.site.api, texts, count)
        place.wait_until(f"SELECT ({_OPEN}) = 0")
        return count / (time.perf_counter() - started)


def _bare_rate(place: District, processes: int, texts: list[str], count: int) -> float:
    path, share = Path(place.environment["SVOD_HOME"], "share.jsonl"), islice(cycle(texts), count // processes)
    path.write_text("".join(f"{json.dumps({'id': at, 'text': text})}\n" for at, text in enumerate(share)))
    command = [*SVOD, "check_essay", str(path), "--subject", "history", "--json"]

    def rate(_process: int) -> float:
        lines = subprocess.check_output(command, env=place.environment | {"OMP_NUM_THREADS": "1"}).splitlines()
        return 1 / mean(json.loads(line)["seconds"] for line in lines[1:])  # The first one loads the indexes.

    with ThreadPoolExecutor(processes) as pool:
        return sum(pool.map(rate, range(processes)))


def _waits(place: District, api: httpx.Client, texts: list[str], beside: int) -> Iterator[Wait]:
    def wait(sent: str, seconds: list[float]) -> Wait:
        return Wait(sent, beside, round(median(seconds), 2), round(max(seconds), 2), place.rows(_OPEN)[0][0])

    yield wait("one essay", [_time_essay(api, text) for text in texts[:SINGLE_ESSAYS]])
    started = time.perf_counter()
    [assignment] = _send_pile(api, texts[-CLASS_SIZE:], CLASS_SIZE)
    while api.get(f"assignments/{assignment}/").json()["progress"]["open"]:
        time.sleep(0.1)
    yield wait(f"a class of {CLASS_SIZE}", [time.perf_counter() - started])


def _time_essay(api: httpx.Client, text: str) -> float:
    started = time.perf_counter()
    essay = api.post("essays/", json={"text": text}).raise_for_status().json()
    while api.get(f"essays/{essay['id']}/").json()["state"] == "open":
        time.sleep(0.05)
    return time.perf_counter() - started


def _send_pile(api: httpx.Client, texts: list[str], count: int) -> list[str]:
    """Returns the assignments that it took."""
    files = [("files", (f"{number}.txt", text.encode())) for number, text in enumerate(islice(cycle(texts), count))]
    school_class = api.post("classes/", json={"name": str(time.time())}).raise_for_status().json()["id"]
    assignments = []
    for start in range(0, count, MAX_PILE_FILES):
        fields = {"school_class": school_class, "title": str(start), "subject": "history"}
        assignments.append(api.post("assignments/", json=fields).raise_for_status().json()["id"])
        api.post(
            f"assignments/{assignments[-1]}/upload/", files=files[start : start + MAX_PILE_FILES]
        ).raise_for_status()
    return assignments
