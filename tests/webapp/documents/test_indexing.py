import json
import shutil
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from kbqa.answers import Question
from kbqa.builtin import BASES
from kbqa.neural.embedding import embed
from kbqa.neural.errors import ModelUnavailable
from kbqa.passages import current
from kbqa.passages.current import current_faq, current_passages
from kbqa.passages.faq import answer_from_faq
from kbqa.passages.quotes.snapshots import current_library
from kbqa.passages.retrieval import retrieve
from kbqa.store.document import Document
from kbqa.store.documents import current_documents, delete_document, write_documents
from kbqa.store.editing import undo
from kbqa.store.folders import index_folder
from kbqa.store.models import Revision
from kbqa.store.shipped import builtin_articles, builtin_base
from kbqa.store.upgrade import load_articles, load_shipped
from tests.small_articles import BEES, DOCUMENTS, LIGHTHOUSE, PAIRS, TEA
from tests.small_base import SHIPPED, ship
from tests.webapp.documents.test_formats import dump, page
from webapp.documents.indexing import indexing_state, resume_indexing
from webapp.documents.models import Indexing
from webapp.suggestions.models import Suggestion

pytestmark = pytest.mark.django_db

BY_MEANING = Question("Как пчела сообщает другим, где цветы?", "ru")


@pytest.fixture
def embedded_texts(monkeypatch):
    texts = []
    monkeypatch.setattr("kbqa.passages.vectors.embed", lambda batch: texts.extend(batch) or embed(batch))
    return texts


@pytest.fixture(autouse=True)
def _own_indexes(settings, tmp_path, monkeypatch):
    settings.SVOD_HOME = tmp_path
    monkeypatch.setattr(current, "_opened", {})
    monkeypatch.setattr("kbqa.store.upgrade.BASES", ())


def found(question):
    return {passage.document for passage in retrieve(question, ["notes"], 1)}


def test_words_find_a_document_at_once_and_vectors_follow_in_rounds(run_jobs, monkeypatch):
    monkeypatch.setattr("webapp.documents.models.ROUND_SECONDS", 0)
    write_documents("notes", DOCUMENTS, Revision())
    assert (found(Question("waggle", "en")), found(BY_MEANING)) == ({"bees"}, set())
    progress = []
    while indexing_state("notes").is_open:
        run_jobs()
        progress.append(indexing_state("notes").with_vectors)
    assert (progress, found(BY_MEANING)) == ([1, 2, 3], {"bees"})


def test_no_vector_is_computed_twice(run_jobs, embedded_texts):
    write_documents("notes", DOCUMENTS, Revision())
    run_jobs()
    embedded_texts.clear()
    write_documents("notes", [replace(BEES, text=BEES.text.replace("shiver", "tremble"))], Revision())
    run_jobs()
    shutil.rmtree(index_folder("notes", "passages"), ignore_errors=True)
    assert (found(BY_MEANING), found(Question("shiver", "en", documents=("tea",)))) == ({"bees"}, {"tea"})
    assert ["tremble" in text for text in embedded_texts] == [True]


def test_a_deleted_document_leaves_every_index_until_that_is_undone(run_jobs):
    write_documents("notes", [BEES, PAIRS[0]], Revision())
    run_jobs()
    assert (found(BY_MEANING), len(current_faq("notes").vectors)) == ({"bees"}, 1)
    revision = delete_document("notes", "bees", "")
    delete_document("notes", "password", "")
    assert (len(current_passages("notes").words), len(current_passages("notes").codes)) == (0, 0)
    assert answer_from_faq(Question(PAIRS[0].title, "ru"), ["notes", "absent"]) is None
    undo(revision, "")
    assert found(BY_MEANING) == {"bees"}


def test_the_faq_answers_before_its_vectors_are_stored():
    write_documents("notes", PAIRS, Revision())
    assert answer_from_faq(Question("Почём обед?", "ru"), ["notes"]).evidence[0].document == "lunch"


def test_without_the_model_the_job_says_so_and_is_taken_up_at_the_next_start(run_jobs, monkeypatch):
    def missing(texts):
        raise ModelUnavailable("No model.")

    write_documents("notes", [BEES], Revision())
    with monkeypatch.context() as patch:
        patch.setattr("kbqa.passages.vectors.embed", missing)
        run_jobs()
    assert Indexing.objects.get().failure == "No model."
    resume_indexing()
    run_jobs()
    assert indexing_state("notes").with_vectors == 1


def test_the_command_returns_when_all_is_indexed_and_a_second_run_adds_nothing(tmp_path, capsys, embedded_texts):
    (folder := tmp_path / "files").mkdir()
    (folder / "a.jsonl").write_text(json.dumps({"id": "bees", "title": BEES.title, "text": BEES.text}))
    (folder / "faq.csv").write_text("Вопрос;Ответ\nГде музей?;На втором этаже.", encoding="utf-8")
    (folder / "wiki.xml").write_bytes(dump(page("Маяк", "Маяк стоит в заливе."), page("Порт", "Порт"))[:-30])
    for _ in range(2):
        with pytest.raises(CommandError, match=r"wiki\.xml"):
            call_command("import_knowledge", folder, base="notes")
    assert sorted(current_documents("notes").values_list("kind", flat=True)) == ["article", "faq", "text"]
    assert (found(BY_MEANING), len(embedded_texts), indexing_state("notes").is_open) == ({"bees"}, 5, False)
    assert "Уже были: 2" in capsys.readouterr().out


def test_an_upgrade_keeps_a_curators_edits_and_deletions():
    first, second, third, dropped = (replace(LIGHTHOUSE, id=id) for id in "abcd")
    load_shipped("literature", [])
    load_articles("literature", [first, second, third, dropped])
    write_documents("literature", [replace(first, text="Правка куратора")], Revision(), removed=["b"])
    load_articles("literature", [*(replace(each, text="Новая версия") for each in (first, second, third)), TEA])
    stored = dict(current_documents("literature").values_list("key", "text"))
    assert stored == {"a": "Правка куратора", "c": "Новая версия", "tea": TEA.text}
    assert [heading.id for heading in current_library("literature").headings] == ["tea"]


@pytest.mark.parametrize("name", BASES)
def test_each_builtin_article_is_about_an_entry(name):
    articles = builtin_articles(name)
    assert articles and [each.id for each in articles if each.entity not in builtin_base(name)] == []


def test_what_a_document_states_and_the_base_lacks_goes_to_the_curators_once(run_jobs):
    ship(SHIPPED)
    known, new = "Бородинское сражение произошло в 1812 году.", "В Бородинском сражении участвовал Михаил Голенищев."
    for title in ("Глава", "Та же глава"):
        write_documents("history", [Document("chapter", title, f"{known} {new}")], Revision())
        run_jobs()
    assert list(Suggestion.objects.values_list("kind", "entity", "excerpt")) == [("from_document", "golenishchev", new)]
