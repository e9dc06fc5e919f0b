"""The names of a graph in one SQLite file, sorted by key, so that it is walked like a trie and never loaded."""

import hashlib
import json
import os
import shutil
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from more_itertools import batched

from kbqa.linking.names.forms import forms
from kbqa.linking.names.keys import Piece, is_latin, is_russian, pieces
from kbqa.linking.names.sounds import skeleton
from kbqa.linking.records import Candidate, Route
from kbqa.store.rdf.graph import Card

FORMAT = 3  # Raise it when keys, forms or types are made differently.
LONGEST_NAME = 250
_LOOSE = 0.85
NAMESAKES = 40
_BATCH = 2_000
_SOUNDALIKES = 400
_SCANNED = 20_000
_SCHEMA = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA cache_size = -64000;
    CREATE TABLE IF NOT EXISTS entities (id INTEGER PRIMARY KEY, iri TEXT, popularity INTEGER, type TEXT, digest BLOB);
    CREATE TABLE IF NOT EXISTS forms (
        key TEXT, rank INTEGER, entity INTEGER, name TEXT, form TEXT, fit REAL, is_label INTEGER
    );
    CREATE TABLE IF NOT EXISTS words (key TEXT PRIMARY KEY, sound TEXT, capitals INTEGER, lower INTEGER) WITHOUT ROWID;
"""
_FINISH = """
    DELETE FROM words WHERE capitals + lower = 0;
    UPDATE words SET sound = skeleton(key) WHERE sound IS NULL;
    CREATE INDEX IF NOT EXISTS forms_by_key ON forms (key, rank);
    CREATE INDEX IF NOT EXISTS words_by_sound ON words (sound, capitals + lower);
"""
_COUNT_WORD = """
    INSERT INTO words VALUES (?, NULL, ?, ?)
    ON CONFLICT DO UPDATE SET capitals = capitals + excluded.capitals, lower = lower + excluded.lower
"""
_ENTRIES = """
    SELECT iri, name, fit, is_label, popularity, type, coalesce(form, name)
    FROM forms JOIN entities ON entity = id
"""

Words = dict[str, list[int]]  # By a word's key: how often it stands with a capital, and without.


class Named(NamedTuple):
    """An entity to index. `other_forms` add to those that its names give, each with its fit."""

    card: Card
    type: str
    other_forms: Mapping[str, float] = {}


class Entry(NamedTuple):
    """One form of one name. The candidate's `match` is the form's fit."""

    candidate: Candidate
    form: str


class NamesIndex:
    """A key is the keys of a form's pieces, each followed by a space. Threads may share the index."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._connect()

    def entries(self, key: str) -> list[Entry]:
        """The likeliest of those that go by the key."""
        return self._entries(f"{_ENTRIES} WHERE key = ? ORDER BY rank DESC LIMIT ?", key, NAMESAKES)

    def continuing(self, prefix: str, limit: int, ending: str = "") -> list[Entry]:
        """The likeliest of those whose key starts so, goes on, and has this ending."""
        scanned = "SELECT rowid, rank, key FROM forms WHERE key > ?1 AND key < ?1 || char(1114111) LIMIT ?3"
        best = f"SELECT rowid FROM ({scanned}) WHERE key GLOB ?1 || '*' || ?4 ORDER BY rank DESC LIMIT ?2"
        return self._entries(f"{_ENTRIES} WHERE forms.rowid IN ({best})", prefix, limit, _SCANNED, ending)

    def best_known(self, limit: int) -> list[str]:
        return [row[0] for row in self._rows("SELECT iri FROM entities ORDER BY popularity DESC, iri LIMIT ?", limit)]

    def first_from(self, key: str) -> str:
        """The next key in order. It starts with this one if any does."""
        rows = self._rows("SELECT key FROM forms WHERE key >= ? ORDER BY key LIMIT 1", key)
        return str(rows[0][0]) if rows else ""

    def known(self, words: Iterable[str]) -> dict[str, tuple[int, int]]:
        """Those of the words' keys that some name has, with how often they stand with a capital and without."""
        query = "SELECT words.key, capitals, lower FROM json_each(?) JOIN words ON words.key = value"
        return {key: (capitals, lower) for key, capitals, lower in self._rows(query, json.dumps(list(words)))}

    def sounding(self, sound: str) -> list[str]:
        query = "SELECT key FROM words WHERE sound = ? ORDER BY capitals + lower DESC LIMIT ?"
        return [row[0] for row in self._rows(query, sound, _SOUNDALIKES)]

    def _entries(self, query: str, *arguments: object) -> list[Entry]:
        return [
            Entry(Candidate(iri, name, fit, bool(label), popularity, type, _route(fit), form=form), form)
            for iri, name, fit, label, popularity, type, form in self._rows(query, *arguments)
        ]

    def _rows(self, query: str, *arguments: object) -> list[sqlite3.Row]:
        with self._lock:
            if self._process != os.getpid():  # A connection must not cross a fork.
                self._connect()
            return self._database.execute(query, arguments).fetchall()

    def _connect(self) -> None:
        uri = f"{self._path.resolve().as_uri()}?immutable=1&mode=ro"
        self._database, self._process = sqlite3.connect(uri, uri=True, check_same_thread=False), os.getpid()


def _route(fit: float) -> Route:
    return "name" if fit == 1 else "part"


def write_index(path: Path, entities: Iterable[Named], earlier: Path | None = None) -> None:
    """It takes from an `earlier` index the entities that are the same. The file appears whole or not at all."""
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    if earlier:
        shutil.copyfile(earlier, draft)
    with closing(sqlite3.connect(draft)) as database:
        database.executescript(_SCHEMA)
        database.create_function("skeleton", 1, skeleton, deterministic=True)
        gone = dict(database.execute("SELECT digest, id FROM entities"))
        first_id = max(gone.values(), default=-1) + 1
        new = enumerate((each for each in entities if not gone or gone.pop(_digest(each), None) is None), first_id)
        for batch in batched(new, _BATCH):  # Memory does not grow with the new entities.
            _add(database, batch)
        if gone:
            _remove(database, list(gone.values()))
        database.executescript(_FINISH)
    draft.replace(path)


def _digest(entity: Named) -> bytes:
    card = entity.card
    indexed = (card.iri, card.names, card.loose, card.popularity, entity.type, entity.other_forms)
    return hashlib.blake2b(repr(indexed).encode(), digest_size=12).digest()


def _add(database: sqlite3.Connection, batch: Sequence[tuple[int, Named]]) -> None:
    words: Words = {}
    rows = [row for id, entity in batch for row in _form_rows(id, entity, words)]
    database.executemany("INSERT INTO forms VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
    database.executemany(
        "INSERT INTO entities VALUES (?, ?, ?, ?, ?)",
        [(id, each.card.iri, each.card.popularity, each.type, _digest(each)) for id, each in batch],
    )
    database.executemany(_COUNT_WORD, [(key, *counts) for key, counts in sorted(words.items())])


def _remove(database: sqlite3.Connection, ids: list[int]) -> None:
    words: Words = {}
    among, listed = "IN (SELECT value FROM json_each(?))", [json.dumps(ids)]
    for (form,) in database.execute(f"SELECT coalesce(form, name) FROM forms WHERE entity {among}", listed):
        _count(pieces(form), words)
    database.execute(f"DELETE FROM forms WHERE entity {among}", listed)
    database.execute(f"DELETE FROM entities WHERE id {among}", listed)
    database.executemany(_COUNT_WORD, [(key, -capitals, -lower) for key, (capitals, lower) in words.items()])


def _count(parts: list[Piece], words: Words) -> None:
    for part in parts:
        if is_latin(part.key) or is_russian(part.key):
            words.setdefault(part.key, [0, 0])[not part.capital] += 1


def _form_rows(id: int, entity: Named, words: Words) -> Iterator[tuple[object, ...]]:
    """The best form of each spelling. Adds its words to the counts."""
    best: dict[str, tuple[float, bool, str, str]] = {}
    for form, fit, is_label, name in _all_forms(entity):
        if form not in best or (fit, is_label) > best[form][:2]:
            best[form] = fit, is_label, name, form
    spelt = set()
    for fit, is_label, name, form in sorted(best.values(), reverse=True):
        parts = pieces(form)
        spelling = (*(part.word for part in parts), fit == 1 and form)
        if not parts or spelling in spelt:
            continue
        spelt |= {spelling, (*spelling[:-1], False)}
        _count(parts, words)
        rank = round(1000 * Candidate("", "", fit, is_label, entity.card.popularity).prior)
        yield "".join(f"{part.key} " for part in parts), rank, id, name, None if form == name else form, fit, is_label


def _all_forms(entity: Named) -> Iterator[tuple[str, float, bool, str]]:
    card = entity.card
    for names in card.names.values():
        for number, name in enumerate(names):
            if len(name) <= LONGEST_NAME:
                for form, fit in forms(name, entity.type).items():
                    if number and fit < 0.85:  # A part of an alias is often a part of a pen name, or no name at all.
                        fit -= 0.1
                    yield form, fit * _LOOSE if name in card.loose else fit, not number, name
    yield from ((form, fit, True, card.label("ru")) for form, fit in entity.other_forms.items())
