"""Times every feature through the page, the API and the command, as a user waits for it."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from statistics import median
from subprocess import PIPE, Popen
from tempfile import TemporaryFile
from time import perf_counter

import httpx

from benchmarks.doors_features import FEATURES, GRAPHS, SIZES, Feature, Visit, documents_asked
from benchmarks.installation import ROOT, SVOD, new_environment, site
from benchmarks.settled import wait_until_idle
from benchmarks.usage import forget_peak, peak_mb
from kbqa.evaluation.datasets import Datasets, Record

_REPEATS = 4
_LEAST_DOCUMENTS = 10
_LOOK_SECONDS = 0.02
# What a new data folder does once. Left undone, it would be timed as every door's first use.
_FIRST_USES = {
    "first essay": ("check_essay", str(ROOT / "webapp/desk/sample_essay.txt")),
    "first question": ("ask", "Когда родился Пушкин?"),
    "first unknown name": ("link", "Его издало Общество Дальних Странствий."),
    "articles' vectors": ("index_documents",),
}

Environment = dict[str, str]
Inputs = dict[str, list[Record]]
Use = tuple[float, str]  # The wait in seconds, and the response.


@dataclass(frozen=True)
class Ran:
    """Each line of a command's output has the wait since the line before."""

    lines: list[Use]
    seconds: float
    peak_mb: int


@dataclass(frozen=True)
class Timing:
    """`cold_ms` is a feature's first use in a new process, with a command's start; `warm_ms`, the median of the rest.

    `results` counts the uses that gave something: an answer, a confirmed claim, a name. With none, times are left out.
    `peak_mb` is the whole process's.
    """

    feature: str
    input: str
    door: str
    cold_ms: int | None
    warm_ms: int | None
    results: str
    peak_mb: int


def run(data: Datasets) -> list[Timing]:
    if unknown := set(data.only) - set(FEATURES):
        raise FileNotFoundError(f"{', '.join(sorted(unknown))}. Choose from: {', '.join(FEATURES)}")
    names, repeats = data.only or tuple(FEATURES), data.limit or _REPEATS
    timings = list(_timings(replace(data, limit=None, only=()), [name for name in FEATURES if name in names], repeats))
    order = ["start", *FEATURES]
    return sorted(timings, key=lambda each: order.index(each.feature))


def _timings(data: Datasets, names: list[str], repeats: int) -> Iterator[Timing]:
    inputs = {size: {name: _inputs(FEATURES[name], data, size, repeats) for name in names} for size in SIZES}
    with new_environment() as new:
        kept = data.cache and data.cache / "doors"
        if is_kept := kept and kept.exists():
            shutil.copytree(str(kept), new["SVOD_HOME"], dirs_exist_ok=True)
        for name, command in _FIRST_USES.items():
            ran = _ran(new, *command)
            yield from () if is_kept else [_start(name, "command", ran.seconds, ran.peak_mb)]
        if kept and not is_kept:
            shutil.copytree(new["SVOD_HOME"], kept)
        for size in SIZES:
            with _copy_of(new) as filled:
                _fill(filled, data, size, inputs[size], repeats)
                for door in ("page", "API", "command"):
                    with _copy_of(filled) as own:  # Or an import would find its vectors stored by the door before.
                        yield from (_commands if door == "command" else _requests)(own, door, size, inputs[size])


def _start(name: str, door: str, seconds: float, peak: int) -> Timing:
    return Timing("start", name, door, round(1000 * seconds), None, "", peak)


def _inputs(feature: Feature, data: Datasets, size: str, repeats: int) -> list[Record]:
    return feature.inputs(data, size)[: 1 + min(repeats, feature.most_repeats or repeats)]


def _fill(environment: Environment, data: Datasets, size: str, inputs: Inputs, repeats: int) -> None:
    """With the bases that the inputs name."""
    bases = {base for records in inputs.values() for base in records[0].get("bases", ())}
    if "graph" in bases:
        _ran(environment, "import_knowledge", str(data.path(GRAPHS[size], "graph.nt")), "--base", "graph")
    if "texts" in bases:
        documents = documents_asked(data, size, max(1 + repeats, _LEAST_DOCUMENTS))
        _ran(environment, "import_knowledge", _file(environment, documents), "--base", "texts")


def _requests(environment: Environment, door: str, size: str, inputs: Inputs) -> Iterator[Timing]:
    started = perf_counter()
    with site(environment, "readyz") as served:
        pid = served.process.pid
        starts = [_start("until ready", "site", perf_counter() - started, peak_mb(pid))]
        wait_until_idle(pid)  # It goes on to load the rarer models.
        starts.append(_start("until all is loaded", "site", perf_counter() - started, peak_mb(pid)))
        yield from starts if (door, size) == ("page", SIZES[0]) else ()
        for name, records in inputs.items():
            feature = FEATURES[name]
            visit, client, sign = (
                (feature.page, served.pages, feature.shown)
                if door == "page"
                else (feature.api, served.api, feature.told)
            )
            if visit:
                forget_peak(pid)
                uses = [_visited(visit, client, record) for record in records]
                yield _timing(name, size, door, uses, sign, peak_mb(pid))


def _visited(visit: Visit, client: httpx.Client, record: Record) -> Use:
    started = perf_counter()
    response = visit(client, record).raise_for_status()
    seconds = perf_counter() - started
    return seconds, json.dumps(response.json()) if "json" in response.headers["Content-Type"] else response.text


def _commands(environment: Environment, door: str, size: str, inputs: Inputs) -> Iterator[Timing]:
    for name, records in inputs.items():
        if command := FEATURES[name].command:
            is_import = name == "import"  # It takes a file at once, so a process has no second use.
            bases = [word for base in records[0].get("bases", ()) for word in ("--base", base)]
            ran = _ran(
                environment, *command, _file(environment, records[:1] if is_import else records), *bases, "--json"
            )
            uses = [(ran.seconds, ran.lines[0][1])] if is_import else ran.lines
            yield _timing(name, size, door, uses, FEATURES[name].told, ran.peak_mb)


def _timing(name: str, size: str, door: str, uses: list[Use], sign: str, peak: int) -> Timing:
    results = sum(bool(re.search(sign, body)) for _, body in uses)
    cold, *warm = (round(1000 * seconds) for seconds, _ in uses)
    timing = Timing(name, size, door, cold, round(median(warm)) if warm else None, f"{results}/{len(uses)}", peak)
    return timing if results else replace(timing, cold_ms=None, warm_ms=None)


def _ran(environment: Environment, *arguments: str) -> Ran:
    started, peak = perf_counter(), 0
    with TemporaryFile("w+", encoding="utf-8") as errors, ThreadPoolExecutor() as pool:
        process = Popen([*SVOD, *arguments], env=environment, stdout=PIPE, stderr=errors, encoding="utf-8")
        reading = pool.submit(lambda: [(perf_counter(), line) for line in process.stdout or ()])
        while not wait([reading], _LOOK_SECONDS).done:
            with suppress(IndexError):  # It has just ended.
                peak = peak_mb(process.pid)
        if process.wait():
            errors.seek(0)
            raise SystemExit(f"{arguments[0]} failed: {errors.read()}")
    lines = [(at - before, line) for (before, _), (at, line) in pairwise([(started, ""), *reading.result()])]
    return Ran(lines, perf_counter() - started, peak)


def _file(environment: Environment, records: Iterable[Record]) -> str:
    path = Path(environment["SVOD_HOME"], "input.jsonl")
    path.write_text("".join(f"{json.dumps({'id': at, **each})}\n" for at, each in enumerate(records)))
    return str(path)


@contextmanager
def _copy_of(environment: Environment) -> Iterator[Environment]:
    with new_environment() as copy:
        shutil.copytree(environment["SVOD_HOME"], copy["SVOD_HOME"], dirs_exist_ok=True)
        yield copy
