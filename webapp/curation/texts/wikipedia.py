"""Fetches articles by title from the wiki that the operator has named."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import closing
from urllib.parse import unquote

from django.conf import settings
from django.utils.translation import gettext as _

from essays.files.text import one_line, tidy
from kbqa.store.document import ARTICLE, Document
from kbqa.store.errors import RemoteError, StoreError
from kbqa.text.languages import LANGUAGES
from webapp.curation.texts.mediawiki import Wiki
from webapp.curation.texts.pages import read_page

MOST_TITLES = 200
_LONGEST_TITLE = 255
_LONGEST_ID = 200
_ADDRESS = re.compile(r"https?://[^/]+/(?:(?:wiki|zh(?:-\w+)?)/|w/index\.php\?(?:.*?&)?title=([^&]*))([^?]*)")


def article_id(language: str, title: str) -> str:
    """The same from a dump and by title, so that one updates the other."""
    id = f"wiki-{language}-{title.replace(' ', '_')}"
    return id if len(id) <= _LONGEST_ID else f"wiki-{language}-{hashlib.sha256(title.encode()).hexdigest()[:16]}"


def checked_titles(lines: Iterable[str], language: str) -> list[str]:
    """A pasted address gives only its title: nothing is ever fetched from it."""
    if not settings.WIKIPEDIA_URL:
        raise StoreError(_("No wiki is set. The administrator names one in SVOD_WIKIPEDIA_URL."))
    distinct = list(dict.fromkeys(filter(None, map(_title_in, lines))))
    if language not in LANGUAGES or not 0 < len(distinct) <= MOST_TITLES or max(map(len, distinct)) > _LONGEST_TITLE:
        raise StoreError(_("Give from 1 to %d titles, one a line, and the language: ru, en or zh.") % MOST_TITLES)
    return distinct


def _title_in(line: str) -> str:
    typed = one_line(line).partition("#")[0]
    if address := _ADDRESS.match(typed):
        typed = address[1].replace("+", " ") if address[1] else address[2]
    return one_line(unquote(typed).replace("_", " "))


def fetch_articles(titles: Iterable[str], language: str) -> tuple[list[Document], list[str]]:
    """The articles, and why the others could not be had. It stops when the wiki does."""
    url, articles, errors = settings.WIKIPEDIA_URL.replace("{language}", language), [], []
    with closing(Wiki(url, "SVOD_WIKIPEDIA_URL")) as wiki:
        for title in titles:
            try:
                articles.append(_article(wiki, title, language))
            except StoreError as error:
                errors.append(f"«{title}»: {error}")
                if isinstance(error, RemoteError):
                    break
    return list({article.id: article for article in articles}.values()), errors  # Two titles may lead to one page.


def _article(wiki: Wiki, title: str, language: str) -> Document:
    page = wiki.parse(title)
    if not page and language == "zh":  # The page may be named in the other script, which parsing does not try.
        page = next(map(wiki.parse, wiki.existing([title])), None)
    if not page or not (text := tidy(read_page(page["text"]).text)):
        raise StoreError(_("The wiki has no such page."))
    if "disambiguation" in page.get("properties", {}):
        raise StoreError(_("This page only lists namesakes. Give the title of one of them."))
    title = one_line(page["title"])
    source = f"{wiki.host}, «{title}»"
    return Document(article_id(language, title), title, text, language=language, source=source, kind=ARTICLE)
