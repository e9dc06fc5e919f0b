import threading
import time

import pytest

from kbqa.store.rdf.remote.endpoints import connect

URL = "/api/v1/bases/history/sparql/"
LEADERS = 'SELECT ?name { [ rdfs:label "Северная война"@ru; svt:led/rdfs:label ?name ] FILTER(LANG(?name) = "ru") }'


@pytest.fixture
def client(history, client_of, teacher):
    return client_of(teacher, "en")


def test_all_three_ways_of_the_protocol_answer(client):
    for response in (
        client.get(URL, {"query": LEADERS}),
        client.post(URL, f"query={LEADERS}", "application/x-www-form-urlencoded"),
        client.post(URL, LEADERS, "application/sparql-query"),
        client.post(URL.rstrip("/"), LEADERS, "application/sparql-query"),
    ):
        assert response["Content-Type"].startswith("application/sparql-results+json")
        assert [row["name"]["value"] for row in response.json()["results"]["bindings"]] == ["Пётр I"]


@pytest.mark.parametrize(
    ("query", "accept", "part"),
    [
        ("ASK { ?s ?p ?o }", "application/sparql-results+xml", "<boolean>true</boolean>"),
        ("DESCRIBE <urn:svod:entity/history/borodino>", "application/n-triples", '"Battle of Borodino"@en .'),
        ("DESCRIBE <urn:svod:entity/history/borodino>", "application/ld+json", '"@value":"Battle of Borodino"'),
        (
            'SELECT ?service { BIND("Civil service" AS ?service) } # SERVICE',
            "application/sparql-results+json",
            "Civil service",
        ),
    ],
)
def test_the_client_chooses_the_format(client, query, accept, part):
    response = client.get(URL, {"query": query}, headers={"accept": accept})
    assert response["Content-Type"].startswith(accept) and part in response.text


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "SELECT * { ?a ?b 1.sErViCeSILENT<URL>{ ?s ?p ?o } }",
        "PREFIX : <URL> SELECT * { SERVICE:{ ?s ?p ?o } }",
        "SELECT * { \\u0053ERVICE <URL> { ?s ?p ?o } }",
        "SELECT * { FILTER(1<2)SERVICE#>\n<URL> { ?s ?p ?o } }",
        "LOAD <URL>",
    ],
)
def test_no_query_reaches_another_server(client, wikibase, query):
    response = client.get(URL, {"query": query.replace("URL", wikibase.sparql_url)})
    assert response.status_code == 400 and not wikibase.requests


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"query": "DELETE WHERE { ?s ?p ?o }"}, "not a valid SELECT"),
        ({"update": "CLEAR ALL"}, "read-only"),
        ({"query": "SELECT * { ?a ?b ?c . ?d ?e ?f }"}, "10000 rows"),
        ({"query": "ASK " + "{" * 30_000}, "20000 characters"),
        ({}, "required"),
        ({"query": ["ASK {}", LEADERS]}, "one query"),
    ],
)
def test_a_refusal_names_its_cause(client, given, cause):
    response = client.get(URL, given)
    assert response.status_code == 400 and cause in response.text


def test_a_query_in_another_encoding_is_refused_and_not_answered_with_nothing(client):
    response = client.generic("POST", URL, LEADERS.encode("cp1251"), "application/sparql-query")
    assert response.status_code == 400 and "UTF-8" in response.text


def test_from_names_a_graph_and_fetches_nothing(client, wikibase):
    response = client.get(URL, {"query": f"SELECT * FROM <{wikibase.sparql_url}> {{ ?s ?p ?o }}"})
    assert response.json()["results"]["bindings"] == [] and not wikibase.requests


def test_a_slow_query_is_killed(client, settings):
    settings.SPARQL_SECONDS, start = 0.5, time.monotonic()
    response = client.get(URL, {"query": "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"})
    assert "stopped after 0.5 s" in response.text and time.monotonic() - start < 5


def test_past_capacity_it_says_when_to_come_back(client, monkeypatch):
    monkeypatch.setattr("webapp.graphs.sparql._places", threading.Semaphore(0))
    response = client.get(URL, {"query": LEADERS})
    assert response.status_code == 503 and response["Retry-After"]


def test_a_remote_base_is_not_proxied(client, wikibase):
    connect("far", wikibase.sparql_url, wikibase.api_url)
    assert "another server" in client.get(URL.replace("history", "far"), {"query": LEADERS}).text
