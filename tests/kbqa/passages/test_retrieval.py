from unittest.mock import patch

import numpy as np
import pytest

from kbqa.answers import Item, Question
from kbqa.asking import snippets_for
from kbqa.passages import retrieval
from kbqa.passages.codes import CodeIndex, encoded
from kbqa.passages.facts import conversation_facts, facts_among
from kbqa.passages.faq import answer_among
from kbqa.passages.index import faq_of, index_of
from kbqa.passages.retrieval import retrieve_from, shortlist
from kbqa.store.document import FAQ, Document
from kbqa.store.rdf.vocabulary import entity_iri
from kbqa.text.languages import detect_language
from tests.small_articles import BEES, DOCUMENTS, LIGHTHOUSE, PAIRS


@pytest.fixture(scope="module")
def indexes():
    return [index_of("sea", DOCUMENTS[:1]), index_of("land", DOCUMENTS[1:])]


@pytest.fixture(scope="module")
def faq():
    return faq_of("school", PAIRS)


@pytest.mark.parametrize(
    ("question", "language", "base", "words"),
    [
        ("Кто возвёл каменную башню маяка?", "ru", "sea", "Захаров"),
        ("How do bees keep warm in winter?", "en", "land", "huddle"),
        ("龙井茶产于哪里？", "zh", "land", "杭州"),
        ("Как пчела сообщает другим, где цветы?", "ru", "land", "waggle"),  # No shared word: only its vector finds it.
    ],
)
def test_the_passage_that_answers_comes_first(indexes, question, language, base, words):
    best = retrieve_from(Question(question, language), indexes, 2)[0]
    assert best.base == base and words in best.text


def test_words_alone_find_any_form_and_a_misspelling():
    index = index_of("sea", DOCUMENTS, with_vectors=False)
    for asked in ("архитекторами", "Захароф", "Захарова"):
        assert "Захаров" in shortlist(Question(asked, "ru"), [index], 1)[0].text


@pytest.mark.parametrize("text", ["", "?", "и в на", 'title:"* OR (', "я" * 5000])
def test_odd_words_are_only_words(text):
    assert retrieve_from(Question(text, "ru"), [index_of("sea", [BEES], with_vectors=False), index_of("", [])]) == []


def test_named_documents_are_read_whatever_the_words(indexes):
    found = retrieve_from(Question("Кто возвёл каменную башню маяка?", "ru", documents=("bees",)), indexes)
    assert [passage.document for passage in found] == ["bees"] * 3


def test_a_folder_is_reused_and_follows_the_documents(tmp_path, monkeypatch):
    index_of("sea", DOCUMENTS, tmp_path)
    monkeypatch.setattr("kbqa.passages.vectors.embed", None)
    fewer = index_of("sea", [BEES], tmp_path)
    assert (len(fewer.words), len(fewer.codes), fewer.words.search(["башн"], 5)) == (3, 3, [])
    assert len(index_of("sea", DOCUMENTS, tmp_path).codes) > 3


def test_codes_find_each_vector_among_thousands():
    vectors = np.random.default_rng(0).normal(size=(3000, 384)).astype(np.float32) / 384**0.5
    rows = np.zeros(3000, [("number", "u4"), ("vector", "f2", (384,))])
    rows["number"], rows["vector"] = np.arange(3000), vectors
    index = CodeIndex().changed((), {5: encoded(rows[:0]), 7: encoded(rows[:1000]), 9: encoded(rows[1000:])})
    assert [index.search(vectors[at], 1) for at in (0, 999, 1000)] == [[(7, 0)], [(7, 999)], [(9, 1000)]]
    assert index.size < 35 * 3000


def test_an_entity_gives_its_sections_in_order_or_those_under_a_heading(indexes):
    def headings(subject, heading=""):
        return [passage.heading for passage in facts_among(subject, indexes, "ru", heading)]

    tied = Item("", entity_iri("sea", "tolbukhin"))
    assert (
        headings(tied) == headings(Item("Толбухина маяка")) == ["", "История", "История › Каменная башня", "Устройство"]
    )
    assert headings(tied, "истории") == headings(tied, "history") == ["История", "История › Каменная башня"]
    assert headings(tied, "кулинария") == headings(Item(LIGHTHOUSE.title, entity_iri("sea", "namesake"))) == []


def test_a_conversation_stays_on_its_subject_and_is_not_told_twice(indexes):
    turns, subject = ["Расскажи о маяке", "А далеко его видно?"], Item(LIGHTHOUSE.title)
    (first,) = conversation_facts(turns, indexes, "ru", subject, limit=1)
    (second,) = conversation_facts(turns, indexes, "ru", subject, [(first.document, first.number)], limit=1)
    assert "миль" in first.text and second.document == first.document and second.text != first.text


def test_the_faq_is_sure_of_a_paraphrase_and_not_of_a_stranger(faq):
    match = answer_among(Question("Я забыл пароль, как его восстановить?", "ru"), [faq])
    assert (match.source, match.evidence[0].document, match.answers[0].text) == ("faq", "password", PAIRS[0].text)
    assert match.confidence > 0.6
    for stranger in ("Кто написал «Онегина»?", "Сколько стоит билет в театр?"):
        assert answer_among(Question(stranger, "ru"), [faq]).confidence < 0.3
    assert answer_among(Question("Как восстановить пароль?", "ru"), [faq_of("empty", [])]) is None


@pytest.mark.parametrize(
    ("stored", "alike", "different"),
    [
        ("Когда начинаются осенние каникулы?", "Когда будут каникулы осенью?", "Когда начинаются зимние каникулы?"),
        ("Когда начинаются каникулы?", "Когда стартуют каникулы?", "Когда заканчиваются каникулы?"),
        ("Как записаться в 1 класс?", "Как записаться в первый класс?", "Как записаться в 10 класс?"),
        ("Есть ли доставка в Казань?", "Есть ли отправка в Казань?", "Есть ли доставка в Самару?"),
        ("Where can I park my car?", "Where can I park my vehicle?", "Where can I park my bike?"),
        ("图书馆几点开门？", "图书馆什么时候开门？", "图书馆几点关门？"),
    ],
)
def test_one_decisive_word_takes_the_faqs_confidence_and_a_synonym_does_not(stored, alike, different):
    faq = faq_of("school", [*PAIRS, Document("pair", stored, "См. сайт.", kind=FAQ)])
    same, other = (answer_among(Question(text, detect_language(text)), [faq]) for text in (alike, different))
    assert same.evidence[0].document == "pair" and same.confidence > 0.6 and other.confidence < 0.35


def test_a_pair_whose_answer_covers_the_other_word_still_answers():
    pair = Document("a", "Когда начинаются каникулы?", "Они начинаются 26 мая и заканчиваются 31 августа.", kind=FAQ)
    assert answer_among(Question("Когда заканчиваются каникулы?", "ru"), [faq_of("school", [pair])]).confidence > 0.6


def test_the_reader_reuses_the_search_that_was_made_for_the_graph(indexes):
    question = Question("Какой высоты башня?", "ru")
    with patch.object(retrieval, "candidates", wraps=retrieval.candidates) as searching:
        snippets, passages = snippets_for(question, indexes), retrieve_from(question, indexes)
        elsewhere = retrieve_from(question, indexes[1:])

    assert passages[0].in_context in snippets and searching.call_count == 2
    assert {each.base for each in elsewhere} == {"land"}
