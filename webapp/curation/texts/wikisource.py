"""Finds a work in Russian Wikisource and gathers its text.

A work's page is «Title (Surname)». It holds the text, or lists chapters, editions or namesakes; chapters and editions
are mostly its subpages.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from lxml import etree, html

from essays.files.text import tidy
from kbqa.store.base import Base
from kbqa.store.catalogue import plain_title, surname, title_key
from kbqa.store.records import Entity
from webapp.curation.texts.markup import local_name, text_of
from webapp.curation.texts.mediawiki import Wiki

MAX_PAGES = 1000  # «Война и мир» has 361 chapters.
_MOST_NAMES, _MOST_TRIES, _SEARCH_PORTIONS = 4, 3, 2
_SHORTEST_TEXT, _LONGEST_CONTENTS = 40, 1500
_LONGEST_SEARCH = 300  # Wikimedia refuses a longer one, as it does an empty one.
_NOT_TO_A_PAGE = frozenset({"new", "extiw", "external", "mw-file-description"})
_FURNITURE = frozenset(
    [
        "headertemplate",
        "header_notes",
        "ws-noexport",
        "noprint",
        "mw-editsection",
        "reference",
        "mw-cite-backlink",
        "toc",
        "pagenum",
        "ws-pagenum",
        "linenum",
        "linenumleft",
        "linenumright",
        "licensetemplate",
        "licenseContainer",
        "ws-header",
        "navbox",
        "metadata",
    ]
)
_EDITION = re.compile(r"\b(?:ДО|ВТ|СО|П?СС)\b|(?i:верси|редакци|издани)|\b(?:1[6-9]|20)\d\d\b")
_EDITION_LISTS = "Списки_редакций"
_WHOLE_TEXT = re.compile(r"/(?:весь текст|полный текст|текст целиком)$", re.I)
_UNWANTED = re.compile(r"\bДО\b|(?i:вариант|чернов|ранн\w+ редакци|примечани|комментари)")


@dataclass(frozen=True)
class Page:
    """`links` are in the page's order. `is_contents`: beside its links it has next to no text."""

    title: str
    text: str
    links: list[str]
    is_contents: bool
    is_ambiguous: bool
    lists_editions: bool


class TooManyPagesError(Exception):
    pass


class Finder:
    """Reads one work, each page once."""

    def __init__(self, wiki: Wiki, base: Base, work: Entity) -> None:
        self._wiki = wiki
        names = (plain_title(name.text) for name in work.names if name.language == "ru")
        self._names = list(dict.fromkeys(names))[:_MOST_NAMES]
        self._surname = next((surname(writer) for writer in base.values(work, "author")), "")
        self._seen: set[str] = set()

    def find(self) -> tuple[str, str] | None:
        """The title of the work's page, and the whole text."""
        for title in islice(self._candidates(), _MOST_TRIES):
            if text := self._gather(title):
                return title, text
        return None

    def _candidates(self) -> Iterator[str]:
        if not self._names:
            return
        titles = (f"{name} ({self._surname})" if self._surname else name for name in self._names)
        spellings = dict.fromkeys(each for title in titles for each in (title, title.replace("ё", "е")))
        yield from self._wiki.existing(list(spellings))
        if not (words := f"{title_key(self._names[0])} {self._surname}"[-_LONGEST_SEARCH:].strip()):
            return
        found = self._wiki.query(list="search", srsearch=words, srnamespace="0", srlimit="25", srprop="")
        for portion in islice(found, _SEARCH_PORTIONS):
            yield from (hit["title"] for hit in portion.get("search", ()) if self._is_the_work(hit["title"]))

    def _is_by_the_writer(self, title: str) -> bool:
        note = re.search(r"\(([^()]*)\)$", title)
        return f" {title_key(self._surname)} " in f" {title_key(note[1])} " if note and self._surname else False

    def _is_the_work(self, title: str) -> bool:
        if "/" in plain_title(title) or not (self._is_by_the_writer(title) or (not self._surname and "(" not in title)):
            return False
        key = title_key(plain_title(title))
        return any(
            key == name or (name.count(" ") > 1 and name in title_key(title)) for name in map(title_key, self._names)
        )

    def _gather(self, title: str) -> str:
        if not (page := self._read(title)):
            return ""
        if page.is_ambiguous:
            return self._first_of(self._meant(page.links))
        below = [link for link in page.links if link.startswith(f"{page.title}/")]
        if not below and page.is_contents:
            below = self._subpages(page.title)
        below = [link for link in below if not _UNWANTED.search(link.removeprefix(page.title))]
        below = [link for link in below if not _WHOLE_TEXT.search(link)] or below  # It repeats the chapters.
        editions = [link for link in below if _EDITION.search(link.removeprefix(f"{page.title}/").partition("/")[0])]
        parts = [link for link in below if link not in editions]
        if page.is_contents and not parts:
            if editions:
                return self._one_edition(page.title, editions)
            same = [
                link for link in page.links if self._is_the_work(link.partition("/")[0]) and not _UNWANTED.search(link)
            ]
            if same or page.lists_editions:
                return self._first_of(same)
            parts = [link for link in page.links if self._is_by_the_writer(link)]  # A cycle.
        own = "" if page.is_contents else page.text
        return "\n".join(filter(None, [own, *map(self._gather, parts)]))

    def _meant(self, links: list[str]) -> list[str]:
        """Of one writer's namesakes, the one whose first line the base gives."""
        fitting = [link for link in links if self._is_the_work(link)]
        by_line = [link for link in fitting if any(title_key(name) in title_key(link) for name in self._names[1:])]
        return by_line or (fitting if len(fitting) == 1 else [])

    def _one_edition(self, title: str, links: list[str]) -> str:
        def edition(link: str) -> str:
            return link.removeprefix(f"{title}/").partition("/")[0]

        for name in dict.fromkeys(map(edition, links)):
            if text := "\n".join(filter(None, (self._gather(link) for link in links if edition(link) == name))):
                return text
        return ""

    def _first_of(self, titles: list[str]) -> str:
        return next(filter(None, map(self._gather, titles[:_MOST_TRIES])), "")

    def _subpages(self, title: str) -> list[str]:
        portions = self._wiki.query(list="allpages", apprefix=f"{title}/", apfilterredir="nonredirects", aplimit="max")
        titles = [page["title"] for portion in portions for page in portion.get("allpages", ())]
        return sorted(titles, key=lambda each: re.sub(r"\d+", lambda number: number[0].zfill(6), each))

    def _read(self, title: str) -> Page | None:
        if title in self._seen:
            return None
        if len(self._seen) >= MAX_PAGES:
            raise TooManyPagesError
        parsed = self._wiki.parse(title)
        is_new = parsed and parsed["title"] not in self._seen
        self._seen |= {title, parsed["title"]} if parsed else {title}
        return _page(parsed) if parsed and is_new else None


def _page(parsed: dict) -> Page:
    root = html.fragment_fromstring(parsed["text"], create_parent="div")
    for element in [element for element in root.iter("*") if _is_furniture(element)]:
        element.drop_tree()
    # By class, since the form of the address depends on the wiki's settings and on its parser.
    anchors = [a for a in root.iter("a") if a.get("title") and _NOT_TO_A_PAGE.isdisjoint(a.get("class", "").split())]
    links = list(dict.fromkeys(anchor.get("title", "") for anchor in anchors))
    prose = tidy(text_of(root, skip=lambda element: local_name(element) == "li" or element in anchors))
    below = any(link.startswith(parsed["title"].partition("/")[0] + "/") for link in links)
    lists_editions = any(each["category"] == _EDITION_LISTS for each in parsed.get("categories", ()))
    is_contents = lists_editions or len(prose) < (_LONGEST_CONTENTS if below else _SHORTEST_TEXT)
    is_ambiguous = "disambiguation" in parsed.get("properties", ()) and not lists_editions and not below
    return Page(parsed["title"], tidy(text_of(root)), links, is_contents, is_ambiguous, lists_editions)


def _is_furniture(element: etree._Element) -> bool:
    return not _FURNITURE.isdisjoint([*element.get("class", "").split(), element.get("id", "")])
