"""Where candidates come from: the names index of each local graph, or a remote graph's search."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from filelock import FileLock

from kbqa.linking.curated.spotting import curated_matches, personal_forms
from kbqa.linking.detection import Role
from kbqa.linking.entity_types import Typer, group_of
from kbqa.linking.names.index import FORMAT, Named, NamesIndex, write_index
from kbqa.linking.names.keys import Piece, pieces
from kbqa.linking.names.meanings import Meanings
from kbqa.linking.names.readings import inflections
from kbqa.linking.names.spotting import Found, Spotter
from kbqa.linking.records import Candidate, Route
from kbqa.store.base import NO_BASE, Base
from kbqa.store.rdf import vocabulary as v
from kbqa.store.rdf.local import LocalGraph

_BEARERS = 5


class Source(Protocol):
    def find(self, text: str, language: str) -> Iterator[Found]: ...

    def starting(self, prefix: str, language: str, limit: int) -> Iterator[Candidate]: ...

    def similar(self, names: Sequence[str]) -> list[list[Candidate]]:
        """For each name, the entities whose label means the same in other words or another language."""

    def role_of(self, word: str) -> Role: ...


class LocalSource:
    def __init__(self, graph: LocalGraph) -> None:
        self._graph = graph
        self._typer = Typer(graph)
        path = graph.path.parent / "names" / f"{FORMAT}-{graph.stamp}.sqlite3"
        self.spotter = Spotter(self._index(path))
        self._meanings = Meanings(graph, self.spotter.index, path.parent)

    def find(self, text: str, language: str) -> Iterator[Found]:
        yield from self.spotter.find(text)
        if re.search("[а-яА-Я]", text) and (base := self._curated()):
            for span, entity, fit, is_certain, is_typo in curated_matches(base, text):
                if self._graph.has(iri := v.entity_iri(self._graph.base, entity.id)):
                    popularity, type = self._graph.popularity(iri), self._typer.type_of(iri)
                    route: Route = "typo" if is_typo else "paraphrase"
                    yield span, Candidate(iri, entity.label, fit, False, popularity, type, route, is_certain)

    def starting(self, prefix: str, language: str, limit: int) -> Iterator[Candidate]:
        if parts := pieces(prefix):
            whole, last = "".join(f"{part.key} " for part in parts[:-1]), parts[-1]
            for start in {last.word, *inflections(last.word)}:
                entries = self.spotter.index.continuing(whole + start, limit)
                yield from (entry.candidate for entry in entries if _goes_on(entry.form, len(parts) - 1, last))

    def similar(self, names: Sequence[str]) -> list[list[Candidate]]:
        return [
            [
                Candidate(
                    card.iri, card.label(""), fit, True, card.popularity, self._typer.type_of(card.iri), "meaning"
                )
                for card, fit in found
            ]
            for found in self._meanings.nearest(names)
        ]

    def role_of(self, word: str) -> Role:
        capitals, lower = self.spotter.uses(word)
        if capitals <= lower * 10:
            return ""
        own, longer = self.spotter.index.entries(f"{word} "), self.spotter.index.continuing(f"{word} ", _BEARERS)
        if any(group_of(each.type) == "per" and each.is_label and each.name == form for each, form in longer):
            return "given name"
        return "name" if any(group_of(entry.candidate.type) in ("per", "loc", "org") for entry in own) else ""

    def _curated(self) -> Base:
        return self._graph.curated() if self._graph.curated else NO_BASE

    def _index(self, path: Path) -> NamesIndex:
        """One process at a time builds it, from the one before. Those who have an older one open keep reading it."""
        folder = path.parent
        folder.mkdir(exist_ok=True)
        with FileLock(folder / "lock"):
            if not path.exists():
                write_index(path, self._named(), next(folder.glob(f"{FORMAT}-*.sqlite3"), None))
                _drop_all_but(path)
            return NamesIndex(path)

    def _named(self) -> Iterator[Named]:
        others = {v.entity_iri(self._graph.base, entity.id): personal_forms(entity) for entity in self._curated()}
        for card in self._graph.cards():
            yield Named(card, self._typer.type_of(card.iri), others.get(card.iri, {}))


def _goes_on(form: str, at: int, typed: Piece) -> bool:
    """«Пуш» may become «Пушкин», and «Пушкина» is «Пушкин», but «Пушкина» will never be «Пушкинская»."""
    parts = pieces(form)[at : at + 1]
    return any(part.word.startswith(typed.word) or part.key in inflections(typed.word) for part in parts)


def _drop_all_but(path: Path) -> None:
    for old in set(path.parent.glob("*-*.*")) - {path}:
        with suppress(OSError):  # Windows refuses while it is open; the next build tries again.
            old.unlink()
