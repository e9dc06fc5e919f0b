"""Whether an entity is of a kind that a scenario names."""

import re

from dialog.scenarios.script import Kind
from kbqa.linking.entity_types import group_of, typer_of
from kbqa.store.rdf import vocabulary as v
from kbqa.store.rdf.graph import Graph, Literal, Step, Term
from kbqa.store.rdf.literals import time_of
from kbqa.text.languages import keys

MOST_CLASSES = 300
# Wikidata says that Repin is a painter by his occupation, and that a book is a novel by its genre or its form.
_BELONGING = tuple(map(Step, (*v.TYPE_PREDICATES, *(f"{v.WDT}P{number}" for number in (106, 136, 7937)))))
_ABOVE = tuple(map(Step, v.SUBCLASS_PREDICATES))
_PAST_THE_KIND = re.compile(r" (?:of|by|in|о|об|в|на|из) [^,]*")


def is_of_kind(graph: Graph, term: Term, kind: Kind) -> bool:
    if kind.scheme == "name":
        return _is_called(graph, term, kind.value)
    if isinstance(term, Literal):
        return False
    if kind.scheme == "entity":
        return True
    classes = classes_above(graph, term)
    if kind.scheme == "type":
        type = typer_of(graph).type_of(term)
        return kind.value in (type, group_of(type)) or v.type_iri(kind.value) in classes
    if kind.scheme == "wiki":
        ids = (v.wikidata_id(each) or graph.card(each).wikidata for each in classes if isinstance(each, str))
        return kind.value in ids
    is_in_class = any(each == kind.value or _is_called(graph, each, kind.value) for each in classes)
    return is_in_class or _is_described_as(graph, term, kind.value)


def classes_above(graph: Graph, iri: str) -> list[Term]:
    """Its own classes and all that hold them, nearest first."""
    found: dict[Term, None] = {}
    level: list[Term] = [iri]
    steps = _BELONGING
    while level and len(found) < MOST_CLASSES:
        graph.prefetch(level)
        above = (
            each
            for node in level
            if isinstance(node, str)
            for step in steps
            for each in graph.edges(node).get(step, ())
        )
        level, steps = [each for each in dict.fromkeys(above) if each not in found][:MOST_CLASSES], _ABOVE
        found |= dict.fromkeys(level)
    return list(found)


def _is_called(graph: Graph, term: Term, name: str) -> bool:
    if isinstance(term, Literal):
        time = time_of(term)
        return keys(name) == keys(str(time.year) if time else term.text)
    return keys(name) in (keys(each) for names in graph.card(term).names.values() for each in names)


def _is_described_as(graph: Graph, iri: str, name: str) -> bool:
    """The built-in bases give a person's calling only in the description: «исторический живописец»."""
    wanted = " ".join(["", *keys(name), ""])
    heads = (_PAST_THE_KIND.sub("", each) for each in graph.card(iri).descriptions.values())
    return any(wanted in " ".join(["", *keys(head), ""]) for head in heads)
