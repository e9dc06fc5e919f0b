from kbqa.store.rdf import vocabulary as v
from kbqa.store.rdf.literals import time_of
from kbqa.store.rdf.local import graph_of_files
from kbqa.store.times import Time

PREFIXES = v.PREFIXES | {"psv": f"{v.WIKIDATA}prop/statement/value/", "pqv": f"{v.WIKIDATA}prop/qualifier/value/"}
TOWER = """
wd:Q1 wdt:P571 "1812-09-01T00:00:00Z"^^xsd:dateTime; p:P571 wd:begun; wdt:P2048 81; p:P2048 wd:tall;
    wdt:P576 "1900-09-01T00:00:00Z"^^xsd:dateTime; p:P576 wd:ended .
wd:begun ps:P571 "1812-09-01T00:00:00Z"^^xsd:dateTime;
    psv:P571 [wikibase:timeValue "1812-09-01T00:00:00Z"^^xsd:dateTime; wikibase:timePrecision 10] .
wd:ended ps:P576 "1900-09-01T00:00:00Z"^^xsd:dateTime;
    psv:P576 [wikibase:timeValue "1900-09-01T00:00:00Z"^^xsd:dateTime; wikibase:timePrecision 11] .
wd:tall ps:P2048 81; psv:P2048 [wikibase:quantityUnit wd:Q11573]; pq:P585 "1850-01-01T00:00:00Z"^^xsd:dateTime;
    pqv:P585 [wikibase:timeValue "1850-01-01T00:00:00Z"^^xsd:dateTime; wikibase:timePrecision 7] .
"""


def test_imported_wikibase_rdf_keeps_its_precisions_and_units(tmp_path):
    head = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in PREFIXES.items())
    (path := tmp_path / "tower.ttl").write_text(head + TOWER)
    graph = graph_of_files([path])
    [begun], [ended], [tall] = (graph.facts(f"{v.WD}Q1", v.WDT + id) for id in ("P571", "P576", "P2048"))
    assert time_of(begun.value) == Time(1812, 9, precision="month") and "tower.ttl" in begun.source
    assert time_of(ended.value) == Time(1900, 9, 1, "day")
    assert time_of(*tall.qualifiers[v.POINT_IN_TIME]) == Time(1801, precision="century")
    assert tall.unit == f"{v.WD}Q11573"
