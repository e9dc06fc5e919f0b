"""Sends an input past each stated limit, and some just within, to a site and commands that run under a memory cap.

`--only WORDS` takes the limits whose names have those words. It reads no set, and needs Linux's `prlimit`.
"""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.installation import SVOD, Site
from benchmarks.limit_cases import EXHAUSTING, PAST, WITHIN, Case
from benchmarks.limit_doors import Command, Door, File
from benchmarks.settled import settled_site
from benchmarks.usage import cpu_seconds, finished, forget_peak, peak_mb, resident_mb
from kbqa.evaluation.datasets import Datasets

SITE_BYTES, COMMAND_BYTES = 3 * 2**30, 2**30


@dataclass(frozen=True)
class Result:
    """`peak_mb` is all that a command took, or what the site took on top of what it had. Not its child processes'."""

    limit: str
    input: str
    door: str
    status: str
    message: str
    seconds: float
    cpu_seconds: float
    peak_mb: int


Measured = tuple[str, str, str, float, float, int]


def run(data: Datasets) -> Iterator[Result]:
    cases = [*(("past", case) for case in PAST), *(("within", case) for case in WITHIN)]
    cases += [("past", case) for case in EXHAUSTING]
    with settled_site(data.cache, _capped(SITE_BYTES)) as (site, environment):
        for side, case in cases:
            if not data.only or any(words.lower() in f"{side} {case.limit}".lower() for words in data.only):
                yield Result(case.limit, side, *_measured(case, site, environment))


def _capped(size: int) -> list[str]:
    return ["prlimit", f"--data={size}", *SVOD]


def _measured(case: Case, site: Site, environment: dict[str, str]) -> Measured:
    if isinstance(case.door, Command):
        return _by_command(case.door, case.input(), environment)
    return _by_site(case.door, case.input(), site)


def _by_site(door: Door, given: object, site: Site) -> Measured:
    forget_peak(pid := site.process.pid)
    started, cpu, before = time.perf_counter(), cpu_seconds(pid), resident_mb(pid)
    status, message = door(site, given)
    seconds, name = round(time.perf_counter() - started, 2), door.__name__.replace("_", " ")
    name = name if name.endswith("page") else f"API: {name}"
    figures = seconds, round(cpu_seconds(pid) - cpu, 2), max(peak_mb(pid) - before, 0)
    return name, status, " ".join(message.split()), *figures


def _by_command(command: Command, file: File, environment: dict[str, str]) -> Measured:
    with TemporaryDirectory() as folder:
        arguments = command.on(file, Path(folder))
        forget_peak()  # A child inherits it.
        done = finished([*_capped(COMMAND_BYTES), *arguments], cwd=folder, env=environment)
    message = next((line for line in done.errors.splitlines() if file[0] in line), done.errors.partition("\n")[0])
    figures = round(done.seconds, 2), round(done.cpu_seconds, 2), done.peak_mb
    return f"command: {arguments[0]}", f"exit {done.status}", message, *figures
