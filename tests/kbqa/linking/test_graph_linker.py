import pytest

from kbqa.linking.entity_types import TYPES
from kbqa.linking.graph_linker import GraphLinker, linker_for
from kbqa.neural.errors import ModelUnavailable
from kbqa.store.base import Base
from kbqa.store.rdf.joining import joined
from kbqa.store.rdf.local import graph_of_base, graph_of_files
from kbqa.store.rdf.remote.graph import RemoteGraph
from kbqa.store.textformat import read_files
from kbqa.text.languages import detect_language
from tests.small_world import short

CURATED = """
[реформа emancipation] Отмена крепостного права
дата: 1861

[сражение borodino] Бородинское сражение
дата: 1812

[персонаж natasha] Наталья Ильинична Ростова
имя: Наталья
фамилия: Ростова
"""


def links(linker, text):
    return {link.span.of(text): link for link in linker.link(text, detect_language(text))}


def test_a_link_brings_what_the_graph_stores(world):
    link = links(world, "Вчера мы читали Александра Пушкина.")["Александра Пушкина"]
    assert (link.type, link.label, link.description) == ("writer", "Александр Сергеевич Пушкин", "русский поэт")
    assert link.page.startswith("https://ru.wikipedia.org/") and link.image.endswith("pushkin.jpg")
    assert link.categories == ("Alexander Pushkin",) and link.confidence > 0.5


@pytest.mark.parametrize(
    ("text", "words", "entity"),
    [
        ("They drove to Paris, a town of Texas.", "Paris", "paris-tx"),
        ("They flew to Paris, the capital of France.", "Paris", "paris-fr"),
        ("Ближе всех планет к Солнцу лежит Меркурий.", "Меркурий", "planet"),
        ("Богом торговли у римлян был Меркурий.", "Меркурий", "god"),
        ("We saw Solaris, made in 1972.", "Solaris", "solaris-1972"),
        ("We saw Solaris, made in 2002.", "Solaris", "solaris-2002"),
    ],
)
def test_links_descriptions_and_values_tell_namesakes_apart(world, text, words, entity):
    assert short(links(world, text)[words].entity) == entity


@pytest.mark.parametrize(
    ("text", "words", "type"),
    [
        ("Вчера Иван Зорблаксов приехал в Москву.", "Иван Зорблаксов", "per"),
        ("где живёт иван зорблаксов", "иван зорблаксов", "per"),
        ("Вчера выступил депутат Геннадий Толстой.", "Геннадий Толстой", "per"),
        ("where did ernest zorblax live", "ernest zorblax", "per"),
        ("She works for Acme Corporation now.", "Acme Corporation", "business"),
        ("李小明住在莫斯科", "李小明", "per"),
    ],
)
def test_a_name_that_the_base_lacks_is_found_and_not_linked(world, text, words, type):
    found = links(world, text)
    assert (found[words].entity, found[words].type) == (None, type)
    assert not [link for link in found.values() if link.entity and found[words].span.overlaps(link.span)]


def test_ordinary_words_are_no_mentions(world):
    assert links(world, "It was a hot day, and the heat did not stop.") == {}


def test_a_type_comes_from_the_classes_above(world):
    assert world.spots("Смолка", "ru")[0].candidates[0].type == "river" and len(TYPES) == 42


def test_a_name_in_another_language_is_found_by_its_meaning(world):
    text = "Решение приняла Организация Объединённых Наций."
    assert short(links(world, text)["Организация Объединённых Наций"].entity) == "un"


def test_without_the_model_spelling_still_links(world, monkeypatch, caplog):
    def absent(texts):
        raise ModelUnavailable("No such model.")

    monkeypatch.setattr("kbqa.linking.names.meanings.embed", absent)
    found = links(world, "Решение приняла Организация Объединённых Наций, а не Москва.")
    assert [short(link.entity) for link in found.values()] == [None, "moscow"] and "No such model" in caplog.text


@pytest.mark.parametrize(
    ("text", "entity"),
    [
        ("когда отменили крепостное право", "emancipation"),
        ("кто победил в бородинской битве", "borodino"),
        ("кого любила наташа ростова", "natasha"),
        ("кто родился в москве", "moscow"),
    ],
)
def test_joined_with_a_curated_base_it_finds_what_essays_do(world, tmp_path_factory, text, entity):
    base = Base(read_files([("test.svod", CURATED)], "").entities)
    curated = graph_of_base("history", base, tmp_path_factory.getbasetemp() / "curated")
    assert [short(link.entity) for link in links(linker_for(joined([curated, world.graph])), text).values()] == [entity]


def test_the_index_is_built_once_and_follows_the_graph(tmp_path):
    def linker(name):
        (tmp_path / "g.nt").write_text(f'<urn:x> <http://www.w3.org/2000/01/rdf-schema#label> "{name}"@en .\n')
        return GraphLinker(graph_of_files([tmp_path / "g.nt"], tmp_path / "graph"))

    def indexes():
        return [(path, path.stat().st_mtime_ns) for path in (tmp_path / "graph" / "names").glob("*.sqlite3")]

    old, first = linker("Kitezh"), indexes()
    assert linker("Kitezh").spots("Kitezh", "en") and indexes() == first
    assert not linker("Atlantis").spots("Kitezh", "en") and len(indexes()) == 1
    assert old.spots("Kitezh", "en")


def test_a_remote_graph_is_searched_by_the_dictionary_form(wikibase):
    linker = linker_for(RemoteGraph("wikidata", wikibase.sparql_url, wikibase.api_url))
    found = links(linker, "Когда Александра Пушкина привезли в Москву?")
    assert {words: short(link.entity) for words, link in found.items()} == {
        "Александра Пушкина": "Q7200",
        "Москву": "Q649",
    }
    assert found["Александра Пушкина"].type == "per"
    assert [each.label for each in linker.suggest("Моск", "ru", 3)] == ["Москва"]


def test_a_long_text_sends_a_remote_graph_few_searches(wikibase):
    text = " ".join(f"We met Mr Name{chr(97 + n // 26)}{chr(97 + n % 26)} there." for n in range(200))
    linker_for(RemoteGraph("wikidata", wikibase.sparql_url, wikibase.api_url)).spots(text, "en")
    assert len(wikibase.requests) == 40


@pytest.mark.parametrize(
    ("text", "spotted"),
    [("Был ли он женат?", []), ("Что написала Ли?", ["Ли"]), ("книги х. ли", ["х. ли"]), ("кто написал мы", ["мы"])],
)
def test_a_function_word_in_lower_case_is_no_surname(text, spotted):
    base = Base(read_files([("a.svod", "[человек lee] Харпер Ли\n[произведение we] Мы")]).entities)
    assert [spot.span.of(text) for spot in linker_for(graph_of_base("books", base)).spots(text, "ru")] == spotted
