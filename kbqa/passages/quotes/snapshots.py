"""Keeps each machine's quote index in step with the store. One process at a time publishes it; all map it read-only."""

import shutil
import threading
from pathlib import Path
from uuid import UUID, uuid4

from filelock import FileLock

from kbqa.passages.quotes import words
from kbqa.passages.quotes.library import Library
from kbqa.store.document import Heading
from kbqa.store.documents import current_headings, text_of
from kbqa.store.folders import index_folder
from kbqa.store.models import KnowledgeBase
from kbqa.store.reindexing import scheme_digest

FORMAT = 1  # Raise it when the files are laid out differently.
_EMPTY = Library.of([])
_opened: dict[str, tuple[UUID, Library]] = {}
_opening = threading.Lock()


def current_library(base: str) -> Library:
    """The index of the base's documents: one query, and the same object, until they change."""
    stamp = KnowledgeBase.objects.filter(name=base).values_list("stamp", flat=True).first()
    if stamp is None:
        return _EMPTY
    with _opening:
        seen, library = _opened.get(base, (None, _EMPTY))
        if seen != stamp:
            if (headings := tuple(current_headings(base))) != library.headings:
                library = _published(library_folder(base), headings)
            _opened[base] = (stamp, library)
        return library


def library_folder(base: str) -> Path:
    return index_folder(base, f"quotes-{FORMAT}")


def _published(folder: Path, headings: tuple[Heading, ...]) -> Library:
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        earlier = [path for path in folder.iterdir() if path.is_dir()]
        scheme = scheme_digest(words)
        usable = sorted(folder.glob(f"{scheme}-*"), key=lambda path: -path.stat().st_mtime)
        latest = next(filter(None, map(_whole, usable)), _EMPTY)
        if latest.headings == headings:
            return latest
        snapshot = folder / f"{scheme}-{uuid4().hex}"
        snapshot.mkdir()
        latest.updated(headings, text_of).save(snapshot)
        # Those who have it mapped keep reading; Windows refuses, and the next publisher tries again.
        for path in earlier:
            shutil.rmtree(path, ignore_errors=True)
        return Library.open(snapshot)


def _whole(snapshot: Path) -> Library | None:
    """None for what a killed publisher, or a full disk, left unfinished."""
    try:
        return Library.open(snapshot)
    except (OSError, ValueError, EOFError):
        return None
