import pytest

from kbqa.store.base import Base
from kbqa.store.catalogue import Catalogue
from kbqa.store.document import Document
from kbqa.store.textformat import read_files
from tests.small_library import small_base

CATALOGUE = Catalogue(small_base())


@pytest.mark.parametrize(
    ("title", "author", "work"),
    [
        ("«Евгений Онегин»", "Пушкин А.С.", "onegin"),
        ("ЕВГЕНИЙ ОНЕГИН. Роман в стихах", "Александр Пушкин", "onegin"),
        ("Война и мир. Том 1", "Лев Николаевич Толстой", "war"),
        ("Война и мир, т. III", "", "war"),
        ("Мётель", "Пушкин", "snowstorm"),
        ("Пророк", "М. Ю. Лермонтов", "lermontov-prophet"),
        ("Пророк (Пушкин)", "", "pushkin-prophet"),
        ('"Духовной жаждою томим…"*', "А. С. Пушкин", "pushkin-prophet"),
        ("Пророк", "", None),
        ("Парус", "В. С. Высоцкий", None),
        ("Метель", "Л. Н. Толстой", None),
        ("Война и мир", "А. Н. Толстой", None),
    ],
)
def test_a_text_joins_its_work(title, author, work):
    found = CATALOGUE.work_of(Document("id", title, "…", author).heading)
    assert (found and found.id) == work


def test_a_part_has_the_text_of_its_whole():
    have = CATALOGUE.with_text([Document("id", "Повести Белкина", "…").heading])
    assert {work.id for work in have} == {"belkin", "snowstorm"}


def test_an_author_whose_whole_label_is_in_brackets_still_has_works():
    text = "[человек anon] (Аноним)\n[произведение tale] Повесть о Горе\nавтор: anon"
    catalogue = Catalogue(Base(read_files([("a.svod", text)]).entities))
    assert catalogue.work_titled("Повесть о Горе").id == "tale"
