"""Retrieval on its own, as the page and the API offer it. These run where the models are: see `webapp.jobs.calls`."""

from dataclasses import asdict, dataclass
from typing import Any

from kbqa.answers import Item, Question
from kbqa.passages.facts import facts_about, facts_for_conversation
from kbqa.passages.passage import Passage
from kbqa.passages.retrieval import retrieve
from kbqa.text.languages import content_keys, words
from kbqa.text.span import Span

USUAL_PASSAGES, MOST_PASSAGES = 5, 50
LONGEST_HEADING = 200
_NAMESAKES_TRIED = 5


@dataclass(frozen=True)
class Found:
    """`highlights` are the words of the passage that were asked for."""

    passage: Passage
    highlights: tuple[Span, ...] = ()

    def to_json(self) -> dict[str, Any]:
        fields = asdict(self.passage)
        span = fields.pop("span")
        return {**fields, **span, "highlights": [asdict(each) for each in self.highlights]}

    def pieces(self) -> list[tuple[str, bool]]:
        """The text, cut into what is highlighted and what is not."""
        cuts = [0, *(edge for span in self.highlights for edge in (span.start, span.end)), len(self.passage.text)]
        return [(self.passage.text[cuts[at] : cuts[at + 1]], bool(at % 2)) for at in range(len(cuts) - 1)]


def search_passages(question: Question, bases: tuple[str, ...], limit: int) -> list[Found]:
    return _highlighted(retrieve(question, bases, limit), question.text)


def entity_facts(entity: Question, bases: tuple[str, ...], heading: str) -> list[Found]:
    """`entity.text` is an IRI, or any name of an entry, or an article's title."""
    found = (facts_about(subject, bases, entity.language, heading) for subject in _subjects(entity, bases))
    return [Found(passage) for passage in next(filter(None, found), [])]


def conversation_facts(
    turns: list[Question], entity: Question | None, bases: tuple[str, ...], limit: int
) -> list[Found]:
    subject = _subjects(entity, bases)[0] if entity else None
    passages = facts_for_conversation([turn.text for turn in turns], bases, turns[-1].language, subject, limit=limit)
    return _highlighted(passages, turns[-1].text)


def _subjects(entity: Question, bases: tuple[str, ...]) -> list[Item]:
    from kbqa.linking.graph_linker import linker_for  # Heavy imports.
    from kbqa.store.rdf.joining import joined
    from kbqa.store.rdf.snapshots import current_graph

    name, graph = entity.text, joined([current_graph(base) for base in bases])
    if name.startswith(("urn:", "http://", "https://")):
        return [Item(graph.card(name).label(entity.language), name)]
    spots = linker_for(graph).spots(name, entity.language)
    whole = [
        each for spot in spots if content_keys(spot.span.of(name)) == content_keys(name) for each in spot.candidates
    ]
    iris = [candidate.entity for candidate in whole[:_NAMESAKES_TRIED]]
    return [*(Item(graph.card(iri).label(entity.language), iri) for iri in iris), Item(name)]


def _highlighted(passages: list[Passage], asked: str) -> list[Found]:
    keys = set(content_keys(asked))
    return [Found(each, tuple(word.span for word in words(each.text) if word.key in keys)) for each in passages]
