import json
import time
from dataclasses import replace
from email.utils import formatdate

import pytest

from kbqa.store.errors import ConflictError, RemoteError, StoreError
from kbqa.store.rdf.graph import Step
from kbqa.store.rdf.importing import imported_graphs
from kbqa.store.rdf.literals import time_of
from kbqa.store.rdf.local import graph_of_files
from kbqa.store.rdf.remote.client import WHILE_A_USER_WAITS, Client
from kbqa.store.rdf.remote.endpoints import connect, disconnect
from kbqa.store.rdf.remote.graph import Hit, RemoteGraph
from kbqa.store.rdf.remote.pulling import pull_entity
from kbqa.store.rdf.snapshots import current_graph
from kbqa.store.rdf.vocabulary import INSTANCE_OF, PREFIXES, START, WD, WDT
from kbqa.store.times import Time
from tests.small_wikibase import claim, entities, entity, item, skipped_waits

PUSHKIN, ASK = f"{WD}Q7200", "ASK { ?s ?p ?o }"


@pytest.fixture
def remote(wikibase):
    return RemoteGraph("graph", wikibase.sparql_url, wikibase.api_url)


def test_it_reads_as_a_local_copy_does_through_pages_and_hubs(remote, tmp_path, monkeypatch):
    monkeypatch.setattr("kbqa.store.rdf.remote.graph.PAGE", 3)
    monkeypatch.setattr("kbqa.store.rdf.remote.graph.FIRST_INCOMING", 5)
    (tmp_path / "dump.json").write_text(json.dumps(entities()))
    local = graph_of_files([tmp_path / "dump.json"])
    (born,) = local.edges(PUSHKIN)[Step(f"{WDT}P569")]
    for node in (PUSHKIN, f"{WD}Q5", born):
        there, here = ({step: set(each) for step, each in graph.edges(node).items()} for graph in (remote, local))
        assert there == here != {}
    assert remote.card(PUSHKIN) == local.card(PUSHKIN) and remote.properties() == local.properties()
    for predicate in (f"{WDT}P551", f"{WDT}P569"):
        assert sorted(remote.facts(PUSHKIN, predicate), key=str) == sorted(local.facts(PUSHKIN, predicate), key=str)


def insert(wikibase, triples):
    more = {"psv": f"{PREFIXES['ps']}value/", "pqv": f"{PREFIXES['pq']}value/"}
    wikibase.store.update(f"INSERT DATA {{ {triples} }}", prefixes=PREFIXES | more)


@pytest.mark.parametrize(
    ("day", "precision", "meant"),
    [
        ("1812-09-01", 10, Time(1812, 9, precision="month")),
        ("1812-09-01", 11, Time(1812, 9, 1, "day")),
        ("1900-01-01", 11, Time(1900, 1, 1, "day")),
        ("1900-01-01", 9, Time(1900)),
        ("1830-01-01", 8, Time(1830, precision="decade")),
        ("1200-01-01", 7, Time(1101, precision="century")),
        ("-0043-03-01", 10, Time(-44, 3, precision="month")),
        ("-0500-01-01", 7, Time(-500, precision="century")),
    ],
)
def test_a_time_is_as_precise_as_its_value_node_says(remote, wikibase, day, precision, meant):
    plain = f'"{day}T00:00:00Z"^^xsd:dateTime'
    insert(
        wikibase,
        f"""wd:Q9 wdt:P569 {plain}; p:P569 <s:best>, <s:refuted> .
        <s:best> a wikibase:BestRank; ps:P569 {plain}; psv:P569 <v:1>; pq:P580 {plain}; pqv:P580 <v:1> .
        <s:refuted> wikibase:rank wikibase:DeprecatedRank; ps:P569 {plain}; psv:P569 <v:2> .
        <v:1> wikibase:timeValue {plain}; wikibase:timePrecision {precision} .
        <v:2> wikibase:timeValue {plain}; wikibase:timePrecision 11 .""",
    )
    (born,), (fact,) = remote.edges(f"{WD}Q9")[Step(f"{WDT}P569")], remote.facts(f"{WD}Q9", f"{WDT}P569")
    assert time_of(born) == meant and (fact.value, fact.qualifiers) == (born, {START: (born,)})


@pytest.mark.parametrize(("unit", "told"), [("Q3710", f"{WD}Q3710"), ("Q199", "")])
def test_a_quantity_has_the_unit_of_its_value_node(remote, wikibase, unit, told):
    insert(wikibase, f"wd:Q9 p:P2048 [ ps:P2048 305.0; psv:P2048 [ wikibase:quantityUnit wd:{unit} ] ]")
    assert [fact.unit for fact in remote.facts(f"{WD}Q9", f"{WDT}P2048")] == [told]


def test_an_endpoint_that_lists_no_properties_is_scanned(remote, wikibase):
    wikibase.store.update("DELETE WHERE { ?s <http://wikiba.se/ontology#directClaim> ?o }")
    assert remote.properties()[INSTANCE_OF].label("en") == "instance of"


def test_prefetched_nodes_are_fetched_in_batches_and_once(remote, wikibase):
    poets = remote.edges(f"{WD}Q5")[Step(INSTANCE_OF, True)]
    wikibase.requests.clear()
    remote.prefetch(poets)
    assert len(poets) == 71 and all(remote.edges(poet) and remote.card(poet).names for poet in poets * 2)
    assert len(wikibase.requests) == 4


def test_search_follows_the_apis_pages(remote, wikibase):
    assert len(set(remote.search("поэт", "ru", 60))) == 60 and len(wikibase.requests) == 2
    assert remote.search("Пушк", "ru") == [Hit(PUSHKIN, "Пушкин", is_label=False)]


def test_it_waits_as_long_as_a_429_says(remote, wikibase, monkeypatch):
    wikibase.script, waits = [(429, {"Retry-After": "7"}, b"")], skipped_waits(monkeypatch)
    assert remote.select(ASK) == [{}] and waits == [7]


def test_a_pull_sits_out_the_minute_of_a_rate_limit(db, wikibase, monkeypatch):
    wikibase.script, waits = [0, (429, {"Retry-After": "55"}, b"")], skipped_waits(monkeypatch)
    assert pull_entity("own", "Q7200").triples and waits == [55]


@pytest.mark.parametrize("as_date", [False, True])
def test_a_long_wait_is_refused_at_once_and_the_server_is_left_alone(remote, wikibase, as_date):
    wikibase.script = [(429, {"Retry-After": formatdate(time.time() + 300, usegmt=True) if as_date else "300"}, b"")]
    for _ in range(2):
        with pytest.raises(RemoteError, match=r"через 29\d с.*SVOD_CONTACT"):
            remote.select(ASK)
    assert len(wikibase.requests) == 1


def test_a_stalled_server_times_out_and_is_asked_again_later(remote, wikibase):
    remote._endpoint, wikibase.script = Client(wikibase.sparql_url, replace(WHILE_A_USER_WAITS, timeout=0.5)), [0.8]
    with pytest.raises(RemoteError, match="вовремя"):
        remote.card(PUSHKIN)
    assert remote.card(PUSHKIN).label("en") == "Alexander Pushkin"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((302, {"Location": "/elsewhere"}, b""), "302"),
        ((200, {}, b'{"head": {}, "results": {"bindings": [java.util.concurrent.TimeoutException'), "не JSON"),
        ((200, {}, b'{"results": 1}'), "не результат"),
    ],
)
def test_a_redirect_or_a_broken_answer_is_an_error(remote, wikibase, answer, cause):
    wikibase.script = [answer]
    with pytest.raises(RemoteError, match=cause):
        remote.select(ASK)
    assert len(wikibase.requests) == 1


def test_a_servers_text_can_be_stored(remote, wikibase):
    rows = [{"o": {"type": "literal", "value": "a\0\ud83d"}}]
    wikibase.script = [(200, {}, json.dumps({"results": {"bindings": rows}}).encode())]
    assert remote.select("SELECT ?o {}")[0]["o"].text == "a\ufffd\ufffd"


def test_a_base_points_only_at_a_configured_host(history, wikibase, settings):
    urls = wikibase.sparql_url, wikibase.api_url
    with pytest.raises(ConflictError):
        connect("history", *urls)
    connect("far", *urls)
    assert current_graph("far") is current_graph("far") and current_graph("far").card(PUSHKIN).base == "far"
    with pytest.raises(ConflictError):
        pull_entity("far", "Q5")
    settings.REMOTE_HOSTS, asked = [], len(wikibase.requests)
    for reach in (lambda: connect("other", *urls), lambda: current_graph("far")):
        with pytest.raises(RemoteError, match="SVOD_REMOTE_HOSTS"):
            reach()
    disconnect("far")
    assert not current_graph("far").edges(PUSHKIN) and len(wikibase.requests) == asked


def test_a_pull_brings_the_names_it_mentions_and_a_later_one_replaces_it(db, wikibase):
    pull_entity("own", " https://www.wikidata.org/wiki/q7200 ")
    graph = current_graph("own")
    assert [graph.card(fact.value).label("ru") for fact in graph.facts(PUSHKIN, f"{WDT}P551")] == [
        "Санкт-Петербург",
        "Москва",
    ]
    wikibase.entities["Q7200"] = entity(
        "Q7200", "Пушкин", "Pushkin", *(claim("P737", item(f"Q{100 + n}")) for n in range(70))
    )
    pull_entity("own", "Q7200")
    graph = current_graph("own")
    assert imported_graphs("own").count() == 1 and not graph.facts(PUSHKIN, f"{WDT}P551")
    assert graph.card(f"{WD}Q169").label("ru") == "Поэт 69"


@pytest.mark.parametrize(("typed", "cause"), [("Q6", "нет сущности Q6"), ("Пушкин", "Пишите так")])
def test_a_pull_of_nothing_says_why(db, wikibase, typed, cause):
    with pytest.raises(StoreError, match=cause):
        pull_entity("own", typed)
