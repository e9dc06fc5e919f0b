import pytest

from kbqa.passages.reading.intents import intent_of, is_factual
from kbqa.passages.reading.statements import statements_of

WANTS = {
    "short": [
        "Кто написал «Что делать?»",
        "Как звали няню Пушкина?",
        "Привет! Скажи, где родился Гоголь?",
        "столица Франции",
        "Is Onegin a poet or a landowner?",
        "If it rains, who pays?",
        "你知道李白的出生地吗？",
        "Кто автор «Я вас любил»?",
        "Когда закончилась Вы́боргская операция?",
        "Назовите столицу Перу.",
    ],
    "yes_no": [
        "Был ли Пушкин женат?",
        "Лермонтов погиб на дуэли?",
        "can you turn left on red",
        "李白是诗人吗？",
        "他是不是诗人",
    ],
    "list": [
        "Какие романы написал Гончаров?",
        "Перечислите реформы Петра.",
        "Which countries were allies?",
        "有哪些作品？",
    ],
    "steps": ["Как испечь хлеб?", "How do I reset a password?", "如何安装打印机"],
    "why": ["Почему началась война?", "Каковы причины Смуты?", "Why did he leave?", "他为什么离开？"],
    "about": ["Расскажи о Пушкине", "Кто такой Базаров?", "Can you tell me about Peter the Great?", "介绍一下李白"],
    "definition": ["Что такое опричнина?", "What is a sonnet?", "Объясни, что такое нэп"],
}


@pytest.mark.parametrize(("question", "want"), [(each, want) for want, own in WANTS.items() for each in own])
def test_a_question_wants_its_kind_of_answer(question, want):
    assert is_factual(question)
    assert intent_of(question).want == want


@pytest.mark.parametrize(
    "text",
    [
        "", "???", "Привет, как дела?", "Спасибо!", "Ты любишь стихи?", "Чем занимаешься?", "Расскажи о себе",
        "Напиши стихотворение", "Расскажи анекдот", "Сегодня был длинный день.", "How are you?", "I like cats",
        "What is your favourite book?", "Should I read it?", "Tell me a joke", "你好", "你喜欢什么书？",
    ],
)  # fmt: skip
def test_what_is_not_a_factual_question_is_told_apart(text):
    assert not is_factual(text)


@pytest.mark.parametrize(
    ("question", "subject"),
    [("Расскажи мне про Смуту.", "Смуту"), ("О чём роман «Обломов»?", "«Обломов»"), ("Who was Rurik?", "Rurik")],
)
def test_the_subject_is_found(question, subject):
    assert intent_of(question).subject == subject


@pytest.mark.parametrize(
    ("question", "statement"),
    [
        ("Был ли Иван IV царём?", "Иван IV был царём."),
        ("Есть ли в Харькове метро?", "В Харькове есть метро."),
        ("Правда ли, что Гоголь сжёг рукопись?", "Гоголь сжёг рукопись."),
        ("Was Anton Chekhov a doctor?", "Anton Chekhov was a doctor."),
        ("is there a moon or not", "There is a moon."),
        ("他是不是诗人？", "他是诗人."),
    ],
)
def test_a_question_becomes_a_statement(question, statement):
    assert statements_of(question)[0] == statement


def test_the_statement_is_also_denied():
    assert statements_of("Был ли Пушкин женат?")[1] == "Пушкин не был женат."
    assert statements_of("Did Anton Chekhov write plays?")[1] == "Anton Chekhov did not write plays."
