"""A graph behind a SPARQL endpoint, whose names are found through Wikibase's search API."""

import re
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import count
from typing import Any

from django.utils.translation import gettext as _

from kbqa.store.rdf import vocabulary as v
from kbqa.store.rdf.graph import EDGE_LIMIT, Card, Edges, Fact, Literal, Row, Term
from kbqa.store.rdf.literals import spelt, text_of
from kbqa.store.rdf.nodes import card_of, edges_of
from kbqa.store.rdf.publishing import digest_of
from kbqa.store.rdf.remote.client import Client
from kbqa.store.rdf.remote.values import TIME, UNIT, precisions_query, unit_notes, with_exact_times
from kbqa.store.rdf.statements import facts_of
from kbqa.store.rdf.wikidata_json import LANGUAGES, WIKIPEDIAS
from kbqa.text.storable import storable

BATCH = 50
PAGE, MOST_PAGES = 10_000, 30
FIRST_INCOMING = 200
SEARCH_PAGE = 50
CACHED_NODES = 10_000

_PROLOGUE = "".join(f"PREFIX {name}: <{iri}>\n" for name, iri in v.PREFIXES.items())
_READABLE = f"FILTER(!isLiteral(?o) || LANG(?o) IN ({', '.join(spelt(Literal(each)) for each in ('', *LANGUAGES))}))"
_NO_STATEMENTS = f'FILTER(!STRSTARTS(STR(?p), "{v.WIKIDATA}prop/") || STRSTARTS(STR(?p), "{v.WDT}"))'
_SITES = " ".join(f"<https://{language}.wikipedia.org/>" for language in WIKIPEDIAS.values())
_ABOUT = f"{v.SCHEMA}about"

Pairs = list[tuple[str, Term]]


@dataclass(frozen=True)
class Hit:
    """An entity that the search API finds by one of its names, which may be longer than the words sought."""

    entity: str
    name: str
    is_label: bool


class _Fetched:
    """The latest nodes' triples. A miss also fetches the nodes that are wanted next, a batch at a time."""

    def __init__(self, fetch: Callable[[list[Term]], Mapping[Term, Pairs]]) -> None:
        self._fetch = fetch
        self._kept: OrderedDict[Term, Pairs] = OrderedDict()
        self._lock = threading.Lock()

    def of(self, node: Term, wanted: Sequence[Term]) -> Pairs:
        with self._lock:
            if node in self._kept:
                self._kept.move_to_end(node)
                return self._kept[node]
            others = [each for each in wanted if each != node and each not in self._kept] if node in wanted else []
        batch = [node, *others[: BATCH - 1]]
        found = self._fetch(batch)
        with self._lock:
            self._kept.update((each, found.get(each, [])) for each in batch)
            while len(self._kept) > CACHED_NODES:
                self._kept.popitem(last=False)
        return found.get(node, [])


class RemoteGraph:
    """Any method may raise `RemoteError`. Threads may share it."""

    def __init__(self, base: str, sparql_url: str, search_url: str, version: str = "") -> None:
        self.base = base
        self.stamp = digest_of([base, sparql_url, search_url, version])
        self._endpoint, self._api = Client(sparql_url), Client(search_url)
        self._outgoing, self._incoming = _Fetched(self._fetch_outgoing), _Fetched(self._fetch_incoming)
        self._hubs = lru_cache(maxsize=200)(lambda node: self._fetch_incoming([node], EDGE_LIMIT).get(node, []))
        self._facts = lru_cache(CACHED_NODES)(self._fetch_facts)
        self._search = lru_cache(CACHED_NODES)(self._fetch_hits)
        self._thread = threading.local()

    def edges(self, node: Term) -> Edges:
        """A hub gives EDGE_LIMIT incoming edges in all, so it may lack some steps."""
        incoming = self._incoming.of(node, self._wanted)
        if len(incoming) >= FIRST_INCOMING:
            incoming = self._hubs(node)
        edges = edges_of(self._outgoing.of(node, self._wanted), incoming)[0]
        return {step: values for step, values in edges.items() if step.predicate in self._properties}

    def prefetch(self, nodes: Iterable[Term]) -> None:
        self._thread.wanted = list(dict.fromkeys(nodes))

    @property
    def _wanted(self) -> list[Term]:
        return getattr(self._thread, "wanted", [])

    def card(self, iri: str) -> Card:
        """Counting what leads to a hub takes an endpoint minutes, so Wikidata's count of articles stands in."""
        pairs = self._outgoing.of(iri, self._wanted)
        articles = sum(int(text_of(value)) for key, value in pairs if key == f"{v.WIKIBASE}sitelinks")
        return card_of(iri, self.base, pairs, edges_of(pairs, ())[1] + articles)

    def properties(self) -> Mapping[str, Card]:
        return self._properties

    @cached_property
    def _properties(self) -> dict[str, Card]:
        """A Wikibase lists them; its thousands of external identifiers are left out. Any other graph is scanned."""
        listed = "?s wikibase:directClaim ?claim FILTER NOT EXISTS { ?s wikibase:propertyType wikibase:ExternalId }"
        names = "VALUES ?p { rdfs:label skos:altLabel schema:description } ?s ?p ?o"
        if said := _by_subject(self._paged("?s ?p ?o", f"{listed} {names} {_READABLE}")):
            cards = [card_of(text_of(node), self.base, pairs) for node, pairs in said.items()]
            predicates = [re.sub("(entity|property)/", "prop/direct/", card.iri) for card in cards]
        else:
            used = (text_of(row["p"]) for row in self._paged("DISTINCT ?p", "?s ?p ?o"))
            predicates = [step.predicate for step in edges_of(((each, each) for each in used), ())[0]]
            nodes: list[Term] = [v.property_entity(each) for each in predicates]
            cards = [card_of(text_of(node), self.base, self._outgoing.of(node, nodes)) for node in nodes]
        return {each: replace(card, iri=each) for each, card in zip(predicates, cards, strict=True)}

    def facts(self, subject: str, predicate: str) -> Sequence[Fact]:
        return self._facts(subject, predicate)

    def select(self, sparql: str) -> Sequence[Row]:
        answer = self._endpoint.sparql(_PROLOGUE + sparql)
        if "boolean" in answer:
            return [{}] if answer["boolean"] else []
        try:
            return [{name: _term(each) for name, each in row.items()} for row in answer["results"]["bindings"]]
        except (LookupError, TypeError, AttributeError) as error:
            raise self._endpoint.failure(_("it is not a result of a query.")) from error

    def search(self, text: str, language: str, limit: int = 10) -> Sequence[Hit]:
        """The entities with a name that starts so, the server's best first."""
        return self._search(text, language, limit)

    def _fetch_hits(self, text: str, language: str, limit: int) -> list[Hit]:
        hits: list[Hit] = []
        offset: Any = 0
        for _page in range(MOST_PAGES):
            paging = {"limit": min(limit, SEARCH_PAGE), "continue": offset}
            answer = self._api.api(action="wbsearchentities", search=text, language=language, type="item", **paging)
            try:
                hits += [
                    Hit(each["concepturi"], storable(each["match"]["text"]), each["match"]["type"] == "label")
                    for each in answer["search"]
                ]
            except (LookupError, TypeError) as error:
                raise self._api.failure(_("it is not a result of a query.")) from error
            if len(hits) >= limit or not (offset := answer.get("search-continue")):
                break
        return hits[:limit]

    def _paged(self, variables: str, pattern: str) -> Iterator[Row]:
        order = variables.removeprefix("DISTINCT ")
        for page in count():
            if page == MOST_PAGES:
                raise self._endpoint.failure(_("it is too large."))
            rows = self.select(f"SELECT {variables} {{ {pattern} }} ORDER BY {order} LIMIT {PAGE} OFFSET {page * PAGE}")
            yield from rows
            if len(rows) < PAGE:
                return

    def _fetch_outgoing(self, nodes: list[Term]) -> dict[Term, Pairs]:
        if not (iris := " ".join(spelt(node) for node in nodes if isinstance(node, str))):
            return {}
        subjects = f"VALUES ?s {{ {iris} }}"
        stated = f"{subjects} ?s ?p ?o {_READABLE} {_NO_STATEMENTS}"
        pages = (
            f"{subjects} VALUES ?site {{ {_SITES} }} ?o schema:about ?s; schema:isPartOf ?site BIND(<{v.PAGE}> AS ?p)"
        )
        rows = list(self._paged("?s ?p ?o", f"{{ {stated} }} UNION {{ {pages} }}"))
        return _by_subject(with_exact_times(rows, self.select(query)) if (query := precisions_query(rows)) else rows)

    def _fetch_incoming(self, nodes: list[Term], limit: int = 0) -> dict[Term, Pairs]:
        """Each node has a limit of its own, so that a hub does not crowd out its batch."""
        direct = f"{_NO_STATEMENTS} FILTER(?p != <{_ABOUT}>)"
        parts = (
            f"{{ SELECT ({place} AS ?s) ?p ?o {{ ?o ?p {spelt(node)} {direct} }} LIMIT {limit or FIRST_INCOMING} }}"
            for place, node in enumerate(nodes)
        )
        found = _by_subject(self.select(f"SELECT ?s ?p ?o {{ {' UNION '.join(parts)} }}"))
        return {nodes[int(text_of(place))]: pairs for place, pairs in found.items()}

    def _fetch_facts(self, subject: str, predicate: str) -> list[Fact]:
        direct = [value for key, value in self._outgoing.of(subject, self._wanted) if key == predicate]
        pattern = f"{spelt(subject)} {spelt(v.in_role(predicate, ''))} ?s . ?s ?p ?o {TIME} {UNIT} {_READABLE}"
        rows = list(self._paged("?s ?p ?o ?time ?precision ?unit", pattern)) if v.role_of(predicate) else []
        nodes = _by_subject([*with_exact_times(rows, rows), *unit_notes(rows)])
        source = f"{self._endpoint.host} {v.wikidata_id(subject)}".strip()
        return facts_of(subject, predicate, direct, nodes.values(), lambda value: source)


def _term(binding: Mapping[str, str]) -> Term:
    if binding["type"] in ("uri", "bnode"):
        return v.BLANK * (binding["type"] == "bnode") + binding["value"]
    language, datatype = binding.get("xml:lang", ""), binding.get("datatype", "")
    return Literal(storable(binding["value"]), "" if language or datatype == f"{v.XSD}string" else datatype, language)


def _by_subject(rows: Iterable[Row]) -> dict[Term, Pairs]:
    """Leaves out Wikidata's stand-ins for an unknown value, and blank nodes, which no later query can name."""
    found: dict[Term, Pairs] = defaultdict(list)
    for row in rows:
        value = row["o"]
        if not (isinstance(value, str) and (value.startswith(v.BLANK) or "/.well-known/genid/" in value)):
            found[row["s"]].append((text_of(row["p"]), value))
    return found
