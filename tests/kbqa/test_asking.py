import pytest

from kbqa.answers import Answer, Evidence, Item, Question
from kbqa.asking import ask, best_of
from kbqa.graph.examples import Example
from kbqa.graph.learning import import_examples
from kbqa.graph.models import ExampleQuestion, PatternSet
from kbqa.store.models import KnowledgeBase
from tests.small_base import ship
from tests.small_graphs import DYNASTY


def guess(source, text, confidence):
    return Answer("short", source, confidence, (Item(text),), evidence=(Evidence(text, source),))


def first(text):
    return [item.text for item in ask(Question(text, "ru"), ["history"]).answers[:1]]


@pytest.fixture
def dynasty(db):
    ship(DYNASTY)


def test_two_unsure_sources_that_agree_give_an_answer():
    answer = best_of([guess("graph", "Лев Николаевич Толстой", 0.4), guess("text", "Толстым", 0.3)], "ru")
    assert (answer.answers[0].text, answer.confidence) == ("Лев Николаевич Толстой", 0.58)
    assert [each.source for each in answer.evidence] == ["graph", "text"]


def test_two_unsure_sources_that_differ_give_none():
    answer = best_of([guess("graph", "Пушкин", 0.4), guess("text", "Толстым", 0.3)], "en")
    assert (answer.kind, answer.answers, answer.sentence) == ("none", (), "Svod does not know.")


def test_a_vetoed_reading_neither_confirms_another_source_nor_speaks_for_it():
    answer = best_of([guess("graph", "Фёдор Достоевский", 0.02), guess("text", "Достоевский", 0.8)], "ru")
    assert (answer.source, answer.confidence, len(answer.evidence)) == ("text", 0.8, 1)


def test_a_word_on_how_to_answer_is_not_part_of_the_question(dynasty):
    assert first("Кто отец Елизаветы Петровны? Ответь кратко.") == ["Пётр I"]


def test_a_stored_pattern_is_in_force_at_once(dynasty):
    assert first("Кто отец Елизаветы Петровны?") == ["Пётр I"]
    PatternSet.objects.create(base=KnowledgeBase.objects.get(), text="кто отец {x} -> {x} / mother")
    assert first("Кто отец Елизаветы Петровны?") == ["Екатерина I"]


def test_stored_examples_change_the_answers_and_are_not_duplicated(dynasty):
    battles = {"Полтавской битвы": "Россия", "битвы при Нарве": "Швеция", "Северной войны": "Россия"}
    examples = [Example("1", f"Фаворит {battle}", (winner,)) for battle, winner in battles.items()]
    assert import_examples("history", examples) == import_examples("history", examples) == 3
    assert ExampleQuestion.objects.count() == 3
    assert first("Фаворит Гангутского сражения") == ["Россия"]


def test_a_premise_that_the_graph_contradicts_is_not_passed_on_to_the_reader(dynasty, monkeypatch):
    monkeypatch.setattr("kbqa.asking.answer_from_text", lambda *_: guess("text", "1721", 0.9))
    assert first("Когда Кутузов подписал Ништадтский мир?") == []
    assert first("Какого роста был Пётр I?") == ["1721"]


@pytest.mark.parametrize(("one", "other"), [("Александр I", "Александр II"), ("2", "2 июля 1904")])
def test_answers_that_only_overlap_do_not_agree(one, other):
    assert best_of([guess("graph", one, 0.4), guess("text", other, 0.4)], "ru").kind == "none"
