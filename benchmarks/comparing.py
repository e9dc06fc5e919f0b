"""Svod beside a peer. Each side has a new process and one thread, so neither inherits the other's memory or caches."""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from multiprocessing import get_context
from time import process_time
from typing import ParamSpec, TypeVar
from unittest.mock import patch

from benchmarks.usage import peak_mb

_Arguments = ParamSpec("_Arguments")
_Case = TypeVar("_Case")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Side:
    """`ms` is the mean processor time of a case. `quality` is by measure, in per cent. The peak includes loading."""

    ms: float
    quality: dict[str, float]
    peak_mb: int = field(default_factory=peak_mb)


@dataclass(frozen=True)
class Comparison:
    set: str
    cases: int
    svod_ms: float
    peer_ms: float
    times_faster: float
    aim: int
    measure: str
    svod: float
    peer: float
    svod_mb: int
    peer_mb: int


def compared(name: str, cases: int, aim: int, svod: Side, peer: Side) -> Iterator[Comparison]:
    """A row for each measure of quality."""
    speed = round(svod.ms, 2), round(peer.ms, 1), round(peer.ms / svod.ms, 1), aim
    for measure, own in svod.quality.items():
        yield Comparison(name, cases, *speed, measure, own, peer.quality[measure], svod.peak_mb, peer.peak_mb)


def apart(function: Callable[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
    """Calls it in a new process, which collects garbage as seldom as Svod's own do."""
    with (
        patch.dict(os.environ, OMP_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false"),
        ProcessPoolExecutor(1, get_context("spawn"), gc.set_threshold, (50_000,)) as pool,
    ):
        return pool.submit(function, *args, **kwargs).result()


def timed(
    work: Callable[[_Case], _Result], warming: Sequence[_Case], cases: Sequence[_Case]
) -> tuple[list[_Result], float]:
    """The results, and the mean ms of processor time. The `warming` cases load what a running worker has."""
    for case in warming:
        work(case)
    gc.collect()
    started = process_time()
    results = [work(case) for case in cases]
    return results, (process_time() - started) * 1000 / len(cases)
