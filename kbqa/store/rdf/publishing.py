"""Builds a graph's snapshot on disk. One process at a time publishes it; all open it read-only."""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from uuid import uuid4

import pyoxigraph as ox
from filelock import FileLock, Timeout
from more_itertools import batched

from kbqa.store.rdf.index import IndexWriter
from kbqa.store.rdf.value_nodes import apply_value_nodes

FORMAT = 1  # Raise it when the files are laid out differently.
STORE, INDEX, _CURATED = "store", "index.sqlite3", "curated.nt"
_BATCH = 60_000  # Oxigraph sorts a batch in memory, in 1.5 KB a triple.
_WORTH_COMPACTING = 250_000
_KEPT = 3  # A question that is being answered may still read an earlier snapshot.
_LOADING_SHARE = 0.5

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Part:
    """One import: its digest, where it came from, and its `size` lines of N-Triples (0 if not yet counted)."""

    digest: str
    source: str
    lines: Callable[[], Iterable[str]]
    size: int = 0


@dataclass(frozen=True)
class Snapshot:
    """`version` is the caller's mark for the curated triples, and `curated` their digest."""

    name: str
    version: str
    curated: str
    parts: list[str]

    @property
    def stamp(self) -> str:
        return digest_of([str(FORMAT), self.curated, *sorted(self.parts)])


def digest_of(texts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:32]


def published(
    folder: Path,
    version: str,
    curated: Callable[[], Iterable[str]],
    parts: Sequence[Part],
    progress: Progress | None = None,
) -> Snapshot:
    """The folder's snapshot of this content. The latest one is changed into it, unless an import has gone.

    While another process spends minutes on an import, only a caller that follows the `progress` waits for it.
    The others get the snapshot from before.
    """
    digests = [part.digest for part in parts]
    latest = _latest(folder)
    if latest and (latest.version, latest.parts) == (version, digests):
        return latest
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / "lock")
    try:
        lock.acquire(blocking=bool(progress or not latest or latest.parts == digests))
    except Timeout:
        assert latest
        return latest
    try:
        latest = _latest(folder)
        if latest and (latest.version, latest.parts) == (version, digests):
            return latest
        lines = list(dict.fromkeys(curated()))
        snapshot = Snapshot(f"{FORMAT}-{uuid4().hex}", version, digest_of(lines), digests)
        if latest and latest.stamp == snapshot.stamp:
            snapshot = replace(snapshot, name=latest.name)
        else:
            _drop_old(folder, latest)
            if latest and set(latest.parts) <= set(digests):
                shutil.copytree(folder / latest.name, folder / snapshot.name)
                parts = [part for part in parts if part.digest not in latest.parts]
            _update(folder / snapshot.name, lines, parts, progress or (lambda share: None))
        (folder / "next.json").write_text(json.dumps(asdict(snapshot)), encoding="utf-8")
        (folder / "next.json").replace(folder / f"latest-{FORMAT}.json")
        return snapshot
    finally:
        lock.release()


def _latest(folder: Path) -> Snapshot | None:
    try:
        snapshot = Snapshot(**json.loads((folder / f"latest-{FORMAT}.json").read_text(encoding="utf-8")))
    except (OSError, ValueError):
        return None
    return snapshot if all((folder / snapshot.name / each).exists() for each in (STORE, INDEX, _CURATED)) else None


def _drop_old(folder: Path, latest: Snapshot | None) -> None:
    others = [path for path in folder.glob("[0-9]*-" + "?" * 32) if not latest or path.name != latest.name]
    for path in sorted(others, key=lambda path: -path.stat().st_mtime)[_KEPT - 2 :]:
        shutil.rmtree(path, ignore_errors=True)  # Windows refuses while it is open; the next publisher tries again.


def _update(path: Path, curated: list[str], parts: Sequence[Part], progress: Progress) -> None:
    path.mkdir(exist_ok=True)
    (path / _CURATED).touch()
    with (path / _CURATED).open(encoding="utf-8", newline="\n") as file:
        before = set(file)
    store = ox.Store(path / STORE)
    with closing(IndexWriter(path / INDEX)) as index:
        gone = before.difference(curated)
        for quad in ox.parse("".join(gone), ox.RdfFormat.N_TRIPLES, lenient=True):
            store.remove(quad)
        index.touch(gone)
        total, done = len(curated) + sum(part.size for part in parts), 0
        loads = [(None, (line for line in curated if line not in before))]
        for source, lines in (*loads, *((index.add_source(part.source), part.lines()) for part in parts)):
            for batch in batched(lines, _BATCH):
                store.bulk_load("".join(batch), ox.RdfFormat.N_TRIPLES, lenient=True)
                index.touch(batch, source)
                done += len(batch)
                progress(_LOADING_SHARE * done / max(total, done))
        if parts:
            apply_value_nodes(store)
        if done > _WORTH_COMPACTING:
            store.optimize()
        store.flush()
        for share in index.finish(store):
            progress(_LOADING_SHARE + (1 - _LOADING_SHARE) * share)
    (path / _CURATED).write_text("".join(curated), encoding="utf-8", newline="\n")
