import pytest

from kbqa.store.errors import StoreError
from tests.webapp.curation.texts.test_wikisource import PAGES, REDIRECTS, wiki
from webapp.curation.texts.wikipedia import checked_titles, fetch_articles

__all__ = ["wiki"]


@pytest.fixture(autouse=True)
def _wikipedia(wiki, settings, monkeypatch):
    settings.WIKIPEDIA_URL = settings.WIKISOURCE_URL
    monkeypatch.setitem(PAGES, "Маяк", "<p>Башня.")
    monkeypatch.setitem(PAGES, "燈塔", "<p>一種塔。")
    monkeypatch.setitem(REDIRECTS, "Морской маяк", "Маяк")


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("Что_делать?", "Что делать?"),
        ("https://ru.wikipedia.example/wiki/Что_делать%3F?oldid=5#Сюжет", "Что делать?"),
        ("https://en.wikipedia.example/w/index.php?oldid=5&title=C%2B%2B+Builder&action=history", "C++ Builder"),
        ("https://zh.wikipedia.example/zh-cn/灯塔", "灯塔"),
    ],
)
def test_an_address_gives_its_title(line, title):
    assert checked_titles([line], "ru") == [title]


def test_only_a_known_language_gets_into_the_host_name():
    with pytest.raises(StoreError):
        checked_titles(["Маяк"], "a.example/")


def test_a_page_that_cannot_exist_stops_nothing_and_a_page_comes_once():
    articles, errors = fetch_articles(["Special:Random", "Маяк", "Морской маяк"], "ru")
    assert [each.title for each in articles] == ["Маяк"] and len(errors) == 1


def test_a_chinese_title_finds_its_page_in_the_other_script():
    articles, errors = fetch_articles(["灯塔"], "zh")
    assert [each.id for each in articles] == ["wiki-zh-燈塔"] and not errors
