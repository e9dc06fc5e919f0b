import pytest

from kbqa.checking.checker import linker_of
from kbqa.checking.context import read_essay
from kbqa.linking.curated.index import MOST_MATCHES
from kbqa.store.base import Base
from kbqa.store.shipped import builtin_base
from kbqa.text.russian.analysis import analyse


def linked(text, topic="", base="history"):
    essay = read_essay(text, topic, linker_of(builtin_base(base)))
    return {mention.span.of(text): mention.entity.label for passage in essay.passages for mention in passage.mentions}


@pytest.mark.parametrize(
    "name", ["Екатерина 2", "Екатерине Второй", "Екатерины ||", "Екатериной 2-ой", "Екатерина Великая"]
)
def test_a_monarch_in_any_spelling(name):
    assert linked(f"Это {name}.")[name] == "Екатерина II"


@pytest.mark.parametrize(
    ("text", "words", "label"),
    [
        ("Алескандр Невский победил.", "Алескандр Невский", "Александр Невский"),
        ("Был подписан Ништадский мирный договор.", "Ништадский мирный договор", "Ништадтский мир"),
        ("Царь заложил город на Неве.", "заложил город на Неве", "Основание Санкт-Петербурга"),
        ("Прошли земская и судебная реформы 1864 года.", "земская", "Земская реформа"),
        ("Началась Северная война. Эта война шла долго.", "Эта война", "Северная война"),
        ("Пришёл Батый. Он разорил Рязань.", "Он", "Батый"),
    ],
)
def test_typos_paraphrases_and_back_references(text, words, label):
    assert label in linked(text)[words]


def test_initials_do_not_break_the_name_of_an_event():
    assert "Хрущёв" in linked("Отставка Н.С. Хрущёва удивила всех.")["Отставка Н.С. Хрущёва"]


@pytest.mark.parametrize(("topic", "label"), [("1801–1825", "Александр I"), ("1881–1894", "Александр III")])
def test_the_period_tells_which_alexander(topic, label):
    assert linked("Александр любил порядок.", topic)["Александр"] == label


@pytest.mark.parametrize(("topic", "year"), [("1762–1775", "1768"), ("1855–1881", "1877")])
def test_the_period_tells_which_war(topic, year):
    assert year in linked("Шла русско-турецкая война.", topic)["русско-турецкая война"]


@pytest.mark.parametrize("text", ["Ней было трудно управлять.", "Тем самым всё решилось.", "Казаки пришли."])
def test_common_words_are_nobody(text):
    people = {entity.label for entity in builtin_base("history") if entity.group == "person"}
    assert people.isdisjoint(linked(text).values())


def test_a_first_name_is_the_character_of_the_work_at_hand():
    assert "Гроза" in linked("В «Грозе» Островского Катерина тоскует.", base="literature")["Катерина"]
    assert "Катерина" not in linked("Катерина тоскует.", base="literature")


def test_a_monarchs_number_does_not_count_his_deeds():
    assert linked("Это Азовские походы Петра II.")["Азовские походы"] == "Азовские походы"


def test_a_sentence_that_is_a_list_of_first_names_gets_only_so_many_readings():
    [sentence] = analyse("Александр, Иван, Пётр, Николай, " * 25)
    assert MOST_MATCHES < len(linker_of(builtin_base("history")).finder.find(sentence).names) < MOST_MATCHES + 500


def test_a_question_over_many_bases_makes_each_linker_once():
    bases = [Base(()) for _ in range(6)]
    assert [linker_of(base) for base in bases] == [linker_of(base) for base in bases]
