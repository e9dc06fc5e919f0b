"""The numbers that speak for a candidate, and for trusting the best one. `weights.json` weighs them by name."""

from dataclasses import dataclass
from functools import lru_cache
from math import log1p

from kbqa.linking.choosing.reading import Reading
from kbqa.linking.entity_types import TYPES, group_of
from kbqa.linking.names.keys import Piece, is_han, is_russian
from kbqa.linking.names.readings import is_proper, is_stop
from kbqa.linking.records import Candidate, Spot
from kbqa.store.rdf import vocabulary as v
from kbqa.store.rdf.graph import Graph, Literal
from kbqa.text.languages import content_keys
from kbqa.text.russian.morphology import is_known, parses
from kbqa.text.span import Span

Features = dict[str, float]

_CROWD = 300  # So many values of one property say nothing about any of them.
_DESCRIBING = (*v.TYPE_PREDICATES, f"{v.WDT}P106", f"{v.WDT}P39")


@dataclass(frozen=True)
class Profile:
    """What a graph knows of an entity. `description` and `values` are the keys of words."""

    neighbours: frozenset[str]
    description: frozenset[str]
    values: frozenset[str]
    is_class: bool


class Evidence:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._profile = lru_cache(maxsize=10_000)(self._read_profile)

    def for_candidate(self, reading: Reading, spot: Spot, candidate: Candidate) -> Features:
        span, profile = spot.span, self._profile(candidate.entity, reading.language)
        first, name = reading.pieces(span)[0], reading.name_over(span)
        near = reading.keys(reading.sentence(span)) - reading.keys(span)
        rivals, spelling = {each.entity for each in spot.candidates}, reading.spelling(span)
        linked = [max(reading.anchors[each].values()) for each in (profile.neighbours & reading.anchored) - rivals]
        elsewhere = [chance for words, chance in reading.anchors.get(candidate.entity, {}).items() if words != spelling]
        group, told = group_of(candidate.type), group_of(name.type) if name and name.span == span else ""
        opens = reading.opens_sentence(span)
        return {
            "match": candidate.match,
            "the very word": candidate.match >= 0.96,
            "whole name": candidate.route == "name",
            "guessed spelling": candidate.route in ("typo", "transliteration", "meaning"),
            "adjective": candidate.route == "adjective",
            "place for a noun": candidate.route == "adjective" and _has_tag(first, "NOUN"),
            "label": candidate.is_label,
            "popularity": log1p(candidate.popularity),
            "no edges": not candidate.popularity,
            "named in this language": reading.language in self.graph.card(candidate.entity).names,
            "lacks its capital": reading.is_cased and candidate.name[0].isupper() and span.of(reading.text).islower(),
            "has a stray capital": first.capital and not opens and candidate.name.islower(),
            "type agrees": bool(told) and told == group,
            "type differs": bool(told and group) and told != group,
            "work without quotes": group == "work" and reading.language != "en" and not reading.is_quoted(span),
            "named elsewhere": max(elsewhere, default=0),
            "linked": log1p(sum(linked)),
            "description or values in sentence": log1p(len((profile.description | profile.values) & near)),
            "description in text": log1p(len((profile.description & reading.topic) - reading.keys(span))),
            "class beside": self._is_class_beside(reading, span, candidate),
        }

    def for_spot(self, reading: Reading, spot: Spot, winner: Candidate) -> Features:
        span, parts, name = spot.span, reading.pieces(spot.span), reading.name_over(spot.span)
        others = reading.overlapping(span)
        is_part = bool(name and name.span != span)
        longer = [each.candidates[0].match for each in others if each.span.contains(span)]
        crossing = [e.candidates[0].match for e in others if not (e.span.contains(span) or span.contains(e.span))]
        is_word = len(parts) == 1 or (is_han(parts[0].word) and len(parts) == 2)
        is_ordinary = is_russian(parts[0].word) and is_known(parts[0].word) and not is_proper(parts[0].word)
        is_trade = winner.type == "occupation" or (is_ordinary and _has_tag(parts[0], "anim"))
        opens = reading.opens_sentence(span)
        is_plain = reading.is_cased and not parts[0].capital and not is_han(parts[0].word)
        group = group_of(winner.type)
        return {
            "bias": 1,
            "detected": bool(name) and not is_part,
            "part of a detected name": is_part,
            "part of a person's name": is_part and name is not None and name.type == "per",
            "inside a longer spot": max(longer, default=0),
            "inside its own name": any(
                e.span.contains(span) and e.candidates[0].entity == winner.entity for e in others
            ),
            "crosses a spot": max(crossing, default=0),
            "one word": is_word,
            "short": len(span.of(reading.text)) <= (1 if is_han(parts[0].word) else 2),
            "stop words": spot.is_common or (winner.name.islower() and len(parts) > 1 and is_stop(parts[-1].word)),
            "number": parts[0].key.isdigit() and is_word,
            "lower case": is_plain,
            "uncased word": not reading.is_cased and is_word,
            "common noun": winner.name.islower(),
            "ordinary word": is_word and is_ordinary,
            "trade": is_trade,
            "trade as named": is_trade and winner.route == "name",
            "adjective as named": is_word and _has_tag(parts[0], "ADJF") and winner.route != "adjective",
            "capital": parts[0].capital and not opens,
            "rare word as named": parts[0].capital and not is_ordinary and winner.route == "name",
            "before a name": bool(reading.name_over(Span(span.end + 1, span.end + 2))) and not name,
            "place": group == "loc",
            "person": group == "per",
            "class": self._profile(winner.entity, reading.language).is_class,
        }

    def _is_class_beside(self, reading: Reading, span: Span, candidate: Candidate) -> bool:
        """«река Урал», "Mercury the planet"."""
        beside = reading.keys(Span(max(0, span.start - 16), min(len(reading.text), span.end + 12))) - reading.keys(span)
        own = content_keys(f"{TYPES[candidate.type].words} {TYPES[candidate.type].ru}") if candidate.type else ()
        return not beside.isdisjoint(own)

    def _read_profile(self, iri: str, language: str) -> Profile:
        edges, card = self.graph.edges(iri), self.graph.card(iri)
        few = {step: values for step, values in edges.items() if len(values) <= _CROWD}
        classes = [
            self.graph.card(value).label(language)
            for step, values in few.items()
            if step.predicate in _DESCRIBING and not step.inverse
            for value in values[:8]
            if isinstance(value, str)
        ]
        literals = [_said(value) for values in few.values() for value in values[:8] if isinstance(value, Literal)]
        description = card.descriptions.get(language) or card.descriptions.get("", "")
        return Profile(
            frozenset(value for values in few.values() for value in values if isinstance(value, str)),
            frozenset(content_keys(" ".join((description, *classes)))),
            frozenset(content_keys(" ".join(literals))),
            any(step.inverse and step.predicate in v.TYPE_PREDICATES for step in edges),
        )


def _has_tag(piece: Piece, tag: str) -> bool:
    return is_russian(piece.word) and tag in parses(piece.word)[0].tags


def _said(value: Literal) -> str:
    """Of a time, a text would give the year."""
    is_time = value.datatype.startswith((f"{v.XSD}date", f"{v.XSD}gYear"))
    return value.text.lstrip("-+0").partition("-")[0] if is_time else value.text[:200]
