import gzip
import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from kbqa.linking.graph_linker import linker_for
from kbqa.store.rdf.importing import imported_graphs
from kbqa.store.rdf.snapshots import current_graph
from tests.small_wikibase import entities
from webapp.graphs.importing import kind_of

FILMS = """@prefix : <http://films.example/> .
:Solaris :directed_by :Andrei_Tarkovsky; :release_year 1972 .
:Amarcord :directed_by :Federico_Fellini; :release_year 1973 .
"""
SOLARIS = "http://films.example/Solaris"
API = "/api/v1/bases/films/"


@pytest.fixture(autouse=True)
def _no_builtin_bases(db, monkeypatch):
    monkeypatch.setattr("kbqa.store.upgrade.BASES", ())


def printed(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize(
    ("name", "record", "kind"),
    [
        ("a.jsonl", {"id": 1, "question": "Who?", "answers": []}, "examples"),
        ("a.jsonl", {"id": "Q1", "question": "Who?", "answer": "Nobody"}, None),
        ("a.jsonl", {"id": "Q1", "title": "Labels", "text": '"labels": {'}, None),
        ("a.jsonl", entities()[0], "graph"),
    ],
)
def test_a_file_is_routed_by_what_it_holds(name, record, kind):
    assert kind_of(name, BytesIO(json.dumps(record).encode())) == kind


def test_the_command_imports_indexes_lists_and_removes(tmp_path, capsys):
    (folder := tmp_path / "files").mkdir()
    (folder / "films.ttl.gz").write_bytes(gzip.compress(FILMS.encode()))
    (folder / "settings.json").write_text('{"theme": "dark"}')
    call_command("import_knowledge", folder, "--dry-run", base="films")
    assert "Троек: 4" in capsys.readouterr().out and not imported_graphs("films")
    for _ in range(2):
        call_command("import_knowledge", folder, "--json", base="films")
    assert [(each["triples"], each["unchanged"]) for each in printed(capsys)] == [(4, False), (4, True)]
    assert linker_for(current_graph("films")).suggest("Sola", "en")[0].entity == SOLARIS
    call_command("graphs", "--json", base="films")
    (listed,) = printed(capsys)
    call_command("graphs", remove=listed["id"], base="films")
    assert not current_graph("films").edges(SOLARIS)


def test_a_bad_file_does_not_stop_the_others(tmp_path, capsys):
    (tmp_path / "bad.ttl").write_text(FILMS + "nonsense")
    (tmp_path / "good.ttl").write_text(FILMS)
    with pytest.raises(CommandError, match=r"bad\.ttl: Строка 4") as refusal:
        call_command("import_knowledge", tmp_path / "bad.ttl", tmp_path / "good.ttl", "--json", base="films")
    assert refusal.value.returncode == 2 and ["error" in each for each in printed(capsys)] == [True, False]
    assert current_graph("films").edges(SOLARIS)


def test_examples_are_learned_after_the_graph(tmp_path, monkeypatch):
    learned = []

    def learn(base, examples, progress):
        learned.append((bool(current_graph(base).edges(SOLARIS)), [each.answers for each in examples]))

    monkeypatch.setattr("kbqa.graph.learning.import_examples", learn)
    (tmp_path / "a.jsonl").write_text('{"id": 1, "question": "When was Solaris made?", "answers": [1972]}\n{"id": 2}')
    (tmp_path / "b.ttl").write_text(FILMS)
    with pytest.raises(CommandError, match=r"a\.jsonl: 2: .*question"):
        call_command("import_knowledge", tmp_path / "a.jsonl", tmp_path / "b.ttl", base="films")
    assert learned == [(True, [("1972",)])]


def test_an_example_is_cleaned_as_a_question_is(tmp_path, monkeypatch):
    learned = []
    monkeypatch.setattr("kbqa.graph.learning.import_examples", lambda base, examples, _: learned.extend(examples))
    (tmp_path / "a.jsonl").write_text(json.dumps({"question": "Who made\0Solaris? \ud83d", "answers": ["Tarkovsky\0"]}))
    (tmp_path / "b.ttl").write_text(FILMS)
    call_command("import_knowledge", tmp_path, base="films")
    assert [(each.question, each.answers) for each in learned] == [("Who made Solaris?", ("Tarkovsky",))]


def test_the_api_imports_pulls_and_removes(client_of, curator, run_jobs, wikibase):
    client = client_of(curator, "en")
    sent = client.post(f"{API}graph-imports/", {"file": SimpleUploadedFile("films.ttl", FILMS.encode())})
    pulled = client.post(f"{API}graph-imports/", {"wikidata": "Q6"}, "application/json")
    run_jobs()
    assert client.get(sent["Location"]).json()["summary"] == "Triples: 4."
    assert "no entity Q6" in client.get(pulled["Location"]).json()["error"]
    assert client.get(f"{API}node/", {"iri": SOLARIS}).json()["facts"][0]["property"] == "directed by"
    (listed,) = client.get(f"{API}graphs/").json()["results"]
    assert client.delete(f"{API}graphs/{listed['id']}/").status_code == 204
    assert client.get(f"{API}node/", {"iri": SOLARIS}).status_code == 404
    for given in ({}, {"wikidata": "Solaris"}, {"file": SimpleUploadedFile("a.txt", b"Just words.")}):
        assert client.post(f"{API}graph-imports/", given).status_code == 400


def test_only_an_admin_points_a_base_at_a_server(history, client_of, curator, admin_user, teacher, wikibase):
    urls = {"sparql_url": wikibase.sparql_url, "search_url": wikibase.api_url}
    assert client_of(curator).put(f"{API}remote/", urls, "application/json").status_code == 403
    page = "/admin/store/knowledgebase/history/graphs/"
    assert client_of(curator).post(page, {"connect": "", "base": "films", **urls}).status_code == 403
    assert client_of(teacher).post(f"{API}graph-imports/", {"wikidata": "Q5"}).status_code == 403
    assert not wikibase.requests
    assert client_of(admin_user).put(f"{API}remote/", urls, "application/json").json() == urls
    assert wikibase.sparql_url in client_of(curator).get(page.replace("history", "films")).text
    assert client_of(admin_user).delete(f"{API}remote/").status_code == 204
    assert client_of(curator).get(f"{API}remote/").status_code == 404


def test_a_curator_uploads_into_a_new_base_and_pulls(history, client_of, curator, run_jobs, wikibase):
    client, page = client_of(curator, "en"), "/admin/store/knowledgebase/%s/graphs/"
    file = SimpleUploadedFile("films.ttl", FILMS.encode())
    assert client.post(page % "history", {"file": file, "base": "films"}).url == page % "films"
    client.post(page % "films", {"pull": "", "wikidata": "Q7200"})
    assert "<progress" in client.get(page % "films").text
    run_jobs()
    shown = client.get(page % "films").text
    assert "Triples: 4." in shown and "Wikidata Q7200" in shown and "<progress" not in shown
    assert "Latin letters" in client.post(page % "films", {"base": "моя база"}, follow=True).text


def test_a_problem_that_quotes_a_nul_is_reported(history, client_of, curator, run_jobs):
    client, records = client_of(curator, "en"), [entities()[0], {"id": "Q\0\ud83d", "missing": ""}]
    sent = client.post(f"{API}graph-imports/", {"file": SimpleUploadedFile("a.json", json.dumps(records).encode())})
    run_jobs()
    assert client.get(sent["Location"]).json()["outcome"]["problems"][0].endswith("no entity Q\ufffd\ufffd.")
