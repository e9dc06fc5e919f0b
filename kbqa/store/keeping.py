"""Keeps on disk what is slow to derive from a base, so that a command starts without deriving it again."""

import hashlib
import logging
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar, cast
from uuid import UUID, uuid4

from kbqa.store.folders import index_folder

T = TypeVar("T")

log = logging.getLogger(__name__)


def snapshot_path(base: str, stamp: UUID) -> Path:
    """Less its suffix. It changes with the content and with the code, so nothing kept there can be stale."""
    return index_folder(base, "bases") / f"{_code_digest()}-{stamp.hex}"


def kept(snapshot: Path | None, kind: str, derive: Callable[[], T]) -> T:
    """The files are pickles: they are only ever this installation's own, in the folder that holds its secret key."""
    if snapshot is None:
        return derive()
    path = snapshot.with_suffix(f".{kind}")
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        return cast(T, pickle.loads(path.read_bytes()))
    derived = derive()
    try:
        _publish(path, pickle.dumps(derived))
    except OSError as error:
        log.warning("The next start will be slower: %s", error)
    return derived


def _publish(path: Path, content: bytes) -> None:
    """Readers see a whole file or none. Writers need no lock: the worst that one can do is drop another's file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for old in path.parent.glob(f"*{path.suffix}"):
        old.unlink(missing_ok=True)
    draft = path.with_stem(uuid4().hex)
    draft.write_bytes(content)
    with suppress(FileNotFoundError):
        draft.replace(path)


@cache
def _code_digest() -> str:
    package = Path(__file__).parents[1]
    files = [*sorted(package.rglob("*.py")), package / "builtin" / "schema.toml"]
    versions = f"{version('pymorphy3')} {version('pymorphy3-dicts-ru')}"
    return hashlib.sha256(b"".join([*map(Path.read_bytes, files), versions.encode()])).hexdigest()[:16]
