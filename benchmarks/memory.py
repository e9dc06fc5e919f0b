"""The memory of one process that is both the site and its worker, from its first start, with everything loaded.

Texts are as long as the limits allow, and as many come at once as the worker has threads for.
"""

import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import httpx

from benchmarks.installation import SVOD, new_environment, site
from benchmarks.settled import PATIENCE_SECONDS, finished_job
from benchmarks.usage import forget_peak, peak_mb, resident_mb
from essays.evaluation.datasets import essays_of
from kbqa.evaluation.datasets import Datasets

Task = Callable[..., object]  # It takes the client of the API.

_ESSAY, _SUMMARY, _LINKED, _QUESTION = 100_000, 1_000_000, 50_000, 1000  # The limits, in characters.
_SETS = ("text/ru_science", "text/qmsum", "text/vcsum")  # One for each language.


@dataclass(frozen=True)
class Step:
    """`peak_mb` is within the step, and `resident_mb` at its end."""

    step: str
    seconds: int
    resident_mb: int
    peak_mb: int


def run(data: Datasets) -> Iterator[Step]:
    steps = _steps(data.whole())
    with new_environment(SVOD_GENERATION_LANGUAGES="en") as environment:
        # A worker would go on without a model that is missing, and seem smaller.
        subprocess.run([*SVOD, "download_models"], env=environment, stdout=subprocess.DEVNULL, check=True)
        started = time.perf_counter()
        with site(environment, "readyz") as running, ThreadPoolExecutor(max(map(len, steps.values()))) as pool:
            running.api.timeout, pid = httpx.Timeout(PATIENCE_SECONDS), running.process.pid
            for name, tasks in steps.items():
                list(pool.map(lambda task: task(running.api), tasks))
                yield Step(name, round(time.perf_counter() - started), resident_mb(pid), peak_mb(pid))
                forget_peak(pid)
                started = time.perf_counter()


def _steps(data: Datasets) -> dict[str, list[Task]]:
    texts = [_joined(text for record in data.records(name) for text in record["documents"]) for name in _SETS]
    essays: list[Task] = [
        partial(_job, "essays/", subject=own, text=_joined(each["text"] for each in essays_of(data, own))[:_ESSAY])
        for own in ("history", "literature")
    ]
    questions: list[Task] = [
        partial(_call, "ask/", question=f"Почему Онегин уехал из деревни, если {texts[0]}"[:_QUESTION]),
        partial(_call, "ask/", question="Было ли крепостное право невыгодно для хозяйства?"),
        partial(_talk, ["Who wrote The Cherry Orchard?", "When was he born?"]),
    ]
    summaries: list[Task] = [partial(_call, "summarize/", documents=[text[:_SUMMARY]]) for text in texts]
    links: list[Task] = [partial(_call, "link/", text=text[:_LINKED]) for text in texts]
    works = partial(_job, "bases/literature/text-imports/", file=data.path("essays/canon_texts", "works.jsonl"))
    graph = partial(_job, "bases/slice/graph-imports/", file=data.path("kbqa/wikidata-slice", "graph.nt"))
    return {
        "The first start, until ready": [],
        "Questions and a chat: all five models": questions,
        "Summaries": summaries,
        "Linking": links,
        "Importing the texts of works": [works],
        "Essays, with their quotes": essays,
        "Importing a graph, beside essays, summaries and questions": [graph, *essays, *summaries, *questions],
        "Questions on that graph too": [partial(each, bases=["history", "slice"]) for each in questions[:2]],
    }


def _joined(texts: Iterable[str]) -> str:
    return "\n".join(texts)[:_SUMMARY]


def _call(address: str, api: httpx.Client, **fields: object) -> httpx.Response:
    return api.post(address, json=fields).raise_for_status()


def _talk(turns: list[str], api: httpx.Client) -> None:
    conversation = _call("chat/conversations/", api).json()["id"]
    for text in turns:
        _call(f"chat/conversations/{conversation}/messages/", api, text=text)


def _job(address: str, api: httpx.Client, file: Path | None = None, **fields: str) -> None:
    files = {"file": (file.name, file.read_bytes())} if file else None
    if (job := finished_job(api, api.post(address, data=fields, files=files)))["state"] != "done":
        raise SystemExit(f"{address} failed: {job.get('error') or job.get('failure')}")
