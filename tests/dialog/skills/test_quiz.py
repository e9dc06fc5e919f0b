import pytest

from dialog.askable import askables
from dialog.quiz.judging import verdict
from kbqa.builtin import BASES
from kbqa.store.rdf.joining import joined
from kbqa.store.rdf.snapshots import current_graph
from kbqa.store.rdf.vocabulary import entity_iri

YEARS = {"родился": "1818", "умер": "1883", "Муму": "1852", "Рудин": "1855"}


def right_answer(reply):
    return next(year for word, year in YEARS.items() if word in reply.text.rpartition("Вопрос")[2])


def test_a_round_explains_a_miss_keeps_the_score_and_asks_nothing_twice(talk):
    first = talk("Давай викторину по Тургеневу")
    assert not first.entities and not first.evidence
    second = talk(str(int(right_answer(first)) + 2))
    assert right_answer(first) in second.text and "на 2 года" in second.text and second.evidence
    third = talk(f"наверное, в {right_answer(second)} году?")
    assert third.text.startswith("Верно!")
    fourth = talk("не знаю")
    assert {right_answer(each) for each in (first, second, third, fourth)} == set(YEARS.values())
    assert "2 из 4" in talk(right_answer(fourth)).text


def test_a_quiz_waits_while_the_user_asks_something_else(talk):
    question = talk("Quiz me on the 18th century").text.partition("Question")[2]
    assert "Gogol" in talk("Who wrote Dead Souls?").text
    assert talk("back to the quiz").text.endswith(question)
    assert talk("stop").text == "The quiz is over."


def test_a_pasted_address_does_not_change_the_language(talk):
    assert "Вопрос 2" in talk("Давай викторину по Тургеневу", "https://school.example/the/page").text


def test_a_quiz_without_a_theme_is_on_what_was_last_spoken_of(talk):
    assert "тема — Иван Сергеевич Тургенев" in talk("Когда умер Тургенев?", "викторина").text


@pytest.mark.parametrize(
    ("subject", "relation", "right", "wrong"),
    [
        ("literature/mumu", "author", ["Тургенев", "тургеньев", "это был И. С. Тургенев", "Turgenev"], ["Гоголь"]),
        ("literature/mumu", "author", ["не Гоголь, а Тургенев"], ["не Тургенев", "Гоголь или Тургенев", "1852"]),
        ("history/poltava", "leader", ["Пётр Первый", "петром 1"], ["Александр I", "Пётр III"]),
        ("history/borodino", "date", ["1812", "26 августа 1812 г.", "в 812-м", "eighteen twelve"], ["1813", "давно"]),
        ("history/borodino", "date", ["в тысяча восемьсот двенадцатом году"], ["1811 1812 1813"]),
    ],
)
def test_an_answer_counts_in_any_form(talk, subject, relation, right, wrong):
    graph = joined(map(current_graph, BASES))
    [question] = (each for each in askables(entity_iri(*subject.split("/")), graph, "ru") if each.relation == relation)
    assert [answer for answer in right + wrong if verdict(answer, question, graph, "ru").is_right] == right
