"""Works and topics that the base ties to what the user likes, and to nothing that they dislike."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from dialog.attributes.attribute import USER, Attribute
from dialog.scenarios.kinds import is_of_kind
from dialog.scenarios.paths import values_of
from dialog.scenarios.script import Kind
from kbqa.linking.entity_types import group_of
from kbqa.linking.graph_linker import linker_for
from kbqa.linking.records import Candidate
from kbqa.store.rdf.graph import Graph
from kbqa.store.rdf.vocabulary import type_iri
from kbqa.text.languages import detect_language, keys

MOST_TASTES = 10
_MOST_OF_A_PATH = 40
_CLOSE_MATCH, _EXACT_MATCH = 0.7, 0.9
_WORK = Kind("type", "work")
# From a liked thing to a work: its author, genre, movement, subject or hero, or another work of its author.
_TO_WORKS = (("^author",), ("^genre",), ("^movement",), ("^about",), ("appears_in",), ("author", "^author"))
_TO_TOPICS = (("^part_of",), ("^led",), ("^issued",), ("^took_part",), ("^founded",), ("led",), ("effect",))
# Everyday words for genres that the bases name otherwise.
_GENRES = {
    key: genre
    for genre, words in {
        "стихотворение": "стихи поэзия лирика poetry poems verse",
        "фантастика": "fiction sci",
        "детектив": "detective mystery",
        "пьеса": "театр драматургия theatre theater",
        "роман": "классика литература книги читать чтение classics literature books reading read",
    }.items()
    for key in keys(words)
}


@dataclass(frozen=True)
class Recommendation:
    """`properties` lead from `liked`, which the user called `taste`, to the `entity`."""

    entity: str
    taste: str
    liked: str
    properties: tuple[str, ...]
    is_a_work: bool


def tastes_of(attributes: Iterable[Attribute], relation: str = "likes", negated: bool = False) -> list[str]:
    """The latest first."""
    own = (each for each in attributes if (each.subject, each.relation, each.negated) == (USER, relation, negated))
    return [each.object for each in own][::-1]


def recommendation(
    graph: Graph, tastes: Sequence[str], attributes: Sequence[Attribute], offered: Iterable[str] = ()
) -> Recommendation | None:
    """What suits most of the tastes; of those, a work before a topic, and the best known."""
    disliked = [iri for taste in tastes_of(attributes, negated=True) for iri in entities_of(graph, taste)]
    liked = [(taste, iri) for taste in tastes[:MOST_TASTES] for iri in entities_of(graph, taste)]
    read = [iri for title in tastes_of(attributes, "has_read") for iri in entities_of(graph, title)]
    known = [*offered, *(iri for _, iri in liked), *disliked, *read]
    barred_names = {_name(graph, iri) for iri in known}  # Two bases may each hold the same book.
    barred = {each for iri in disliked for path in _TO_WORKS[:3] for each in values_of(graph, iri, path)}
    reasons: dict[str, dict[str, Recommendation]] = {}
    for found in _reached(graph, liked):
        if found.entity not in barred and _name(graph, found.entity) not in barred_names:
            reasons.setdefault(found.entity, {}).setdefault(found.taste, found)

    def worth(entity: str) -> tuple[int, bool, int, int]:
        first = next(iter(reasons[entity].values()))
        return len(reasons[entity]), first.is_a_work, -tastes.index(first.taste), graph.card(entity).popularity

    best = max(reasons, key=worth, default=None)
    return next(iter(reasons[best].values())) if best else None


def entities_of(graph: Graph, taste: str) -> list[str]:
    """What the longest name in it may mean: of «стихи Блока», a name goes before a genre."""
    spots = [spot for spot in linker_for(graph).spots(taste, detect_language(taste)) if not spot.is_common]
    named = [(spot.span.of(taste), spot.candidates) for spot in spots]
    close = [(text, kept) for text, found in named if (kept := [each for each in found if _is_meant(text, each)])]
    if not close:
        genre = next((_GENRES[key] for key in keys(taste) if key in _GENRES), taste)
        return entities_of(graph, genre) if genre != taste else []
    _, found = max(close, key=lambda each: (not each[0].islower(), len(each[0])))
    best = max(found, key=lambda each: each.prior)
    return [each.entity for each in found if _name(graph, each.entity) == _name(graph, best.entity)]


def _is_meant(text: str, candidate: Candidate) -> bool:
    """One word in lower case is no title: who likes «море» does not mean the poem."""
    is_plain = text.islower() and " " not in text
    if candidate.entity.startswith(type_iri("")) or (is_plain and group_of(candidate.type) == "work"):
        return False
    return candidate.match >= (_EXACT_MATCH if is_plain else _CLOSE_MATCH)


def _reached(graph: Graph, liked: Iterable[tuple[str, str]]) -> Iterator[Recommendation]:
    for taste, iri in liked:
        for path in (*_TO_WORKS, *_TO_TOPICS):
            values = values_of(graph, iri, path)[:_MOST_OF_A_PATH]
            for value in (each for each in values if isinstance(each, str)):
                yield Recommendation(value, taste, iri, path, is_of_kind(graph, value, _WORK))


def _name(graph: Graph, iri: str) -> tuple[str, ...]:
    return tuple(keys(graph.card(iri).label("ru").partition(" (")[0]))
