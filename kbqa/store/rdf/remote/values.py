"""Asks a Wikibase server for its value nodes: see `kbqa.store.rdf.value_nodes`."""

from collections.abc import Iterable, Sequence

from kbqa.store.rdf import vocabulary as v
from kbqa.store.rdf.graph import Row, Term
from kbqa.store.rdf.literals import number_of, spelt, text_of
from kbqa.store.rdf.value_nodes import FIRST_OF_A_MONTH, MAIN_VALUE, NO_UNIT, exact_time

TIME = "OPTIONAL { ?o wikibase:timeValue ?time; wikibase:timePrecision ?precision }"
UNIT = "OPTIONAL { ?o wikibase:quantityUnit ?unit }"


def precisions_query(rows: Iterable[Row]) -> str | None:
    """Asks for the value nodes of those direct triples whose time may be vaguer than it looks."""
    vague = dict.fromkeys(
        (row["s"], predicate.removeprefix(v.WDT))
        for row in rows
        if (predicate := text_of(row["p"])).startswith(v.WDT) and FIRST_OF_A_MONTH.match(text_of(row["o"]))
    )
    if not vague:
        return None
    given = " ".join(
        f"({spelt(node)} {spelt(f'{v.WIKIDATA}prop/{id}')} {spelt(f'{v.WIKIDATA}prop/{MAIN_VALUE}{id}')})"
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
        {**row, "o": exact_time(row["o"], precisions[key])} if (key := _key(row, row["o"])) in precisions else row
        for row in rows
    ]


def unit_notes(rows: Sequence[Row]) -> list[Row]:
    """As a statement node of a local graph has them."""
    mains = (row for row in rows if v.role_of(text_of(row["p"])) == MAIN_VALUE)
    return [{"s": row["s"], "p": v.UNIT, "o": row["unit"]} for row in mains if row.get("unit", NO_UNIT) != NO_UNIT]


def _key(row: Row, value: Term) -> tuple[Term, str, Term]:
    return row["s"], v.in_role(text_of(row["p"]), "direct/"), value
