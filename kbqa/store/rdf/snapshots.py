"""Keeps each machine's graph of a base in step with the database."""

import inspect
from datetime import date
from functools import cache, lru_cache, partial
from pathlib import Path

from kbqa.store import schema
from kbqa.store.folders import index_folder
from kbqa.store.loading import current_base
from kbqa.store.models import KnowledgeBase
from kbqa.store.rdf import curated, literals, statements, vocabulary
from kbqa.store.rdf.graph import Graph
from kbqa.store.rdf.importing import imported_graphs, stored_lines
from kbqa.store.rdf.local import LocalGraph
from kbqa.store.rdf.publishing import Part, Progress, digest_of, published
from kbqa.store.rdf.remote.client import check_host
from kbqa.store.rdf.remote.graph import RemoteGraph
from kbqa.store.sources import file_source

_opened: dict[Path, LocalGraph] = {}


def current_graph(name: str, progress: Progress | None = None) -> Graph:
    """The base's curated entities and imported graphs, or its remote graph. Empty if there is no such base.

    Two queries, and the same object, until the content changes. See `published` for `progress`.
    """
    fields = ("revision", "stamp", "remote__sparql_url", "remote__search_url")
    row = KnowledgeBase.objects.filter(name=name).values_list(*fields).first()
    if row and row[2]:
        check_host(row[2])
        check_host(row[3])
        return _remote(name, row[2], row[3], date.today())
    graphs = imported_graphs(name)
    parts = [Part(each.digest, file_source(each.name), partial(stored_lines, each), each.triples) for each in graphs]
    name = name if row else ""  # Every name that is no base shares one empty graph.
    folder, version = graph_folder(name), f"{row[1]} {_view_digest()}" if row and row[0] else ""
    snapshot = published(folder, version, lambda: curated.base_triples(name, current_base(name)), parts, progress)
    graph = _opened.get(folder)
    if graph is None or graph.path.name != snapshot.name:
        graph = LocalGraph(name, folder, snapshot)
        graph.curated = partial(current_base, name) if version else None
        _opened[folder] = graph
    return graph


def graph_folder(base: str) -> Path:
    return index_folder(base, "graphs")


@lru_cache(maxsize=8)
def _remote(name: str, sparql_url: str, search_url: str, day: date) -> RemoteGraph:
    """What was fetched is trusted for the rest of the day."""
    return RemoteGraph(name, sparql_url, search_url, str(day))


@cache
def _view_digest() -> str:
    """Changes with the code or the schema that turn entities into triples."""
    code = map(inspect.getsource, (curated, literals, statements, vocabulary))
    return digest_of([*code, repr(schema.TYPES), repr(schema.PROPERTIES)])
