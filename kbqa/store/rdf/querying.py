"""Users' own SPARQL. Oxigraph cannot stop a query, so each runs in a process that can be killed."""

import json
import subprocess
import sys
from dataclasses import dataclass
from math import ceil
from pathlib import Path

from kbqa.store.errors import StoreError
from kbqa.store.language import gettext as _
from kbqa.store.rdf.local import LocalGraph
from kbqa.store.rdf.publishing import STORE
from kbqa.store.rdf.vocabulary import PREFIXES

TABLE_TYPES = ("application/sparql-results+json", "application/sparql-results+xml")
GRAPH_TYPES = ("text/turtle", "application/n-triples", "application/rdf+xml", "application/ld+json")
MAX_QUERY_LENGTH = 20_000
MAX_ROWS = 10_000
MAX_BYTES = 32 * 2**20
MAX_MEMORY = 2**30


@dataclass(frozen=True)
class QueryResult:
    media_type: str
    body: bytes


def run_query(
    graph: LocalGraph, query: str, seconds: float, table_type: str = TABLE_TYPES[0], graph_type: str = GRAPH_TYPES[0]
) -> QueryResult:
    """SELECT and ASK answer in `table_type`; CONSTRUCT and DESCRIBE in `graph_type`."""
    if len(query) > MAX_QUERY_LENGTH:
        raise StoreError(_("The query is over %d characters.") % MAX_QUERY_LENGTH)
    request = {
        **{"store": str(graph.path / STORE), "query": query, "prefixes": PREFIXES},
        **{"table_type": table_type, "graph_type": graph_type},
        **{"seconds": ceil(seconds), "rows": MAX_ROWS, "bytes": MAX_BYTES, "memory": MAX_MEMORY},
    }
    command = [sys.executable, "-P", str(Path(__file__).with_name("query_process.py"))]
    try:
        process = subprocess.run(command, input=json.dumps(request).encode(), capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired as error:
        raise StoreError(_("The query was stopped after %g s. Narrow it.") % seconds) from error
    kind, _newline, body = process.stdout.partition(b"\n")
    if process.returncode:
        raise StoreError(_("The query is too complex, or needs too much memory. Narrow it."))
    if kind == b"syntax":
        raise StoreError(_("This is not a valid SELECT, ASK, CONSTRUCT or DESCRIBE query: %s") % body.decode()[:500])
    if kind == b"service":
        raise StoreError(_("SERVICE is not allowed. If the query has none, check its syntax."))
    if kind == b"rows":
        message = _("The result is over %(rows)d rows or %(megabytes)d MB. Page it with LIMIT and OFFSET.")
        raise StoreError(message % {"rows": MAX_ROWS, "megabytes": MAX_BYTES // 2**20})
    return QueryResult(kind.decode(), body)
