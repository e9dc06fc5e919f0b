"""What Wikibase's RDF keeps apart, on value nodes: a time's precision and a quantity's unit.

Its plain values spell September 1812 as 1 September, and the 12th century as 1 January of some year in it.
"""

import re
from collections.abc import Iterable, Sequence

from kbqa.store.rdf import vocabulary as v
from kbqa.store.rdf.graph import Literal, Row, Term
from kbqa.store.rdf.literals import number_of, spelt, text_of, time_literal, time_of
from kbqa.store.rdf.wikidata_json import wikibase_time

TIME = "OPTIONAL { ?o wikibase:timeValue ?time; wikibase:timePrecision ?precision }"
UNIT = "OPTIONAL { ?o wikibase:quantityUnit ?unit }"
_FIRST_OF_A_MONTH = re.compile(r"(-?\d{1,16})(-\d\d-01T)00:00:00")
_NO_UNIT = f"{v.WD}Q199"
_MAIN_VALUE = "statement/value/"
_YEAR = 9


def precisions_query(rows: Iterable[Row]) -> str | None:
    """Asks for the value nodes of those direct triples whose time may be vaguer than it looks."""
    vague = dict.fromkeys(
        (row["s"], predicate.removeprefix(v.WDT))
        for row in rows
        if (predicate := text_of(row["p"])).startswith(v.WDT) and _FIRST_OF_A_MONTH.match(text_of(row["o"]))
    )
    if not vague:
        return None
    given = " ".join(
        f"({spelt(node)} {spelt(f'{v.WIKIDATA}prop/{id}')} {spelt(f'{v.WIKIDATA}prop/{_MAIN_VALUE}{id}')})"
        for node, id in vague
    )
    best = "?s ?claim ?statement . ?statement ?p ?o FILTER EXISTS { ?statement a wikibase:BestRank }"
    return f"SELECT ?s ?p ?time ?precision {{ VALUES (?s ?claim ?p) {{ {given} }} {best} {TIME} }}"


def with_exact_times(rows: Iterable[Row], value_nodes: Iterable[Row]) -> list[Row]:
    """Of several statements with one plain value, the most precise one counts."""
    precisions: dict[tuple[Term, str, Term], int] = {}
    for node in value_nodes:
        if "precision" in node:
            key = _key(node, node["time"])
            precisions[key] = max(precisions.get(key, 0), int(number_of(node["precision"]) or 0))
    return [
        {**row, "o": _exact(row["o"], precisions[key])} if (key := _key(row, row["o"])) in precisions else row
        for row in rows
    ]


def unit_notes(rows: Sequence[Row]) -> list[Row]:
    """As a statement node of a local graph has them."""
    mains = (row for row in rows if v.role_of(text_of(row["p"])) == _MAIN_VALUE)
    return [{"s": row["s"], "p": v.UNIT, "o": row["unit"]} for row in mains if row.get("unit", _NO_UNIT) != _NO_UNIT]


def _key(row: Row, value: Term) -> tuple[Term, str, Term]:
    return row["s"], v.in_role(text_of(row["p"]), "direct/"), value


def _exact(value: Term, precision: int) -> Term:
    """A value that already reads right keeps the server's spelling, by which the server can find it again."""
    if not (isinstance(value, Literal) and (match := _FIRST_OF_A_MONTH.match(value.text))):
        return value
    year = int(match[1])
    year -= year <= 0 and precision >= _YEAR  # Only then does the RDF count a year 0.
    time = wikibase_time({"time": f"{year}{match[2]}", "precision": precision})
    return value if time == time_of(value) else time_literal(time)
