import pytest

from dialog.attributes.attribute import USER, Attribute
from dialog.attributes.recommending import MOST_TASTES, recommendation
from dialog.skills.advice import Advice
from dialog.skills.memory import Memory
from tests.scripted_world import small_graph, talk


def last(*turns):
    return talk([Advice(), Memory()], *turns)[-1]


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (["Я Аня, мне 15"], "Приятно познакомиться, Аня! Запомню: вам 15 лет."),
        (["Меня зовут Аня", "как меня зовут"], "С ваших слов, вас зовут Аня."),
        (["Я люблю чай", "Я не люблю кофе", "Что я не люблю?"], "С ваших слов, вам не нравится кофе."),
        (["My dog is called Rex", "I'm Ann", "What's my dog's name?"], "You told me that your dog's name is Rex."),
        (["I'm Ann", "Where do I live?"], "I don't know: you haven't told me."),
        (
            ["I'm Ann", "I live in York", "What do you know about me?"],
            "You told me that your name is Ann; you live in York.",
        ),
    ],
)
def test_what_was_said_is_told_back(turns, expected):
    assert last(*turns).reply.text == expected


@pytest.mark.parametrize(
    ("order", "left"),
    [
        ("Забудь, где я живу", ["Аня", "кошка"]),
        ("забудь про кошку", ["Аня", "Тверь"]),
        ("Забудь это", ["Аня", "Тверь"]),
        ("Забудь всё, что я говорила про кошку", ["Аня", "Тверь"]),
        ("Забудь всё про Пушкина", ["Аня", "Тверь", "кошка"]),
        ("Забудь, что такое Тверь?", ["Аня", "Тверь", "кошка"]),
        ("Удали всё, что ты обо мне знаешь", []),
        ("Forget everything about me", []),
        ("Не забудь, где я живу", ["Аня", "Тверь", "кошка"]),
    ],
)
def test_only_what_is_asked_is_forgotten(order, left):
    assert [each.object for each in last("Я Аня, живу в Твери", "У меня есть кошка", order).attributes] == left


@pytest.mark.parametrize(
    "text",
    [
        "Где жил Гоголь?",
        "What did Gogol suggest?",
        "Кто написал «Мой брат играет на кларнете»?",
        "Who wrote My Name Is Red?",
    ],
)
def test_a_question_about_something_else_is_left_to_other_skills(text):
    assert last("Я Аня", text).skill == "fallback"


def test_advice_suits_most_tastes_and_carries_its_source():
    reply = last("Я люблю комедии", "Мне нравится Гоголь", "Что мне почитать?").reply
    assert "«Ревизор»" in reply.text and [each.source for each in reply.evidence] == ["Учебник"]


def test_advice_skips_the_disliked_the_read_and_the_already_offered():
    assert "The Seagull" in last("I like comedy but I hate Gogol", "What should I read?").reply.text
    turns = ["Я люблю Гоголя", "Я читал «Ревизора»", "Посоветуй книгу", "Что-нибудь ещё"]
    first, second = (outcome.reply for outcome in talk([Advice(), Memory()], *turns)[2:])
    assert "«Шинель»" in first.text and "не нашёл" in second.text and not second.evidence


@pytest.mark.parametrize("asking", ["Посоветуй книгу", "Can you recommend something to read?"])
def test_a_request_for_any_book_follows_the_users_taste(asking):
    assert last("Я люблю Чехова", asking).reply.entities[0].id.endswith("seagull")


def test_with_no_known_taste_advice_asks_for_one():
    asking, advising = talk([Advice(), Memory()], "Посоветуй что-нибудь", "Чехов")
    assert asking.reply.text.endswith("?") and "«Чайка»" in advising.reply.text


def test_advice_skips_what_was_read_however_many_books_ago():
    later = [Attribute(USER, "has_read", f"Том {number}") for number in range(MOST_TASTES)]
    attributes = [Attribute(USER, "has_read", "Чайка"), *later]
    assert recommendation(small_graph(), ["Чехов"], later).entity.endswith("seagull")
    assert recommendation(small_graph(), ["Чехов"], attributes) is None
