import sqlite3
from contextlib import closing

from kbqa.linking.names import index
from kbqa.linking.names.index import Named, NamesIndex, write_index
from kbqa.store.rdf.graph import Card


def person(id, *names, popularity=1):
    return Named(Card(f"urn:{id}", "test", {"ru": names}, popularity=popularity), "per")


SAME = person("pushkin", "Александр Сергеевич Пушкин")
BEFORE = [person("gogol", "Николай Гоголь"), SAME, person("blok", "Александр Блок"), person("fet", "Афанасий Фет")]
AFTER = [
    person("gogol", "Николай Гоголь", "Николай Яновский"),
    SAME,
    person("fet", "Афанасий Фет", popularity=90),
    person("bunin", "Иван Бунин"),
]


def content(path):
    forms = "SELECT iri, popularity, type, key, rank, name, form, fit FROM forms LEFT JOIN entities ON entity = id"
    with closing(sqlite3.connect(path)) as database:
        queries = (forms, "SELECT * FROM words", "SELECT iri FROM entities")
        return [sorted(map(repr, database.execute(query))) for query in queries]


def test_an_index_made_from_an_earlier_one_holds_what_a_new_one_does(tmp_path):
    earlier, updated, new = (tmp_path / f"{name}.sqlite3" for name in ("earlier", "updated", "new"))
    write_index(earlier, BEFORE)
    write_index(updated, AFTER, earlier)
    write_index(new, AFTER)
    assert content(updated) == content(new)
    assert NamesIndex(earlier).known(["блок"]) and not NamesIndex(updated).known(["блок"])


def test_only_the_changed_entities_get_their_forms_made_again(tmp_path, monkeypatch):
    write_index(tmp_path / "earlier.sqlite3", BEFORE)
    made = []
    monkeypatch.setattr(index, "forms", lambda name, type: made.append(name) or {name: 1.0})
    write_index(tmp_path / "updated.sqlite3", AFTER, tmp_path / "earlier.sqlite3")
    assert made == ["Николай Гоголь", "Николай Яновский", "Афанасий Фет", "Иван Бунин"]
