"""Tries a transition's conditions on a turn. Each way in which they hold gives its own slots."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from dialog.scenarios.kinds import is_of_kind
from dialog.scenarios.paths import values_of
from dialog.scenarios.script import IT, Condition, Has, Kind, Mentions, Names, Not, Path, Says, Tone, Transition, Typed
from dialog.skill import Situation
from kbqa.linking.graph_linker import linker_for
from kbqa.store.rdf.graph import Literal, Term
from kbqa.store.rdf.literals import time_of
from kbqa.text.languages import content_keys, keys

KEPT_VALUES = 100
LONGEST_TYPED = 200
MOST_TRIES = 500  # Of one turn: conditions multiply each other's readings.
_CLOSE_MATCH = 0.7


@dataclass(frozen=True)
class Value:
    """A slot's term, as JSON can hold it. `start` and `properties` are the path that found it, if one did."""

    iri: str = ""
    literal: Literal | None = None
    start: str = ""
    properties: tuple[str, ...] = ()

    @property
    def term(self) -> Term:
        return self.literal or self.iri


@dataclass(frozen=True)
class Slots:
    """`used` are the entities that any slot has held, so that «new» does not offer them again."""

    values: dict[str, Value] = field(default_factory=dict)
    used: tuple[str, ...] = ()

    def filled(self, slot: str, term: Term, start: Term = "", properties: tuple[str, ...] = ()) -> "Slots":
        value = Value(literal=term) if isinstance(term, Literal) else Value(term)
        value = replace(value, start=str(start), properties=properties) if properties else value
        used = (*(each for each in self.used if each != str(term)), str(term))[-KEPT_VALUES:]
        return Slots({**self.values, slot: value}, used) if slot else self


class Judge:
    """For one turn."""

    def __init__(self, situation: Situation) -> None:
        self.situation, self.graph, self.turn = situation, situation.graph, situation.turn
        self._tries = 0

    def first_fit(self, transitions: Sequence[Transition], slots: Slots) -> tuple[Transition, Slots] | None:
        return next(((each, found) for each in transitions for found in self._all(each.conditions, slots)), None)

    def start_of(self, path: Path, slots: Slots) -> Term | None:
        if path.slot == IT:
            return next((item.id for item in (*self.turn.entities, *self.situation.state.focus) if item.id), None)
        return slots.values[path.slot].term if path.slot in slots.values else None

    def values(self, path: Path, slots: Slots) -> Sequence[Term]:
        start = self.start_of(path, slots)
        return values_of(self.graph, start, path.properties) if start else ()

    def _all(self, conditions: Sequence[Condition], slots: Slots) -> Iterator[Slots]:
        if not conditions:
            yield slots
            return
        for found in self._one(conditions[0], slots):
            self._tries += 1
            if self._tries > MOST_TRIES:
                return
            yield from self._all(conditions[1:], found)

    def _one(self, condition: Condition, slots: Slots) -> Iterator[Slots]:
        match condition:
            case Mentions(kinds, slot):
                yield from (slots.filled(slot, iri) for iri in self._mentioned if self._is_any(iri, kinds))
            case Typed(slot):
                yield slots.filled(slot, Literal(self.turn.text.strip(" .")[:LONGEST_TYPED]))
            case Has(path, kinds, slot, is_new):
                start = self.start_of(path, slots) or ""
                for term in islice(self.values(path, slots), MOST_TRIES):
                    if (not kinds or self._is_any(term, kinds)) and not (is_new and str(term) in slots.used):
                        yield slots.filled(slot, term, start, path.properties)
            case Names(path, slot):
                named = filter(self._is_named, islice(self.values(path, slots), MOST_TRIES))
                yield from (
                    slots.filled(slot, term, self.start_of(path, slots) or "", path.properties) for term in named
                )
            case Says() | Tone() | Not() if self._holds(condition, slots):
                yield slots

    def _holds(self, condition: Says | Tone | Not, slots: Slots) -> bool:
        match condition:
            case Says(phrases):
                return any(self._says(phrase) for phrase in phrases)
            case Tone(name):
                return name in (self.turn.act, self.turn.sentiment)
            case Not(denied):
                return next(self._one(denied, slots), None) is None

    def _says(self, phrase: Sequence[str]) -> bool:
        place = 0
        for part in filter(None, map(str.strip, " ".join(phrase).split("*"))):
            if (place := self._keys.find(f" {part} ", place)) < 0:
                return False
            place += len(part) + 1
        return True

    def _is_any(self, term: Term, kinds: Sequence[Kind]) -> bool:
        return any(is_of_kind(self.graph, term, kind) for kind in kinds)

    def _is_named(self, term: Term) -> bool:
        """A time is named by its year, and a text by most of its words."""
        if isinstance(term, str):
            return term in self._mentioned
        if time := time_of(term):
            return str(abs(time.year)) in re.findall(r"\d+", self.turn.text)
        said = [f" {key} " in self._keys for key in content_keys(term.text)]
        return 2 * sum(said) > len(said)

    @cached_property
    def _keys(self) -> str:
        return " ".join(["", *keys(self.turn.text), ""])

    @cached_property
    def _mentioned(self) -> list[str]:
        """The linker's choices and then their namesakes: asked for a book, «Евгений Онегин» is not the hero."""
        spots = linker_for(self.graph).spots(self.turn.text, self.turn.language)
        spans = [spot.span for spot in spots]
        whole = [
            spot
            for spot in spots
            if not spot.is_common and not any(span != spot.span and span.contains(spot.span) for span in spans)
        ]
        namesakes = (each.entity for spot in whole for each in spot.candidates if each.match >= _CLOSE_MATCH)
        return list(dict.fromkeys([*(item.id for item in self.turn.entities if item.id), *namesakes]))
