import re
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialog.attributes.attribute import KEPT_MENTIONS, LONGEST_OBJECT, Attribute, remembered
from dialog.attributes.extraction import attributes_in
from dialog.attributes.lexicon import table
from dialog.attributes.telling import RELATIONS, told
from dialog.evaluation.attributes import run
from kbqa.evaluation.datasets import Datasets
from kbqa.text.languages import detect_language
from kbqa.text.span import Span


def said(text):
    return attributes_in(text, detect_language(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Живу в Великом Новгороде", ["user lives_in Великий Новгород"]),
        ("Я обожаю Анну Ахматову и Блока", ["user likes Анна Ахматова", "user likes Блок"]),
        ("Алгебру я люблю, а геометрию нет", ["user likes алгебра", "user dislikes геометрия"]),
        ("Обожаю «Мастера и Маргариту»", ["user likes Мастер и Маргарита"]),
        ("Люблю цветы", ["user likes цветы"]),
        ("Я дочитал «Капитанскую дочку»", ["user has_read Капитанская дочка"]),
        ("Я работаю поваром на заводе", ["user works_as повар", "user works_at завод"]),
        ("Моя мама учитель, а папа врач", ["мама works_as учитель", "папа works_as врач"]),
        ("у меня нет собаки", ["user not_has_pet собака"]),
        ("Я из Ярославля, а ты откуда?", ["user comes_from Ярославль"]),
        ("I'm Tom, a nurse from Leeds", ["user name Tom", "user works_as nurse", "user comes_from Leeds"]),
        ("i like tea but not coffee", ["user likes tea", "user dislikes coffee"]),
        ("I can’t stand books by Dickens", ["user dislikes books by Dickens"]),
        ("I have a brother and he is an electrician", ["user has_family brother", "brother works_as electrician"]),
        ("I no longer live in Hull", ["user not_lives_in Hull"]),
    ],
)
def test_a_statement_gives_its_triples(text, expected):
    assert [" ".join(each.triple) for each in said(text)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Онегин любит Татьяну",
        "Тургенев жил во Франции и любил охоту",
        "Я жил бы в Риме",
        "Где я живу?",
        "Кто сказал «я люблю грозу»?",
        "у меня завтра контрольная",
        "Peter I founded Petersburg",
        "When did Nicholas I rule Russia?",
        "Do I like Gogol?",
        "I don't hate poetry",
        "I give up",
        "I read that Pushkin died young",
    ],
)
def test_what_is_not_asserted_of_the_user_gives_nothing(text):
    assert said(text) == []


def test_a_known_title_is_not_cut_at_its_conjunction():
    assert [each.object for each in attributes_in("I love War and Peace", "en", [Span(7, 20)])] == ["War and Peace"]


@pytest.mark.parametrize("second", ["Fathers and Sons", '"Fathers and Sons"'])
def test_each_of_several_known_titles_stays_whole(second):
    text = f"I love War and Peace and {second}"
    names = [Span(*match.span()) for match in re.finditer("War and Peace|Fathers and Sons", text)]
    assert [each.object for each in attributes_in(text, "en", names)] == ["War and Peace", "Fathers and Sons"]


_WORDS = (
    "я мне у меня мой мама не нет люблю зовут в на и а , . ? « » 5 любимый хочу I my am not to a and of like have is"
)


@given(st.lists(st.sampled_from(_WORDS.split()) | st.text(max_size=6), max_size=12), st.sampled_from(["ru", "en"]))
def test_any_text_is_read_and_can_be_told_back(words, language):
    found = attributes_in(" ".join(words), language)
    assert all(0 < len(each.object) <= LONGEST_OBJECT and told([each], "ru") and told([each], "en") for each in found)


@pytest.mark.parametrize("piece", ["I like a and ", "я люблю и ", "my favorite ", "«"])
def test_a_long_repetitive_message_is_read_quickly(piece):
    said(piece)
    start = time.process_time()
    said(piece * 2000)
    assert time.process_time() - start < 1


def test_a_later_statement_replaces_only_what_cannot_also_hold():
    known = ()
    for text in ("Я живу в Твери", "Я люблю Блока", "Я люблю Фета", "Я переехал в Самару", "Я не люблю Блока"):
        known = remembered(known, said(text))
    assert [each.triple[1:] for each in known] == [("likes", "Фет"), ("lives_in", "Самара"), ("dislikes", "Блок")]


def test_passing_remarks_do_not_crowd_out_the_rest():
    remarks = [Attribute("user", "mentioned", f"thing {number}") for number in range(300)]
    assert remembered(said("My name is Ann"), remarks) == (*said("My name is Ann"), *remarks[-KEPT_MENTIONS:])


def test_every_relation_of_the_rules_can_be_told():
    english = table("english")
    used = [rule[1] for rule in english["predicates"] + english["phrases"]] + [r[4] for r in table("russian")["rules"]]
    assert {relation.lstrip("-") for relation in used} <= RELATIONS.keys()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Мне 21, живу во Владимире", "вам 21 год; вы живёте во Владимире"),
        ("Я не люблю сказки", "вам не нравятся сказки"),
        ("Мою сестру зовут Катя", "вашу сестру зовут Катя"),
        ("У меня нет кошки", "у вас нет кошки"),
        ("My dad doesn't like opera", "your dad does not like opera"),
        ("My mum lives in an old house", "your mum lives in an old house"),
    ],
)
def test_it_is_told_back_in_agreeing_words(text, expected):
    assert told(said(text), detect_language(text)) == expected


def test_the_suite_meets_its_target_on_the_development_sentences():
    figures = [row for row in run(Datasets(Path(), "dev", only=("own",))) if getattr(row, "target", None)]
    assert len(figures) == 3 and all(figure.value >= figure.target for figure in figures)
