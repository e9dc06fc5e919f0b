"""Entities in Wikidata's JSON, and a local server that imitates its query service and its API."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pyoxigraph as ox
import pytest

from kbqa.store.rdf.vocabulary import WD
from kbqa.store.rdf.wikidata_json import entity_triples

JULIAN, GREGORIAN = f"{WD}Q1985786", f"{WD}Q1985727"


def item(id):
    return {"type": "wikibase-entityid", "value": {"entity-type": "item", "id": id}}


def moment(text, precision=11, calendar=GREGORIAN):
    return {"type": "time", "value": {"time": f"{text}T00:00:00Z", "precision": precision, "calendarmodel": calendar}}


def snak(property, value):
    return {
        "property": property,
        "snaktype": "value" if value else "novalue",
        **({"datavalue": value} if value else {}),
    }


def claim(property, value, rank="normal", **qualifiers):
    said = {key: [snak(key, each)] for key, each in qualifiers.items()}
    return {"mainsnak": snak(property, value), "rank": rank, "qualifiers": said or []}


def entity(id, ru, en, *claims, **fields):
    labels = {language: {"language": language, "value": text} for language, text in (("ru", ru), ("en", en))}
    grouped = {}
    for each in claims:
        grouped.setdefault(each["mainsnak"]["property"], []).append(each)
    return {"id": id, "labels": labels, "claims": grouped or [], **fields}


def entities():
    return [
        entity(
            "Q7200",
            "Александр Пушкин",
            "Alexander Pushkin",
            claim("P31", item("Q5")),
            claim("P569", moment("+1799-05-26", calendar=JULIAN)),
            claim("P569", moment("+1800-01-01"), "deprecated"),
            claim("P551", item("Q656"), "preferred", P580=moment("+1831-00-00", 9)),
            claim("P551", item("Q649")),
            aliases={"ru": [{"language": "ru", "value": "Пушкин"}]},
            sitelinks={"ruwiki": {"title": "Пушкин, Александр Сергеевич"}},
        ),
        *(entity(f"Q{100 + n}", f"Поэт {n}", f"Poet {n}", claim("P31", item("Q5"))) for n in range(70)),
        entity("Q5", "человек", "human"),
        entity("Q656", "Санкт-Петербург", "Saint Petersburg"),
        entity("Q649", "Москва", "Moscow"),
        entity("P31", "это частный случай", "instance of"),
        entity("P569", "дата рождения", "date of birth"),
        entity("P551", "место жительства", "residence"),
        entity("P580", "дата начала", "start time"),
    ]


class Wikibase(ThreadingHTTPServer):
    """`script` holds what to do instead of the next answers: (status, headers, body), or seconds to stall."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.sparql_url, self.api_url = f"http://{self.host}/sparql", f"http://{self.host}/w/api.php"
        self.requests, self.script = [], []
        self.entities = {each["id"]: each for each in entities()}
        self.store = ox.Store()
        self.store.load("".join(line for each in entities() for line in entity_triples(each)), ox.RdfFormat.N_TRIPLES)

    def handle_error(self, request, client_address):
        """A client that has timed out is gone."""

    def answer(self, given):
        if "query" in given:
            return self.store.query(given["query"]).serialize(format=ox.QueryResultsFormat.JSON)
        return json.dumps(getattr(self, given["action"])(given)).encode()

    def wbgetentities(self, given):
        ids, parts = given["ids"].split("|"), ("id", *given["props"].split("|"))
        if len(ids) > 50:
            return {"error": {"code": "toomanyvalues", "info": "Too many values"}}
        found = {id: {key: each for key, each in self.entities.get(id, {}).items() if key in parts} for id in ids}
        return {"entities": {id: each or {"id": id, "missing": ""} for id, each in found.items()}}

    def wbsearchentities(self, given):
        language, start = given["language"], int(given.get("continue", 0))
        hits = [
            {"id": id, "concepturi": WD + id, "match": {"type": kind, "language": language, "text": name["value"]}}
            for id, each in self.entities.items()
            for kind, names in (
                ("label", [each["labels"].get(language)]),
                ("alias", each.get("aliases", {}).get(language)),
            )
            for name in names or ()
            if id[0] == "Q" and name and name["value"].lower().startswith(given["search"].lower())
        ]
        end = start + min(int(given["limit"]), 50)
        return {"search": hits[start:end], **({"search-continue": end} if end < len(hits) else {})}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        given = dict(parse_qsl(body or urlsplit(self.path).query))
        self.server.requests.append(given)
        step = self.server.script.pop(0) if self.server.script else 0
        if not isinstance(step, tuple):
            time.sleep(step)
            step = 200, {}, self.server.answer(given)
        self.send_response(step[0])
        for name, value in step[1].items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(step[2])

    do_POST = do_GET

    def log_message(self, *args):
        pass


def skipped_waits(monkeypatch):
    """The client's clock moves only when it sleeps. Returns the list of its sleeps."""
    waits = []
    clock = SimpleNamespace(sleep=waits.append, monotonic=lambda: sum(waits), time=time.time)
    monkeypatch.setattr("kbqa.store.rdf.remote.client.time", clock)
    return waits


@pytest.fixture
def wikibase(settings):
    with Wikibase() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        settings.REMOTE_HOSTS, settings.WIKIDATA_URL = [server.host], server.api_url
        yield server
        server.shutdown()
