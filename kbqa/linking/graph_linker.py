"""The one door to linking: the entities of any graph in a question, a turn of a chat or a whole text."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import log1p

from kbqa.linking.choosing.choices import choices
from kbqa.linking.choosing.evidence import Evidence
from kbqa.linking.choosing.links import links
from kbqa.linking.choosing.reading import Reading
from kbqa.linking.detection import Role, detect
from kbqa.linking.gender import by_gender
from kbqa.linking.names.keys import pieces
from kbqa.linking.names.spotting import Found, gathered
from kbqa.linking.records import Candidate, Link, Spot, Suggestion
from kbqa.linking.remote import RemoteSource
from kbqa.linking.sources import LocalSource, Source
from kbqa.neural.errors import ModelUnavailable, warn_once
from kbqa.store.rdf.graph import Graph
from kbqa.store.rdf.joining import JoinedGraph
from kbqa.store.rdf.local import LocalGraph
from kbqa.store.rdf.remote.graph import RemoteGraph
from kbqa.text.span import Span

__all__ = ["Candidate", "GraphLinker", "Link", "Spot", "Suggestion", "linker_for"]


_WELL_SPELT = 0.75
_KEPT = 12
_SHORTLIST = 100
_linkers: OrderedDict[str, "GraphLinker"] = OrderedDict()
_opening = threading.Lock()


class GraphLinker:
    """Threads may share it."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.evidence = Evidence(graph)
        self.sources: list[Source] = []
        if isinstance(graph, JoinedGraph):
            self.sources = [source for member in graph.graphs for source in linker_for(member).sources]
        elif isinstance(graph, LocalGraph):
            self.sources = [LocalSource(graph)]
        elif isinstance(graph, RemoteGraph):
            self.sources = [RemoteSource(graph)]

    def spots(self, text: str, language: str) -> list[Spot]:
        """Every span that may name an entity, overlapping ones too, in text order. It needs no neural model."""
        return gathered(text, self._found(text, language))

    def link(self, text: str, language: str) -> list[Link]:
        """The mentions in text order, an outer one before those within it. Names that the base lacks are among them."""
        reading = self.read(text, language)
        return links(reading, list(choices(reading, self.evidence)), self.graph)

    def read(self, text: str, language: str) -> Reading:
        """The names of the text and all their candidates, before any is chosen."""
        found, names = list(self._found(text, language)), detect(text, self._role_of)
        spelt = {span for span, candidate in found if candidate.match >= _WELL_SPELT}
        found += self._by_meaning(text, [name.span for name in names if name.span not in spelt and name.type != "per"])
        return Reading(text, language, gathered(text, found), names)

    def suggest(self, prefix: str, language: str, limit: int = 8) -> list[Suggestion]:
        """The best known entities with a name, or a surname, that starts so."""
        found = [each for source in self.sources for each in source.starting(prefix, language, _SHORTLIST)]
        names: dict[str, str] = {}
        for candidate in sorted(found, key=lambda each: (-each.prior - log1p(each.popularity) / 10, each.name)):
            names.setdefault(candidate.entity, candidate.name)
        cards = [self.graph.card(iri) for iri in list(names)[:limit]]
        return [
            Suggestion(card.iri, card.base, names[card.iri], card.label(language), card.descriptions.get(language, ""))
            for card in cards
        ]

    def _role_of(self, word: str) -> Role:
        return next((role for source in self.sources if (role := source.role_of(word))), "")

    def _by_meaning(self, text: str, spans: list[Span]) -> list[Found]:
        """Only for names that say something: the meaning of one rare word is a guess at its spelling."""
        spans = [span for span in spans if len(pieces(span.of(text))) > 1]
        try:
            similar = [source.similar([span.of(text) for span in spans]) for source in self.sources if spans]
        except ModelUnavailable as error:
            warn_once("Names are linked by their spelling only.", error)
            return []
        return [(span, each) for found in similar for span, own in zip(spans, found, strict=True) for each in own]

    def _found(self, text: str, language: str) -> Iterator[Found]:
        found = [list(source.find(text, language)) for source in self.sources]
        by_span = defaultdict(list)
        for span, candidate in found[0] if len(found) == 1 else self._joined(found):
            by_span[span].append(candidate)
        return ((span, each) for span, candidates in by_span.items() for each in by_gender(text, span, candidates))

    def _joined(self, by_source: list[list[Found]]) -> Iterator[Found]:
        """A name that one graph has is no slip for a name of another. Several may know one entity, each with some
        of its edges.
        """
        spelt = [{span for span, each in own if _is_spelt(each)} for own in by_source]
        anywhere = set().union(*spelt)
        found = [
            (span, each)
            for own, spans in zip(by_source, spelt, strict=True)
            for span, each in own
            if each.route != "typo" or span in spans or span not in anywhere
        ]
        types = {candidate.entity: candidate.type for _, candidate in reversed(found) if candidate.type}
        for span, candidate in found:
            popularity = max(candidate.popularity, self.graph.card(candidate.entity).popularity)
            yield span, replace(candidate, popularity=popularity, type=types.get(candidate.entity, ""))


def _is_spelt(candidate: Candidate) -> bool:
    return candidate.route in ("name", "part") and candidate.match >= _WELL_SPELT


def linker_for(graph: Graph) -> GraphLinker:
    """The same linker until the graph changes. The first call on a new graph builds its names index."""
    with _opening:
        if linker := _linkers.get(graph.stamp):
            _linkers.move_to_end(graph.stamp)
            return linker
    linker = GraphLinker(graph)  # Outside the lock: one big base must not hold up questions to the others.
    with _opening:
        _linkers[graph.stamp] = linker
        if len(_linkers) > _KEPT:
            _linkers.popitem(last=False)
    return linker
