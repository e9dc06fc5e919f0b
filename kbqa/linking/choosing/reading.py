"""A text with its spots, and what it says as a whole: the evidence for every choice in it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from math import exp

from kbqa.linking.detection import Name
from kbqa.linking.entity_types import group_of
from kbqa.linking.names.keys import Piece, is_han, pieces
from kbqa.linking.names.readings import inflections
from kbqa.linking.names.spotting import gathered
from kbqa.linking.records import Candidate, Spot
from kbqa.store.rdf.vocabulary import curated_entity
from kbqa.text.languages import content_keys, sentences
from kbqa.text.span import Span

_RIVALS = 6
_OUT_OF_REACH = 0.45
_FIRM = 0.85
_SHARPNESS = 20


class Reading:
    def __init__(self, text: str, language: str, spots: Sequence[Spot], names: Sequence[Name]) -> None:
        self.text, self.language, self.names = text, language, names
        self.pieces = lru_cache(maxsize=None)(lambda span: pieces(span.of(text)))
        self.keys = lru_cache(maxsize=None)(lambda span: frozenset(content_keys(span.of(text))))
        self.is_cased = any(part.capital for part in pieces(text)[1:])
        self._sentences = sentences(text, language) or [Span(0, len(text))]
        self.spots = [_shortlisted(spot) for spot in _with_short_names(self, spots)]
        self._name_at = {at: name for name in names for at in range(name.span.start, name.span.end)}
        self._spots_at: dict[int, list[Spot]] = defaultdict(list)
        for spot in self.spots:
            for at in range(spot.span.start, spot.span.end):
                self._spots_at[at].append(spot)

    def sentence(self, span: Span) -> Span:
        return self._sentences[max(0, bisect_right(self._sentences, span.start, key=lambda each: each.start) - 1)]

    def opens_sentence(self, span: Span) -> bool:
        return self.sentence(span).start >= span.start - 1 or self.text[span.start - 1] == "\n"

    def is_quoted(self, span: Span) -> bool:
        return span.start > 0 and self.text[span.start - 1] in '«"“„《'

    def name_over(self, span: Span) -> Name | None:
        return self._name_at.get(span.start) or self._name_at.get(span.end - 1)

    def overlapping(self, span: Span) -> list[Spot]:
        """The other spots that share its first or last character."""
        return [spot for at in (span.start, span.end - 1) for spot in self._spots_at[at] if spot.span != span]

    def looks_like_a_name(self, span: Span) -> bool:
        name, parts = self.name_over(span), self.pieces(span)
        return bool(name and name.span == span) or len(parts) > 1 + is_han(parts[0].word)

    def is_buried(self, span: Span) -> bool:
        """Whether it is only a word of a longer name that fits well."""
        return any(each.span.contains(span) and each.candidates[0].match >= _FIRM for each in self.overlapping(span))

    @cached_property
    def anchors(self) -> dict[str, dict[str, float]]:
        """For each entity, the words that seem to name it, and how likely that is by the words alone."""
        found: dict[str, dict[str, float]] = defaultdict(dict)
        for spot in self.spots:
            weight = 1 if self.looks_like_a_name(spot.span) else 0.4
            weight *= 0.3 if self.is_buried(spot.span) or spot.is_common else 1
            odds = [exp(_SHARPNESS * each.prior) for each in spot.candidates]
            for candidate, odd in zip(spot.candidates, odds, strict=True):
                if (chance := weight * candidate.match**2 * odd / sum(odds)) > 0.05:
                    found[candidate.entity][self.spelling(spot.span)] = chance
        return dict(found)

    @cached_property
    def anchored(self) -> frozenset[str]:
        return frozenset(self.anchors)

    @cached_property
    def topic(self) -> frozenset[str]:
        return frozenset(content_keys(self.text))

    def spelling(self, span: Span) -> str:
        return " ".join(part.key for part in self.pieces(span))


def _shortlisted(spot: Spot) -> Spot:
    """Two bases may each have their own Pushkin. They are no rivals, so the better known one stands for both."""
    distinct: dict[object, Candidate] = {}
    for candidate in sorted(spot.candidates, key=lambda each: (not each.is_certain, -each.prior)):
        twin = distinct.get((candidate.name, candidate.type))
        if not twin:
            distinct[candidate.name, candidate.type] = candidate
        elif not _in_other_bases(twin.entity, candidate.entity):
            distinct[candidate.entity] = candidate
    best, *others = distinct.values()
    return replace(spot, candidates=(best, *(e for e in others if best.prior - e.prior < _OUT_OF_REACH))[:_RIVALS])


def _in_other_bases(first: str, second: str) -> bool:
    one, other = curated_entity(first), curated_entity(second)
    return bool(one and other and one[0] != other[0])


def _with_short_names(reading: Reading, spots: Sequence[Spot]) -> list[Spot]:
    """Once somebody is named in full, any one word of the name may be he, however many namesakes there are."""
    bearers: dict[str, dict[str, Candidate]] = defaultdict(dict)
    for spot in spots:
        best, parts = spot.candidates[0], reading.pieces(spot.span)
        if len(parts) > 1 and best.match >= 0.7 and group_of(best.type) in ("per", "") and parts[-1].capital:
            for key in (key for part in parts if len(part.word) > 2 for key in inflections(part.word)):
                bearers[key][best.entity] = replace(best, match=0.8, route="part", is_certain=False)
    found = [(spot.span, candidate) for spot in spots for candidate in spot.candidates]
    return gathered(reading.text, [*found, *_short_names(pieces(reading.text), bearers)])


def _short_names(parts: list[Piece], bearers: dict[str, dict[str, Candidate]]) -> Iterator[tuple[Span, Candidate]]:
    for part in parts:
        for key in inflections(part.word) if part.capital else ():
            yield from ((Span(part.start, part.end), each) for each in bearers.get(key, {}).values())
