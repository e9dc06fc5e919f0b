"""Gives an entity one of the 42 types, from its classes and, for a person, occupations."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from kbqa.store.rdf import vocabulary as v
from kbqa.store.rdf.graph import Edges, Graph, Step


@dataclass(frozen=True)
class EntityType:
    id: str
    group: str
    ru: str
    classes: str
    words: str = ""

    def label(self, language: str) -> str:
        return self.ru if language == "ru" else _SPELT_OUT.get(self.id, self.id.replace("_", " "))


_SPELT_OUT = {
    **{"per": "person", "loc": "place", "org": "organisation", "fac": "facility"},
    **{"us_state": "US state", "norp": "religion or movement"},
}
_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
TYPES = {id: EntityType(id, **fields) for id, fields in _TABLE.items()}
_ORDER = list(TYPES)
_BY_CLASS = {id: type.id for type in TYPES.values() for id in type.classes.split()}
_BY_WORD = {word: type.id for type in TYPES.values() for word in type.words.split()}
_OCCUPATION = f"{v.WDT}P106"
# What only people or only places have, for an entity whose classes the graph lacks.
_TELLING = {
    **{Step(f"{v.WDT}P{number}"): "per" for number in (106, 27, 569, 21, 19, 69, 26, 39, 1412, 54)},
    **{Step(f"{v.WDT}P{number}", True): "per" for number in (50, 57, 161, 22, 25, 26, 40)},
    **{Step(f"{v.WDT}P{number}", True): "loc" for number in (19, 20, 131, 17, 190, 36, 159)},
    **{Step(f"{v.WDT}P{number}", True): "occupation" for number in (106, 39)},
}
_AFTER_THE_HEAD = re.compile(r" (?:of|in|with|for|by|or|that|and|from|в|на|с|из|для) .*|\s*[(,].*")
_DEEPEST = 4


def group_of(type: str) -> str:
    """One of per, loc, org, work, event and other; empty for no type."""
    return TYPES[type].group if type else ""


class Typer:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._of_class = lru_cache(maxsize=50_000)(self._class_type)

    def type_of(self, iri: str) -> str:
        """Empty if nothing in the graph tells."""
        edges = self._graph.edges(iri)
        type = _narrowest(map(self._of_class, _objects(edges, *v.TYPE_PREDICATES)))
        if not type and len(edges.get(Step(v.INSTANCE_OF, True), ())) <= len(edges.get(Step(_OCCUPATION, True), ())):
            type = next((told for step, told in _TELLING.items() if step in edges), "")
        if type == "per":
            trades = [trade for trade in map(self._of_class, _objects(edges, _OCCUPATION)) if group_of(trade) == type]
            return max(trades, key=lambda trade: (trades.count(trade), -_ORDER.index(trade)), default=type)
        return type

    def _class_type(self, iri: str) -> str:
        """By its id, else by the head word of its name, else by the nearest classes above it."""
        level = [iri]
        for _ in range(_DEEPEST):
            self._graph.prefetch(level)
            if type := _narrowest(map(self._own_type, level)):
                return type
            level = [above for each in level for above in _objects(self._graph.edges(each), *v.SUBCLASS_PREDICATES)][:8]
        return ""

    def _own_type(self, iri: str) -> str:
        card = self._graph.card(iri)
        if card.wikidata in _BY_CLASS:
            return _BY_CLASS[card.wikidata]
        labels = (card.names[language][0] for language in ("en", "", "ru", "zh") if card.names.get(language))
        return next(filter(None, map(type_by_name, labels)), "")


@lru_cache(maxsize=4)
def typer_of(graph: Graph) -> Typer:
    return Typer(graph)


def type_by_name(name: str) -> str:
    """Of a class, or of a name that holds its class: "city of Russia", "Ohio River"."""
    words = _AFTER_THE_HEAD.sub("", name.lower()).split()
    heads = words[-1:] if name.isascii() else words[:2]
    return next((_BY_WORD[word] for word in heads if word in _BY_WORD), "")


def _objects(edges: Edges, *predicates: str) -> list[str]:
    return [value for predicate in predicates for value in edges.get(Step(predicate), ()) if isinstance(value, str)]


def _narrowest(types: Iterable[str]) -> str:
    return min(filter(None, types), key=_ORDER.index, default="")
