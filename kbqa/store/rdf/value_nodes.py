"""What Wikibase's RDF keeps apart, on value nodes: a time's precision and a quantity's unit.

Its plain values spell September 1812 as 1 September, and the 12th century as 1 January of some year in it.
"""

import re

import pyoxigraph as ox

from kbqa.store.rdf import vocabulary as v
from kbqa.store.rdf.graph import Literal, Term
from kbqa.store.rdf.literals import time_literal, time_of
from kbqa.store.rdf.oxigraph import term_of
from kbqa.store.rdf.wikidata_json import wikibase_time

FIRST_OF_A_MONTH = re.compile(r"(-?\d{1,16})(-\d\d-01T)00:00:00")
NO_UNIT = f"{v.WD}Q199"
MAIN_VALUE = "statement/value/"
_PLAIN_ROLES: dict[str | None, v.Role] = {MAIN_VALUE: "statement/", "qualifier/value/": "qualifier/"}
_YEAR = 9
_VAGUE_TIMES = """SELECT ?statement ?p ?time ?precision {
    ?node wikibase:timePrecision ?precision; wikibase:timeValue ?time . ?statement ?p ?node
    FILTER(datatype(?precision) = xsd:integer && ?precision < 11 && isLiteral(?time))
}"""
_UNITS = f"""INSERT {{ ?statement <{v.UNIT}> ?unit }} WHERE {{
    ?node wikibase:quantityUnit ?unit . ?statement ?p ?node
    FILTER(?unit != <{NO_UNIT}> && STRSTARTS(STR(?p), "{v.WIKIDATA}prop/{MAIN_VALUE}"))
}}"""


def exact_time(value: Term, precision: int) -> Term:
    """A value that already reads right keeps its spelling, by which a server can find it again."""
    if not (isinstance(value, Literal) and (match := FIRST_OF_A_MONTH.match(value.text))):
        return value
    year = int(match[1])
    year -= year <= 0 and precision >= _YEAR  # Only then does the RDF count a year 0.
    time = wikibase_time({"time": f"{year}{match[2]}", "precision": precision})
    return value if time == time_of(value) else time_literal(time)


def apply_value_nodes(store: ox.Store) -> None:
    """Makes imported Wikibase RDF say what an import of its JSON would."""
    store.update(_UNITS, prefixes=v.PREFIXES)
    solutions = store.query(_VAGUE_TIMES, prefixes=v.PREFIXES)
    assert isinstance(solutions, ox.QuerySolutions)
    for statement, predicate, time, precision in solutions:
        role = _PLAIN_ROLES.get(v.role_of(predicate.value))
        exact = exact_time(plain := term_of(time), int(precision.value))
        if role is None or exact == plain or not isinstance(exact, Literal):
            continue
        places = [(statement, role)]
        if role == "statement/":
            claim = ox.NamedNode(v.in_role(predicate.value, ""))
            places += [(quad.subject, "direct/") for quad in store.quads_for_pattern(None, claim, statement)]
        for subject, form in places:
            if (old := ox.Quad(subject, ox.NamedNode(v.in_role(predicate.value, form)), time)) in store:
                store.remove(old)
                store.add(
                    ox.Quad(subject, old.predicate, ox.Literal(exact.text, datatype=ox.NamedNode(exact.datatype)))
                )
