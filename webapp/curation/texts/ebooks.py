"""Reads FictionBook and EPUB files."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import unquote

from django.utils.translation import gettext as _
from lxml import etree, html

from kbqa.store.errors import StoreError
from kbqa.store.importing.archives import Archive, BadArchive
from kbqa.store.importing.files import File, opened_archive
from kbqa.text.markup import tag_count
from webapp.curation.texts.markup import local_name, make_heading, mark_headings, text_of

MAX_TAGS = 1_000_000  # «Война и мир» has about 40,000.
MAX_DEPTH = 400


@dataclass(frozen=True)
class Book:
    text: str
    title: str = ""
    author: str = ""
    language: str = ""


def read_fb2(data: bytes) -> Book:
    root = _xml(data)
    if local_name(root) != "FictionBook":
        raise _damaged()
    about = "{*}description/{*}title-info/{*}"
    names = (root.findtext(f"{about}author/{{*}}{part}-name") or "" for part in ("first", "middle", "last"))
    for title in root.iterfind(".//{*}section/{*}title"):
        make_heading(title, len(list(title.iterancestors("{*}section"))))
    bodies = (text_of(body, _is_note_mark) for body in root.iterfind("{*}body"))
    name, language = (root.findtext(about + field) or "" for field in ("book-title", "lang"))
    return Book("\n".join(bodies), name, " ".join(names), language)


def read_zipped_fb2(data: bytes) -> list[Book]:
    with _archive(data) as archive:
        names = [name for name in archive.namelist() if name.lower().endswith(".fb2") and "__MACOSX" not in name]
        if not names:
            raise StoreError(_("The archive has no .fb2 books. Unpack it and send its files."))
        return [read_fb2(archive.read(name)) for name in names]


def read_epub(data: bytes) -> Book:
    with _archive(data) as archive:
        path = _xml(archive.read("META-INF/container.xml")).findall(".//{*}rootfile")[0].get("full-path", "")
        package, folder = _xml(archive.read(path)), posixpath.dirname(path)
        files = {item.get("id"): unquote(item.get("href", "")) for item in package.iterfind("{*}manifest/{*}item")}
        order = dict.fromkeys(files[item.get("idref")] for item in package.iterfind("{*}spine/{*}itemref"))
        chapters = [posixpath.normpath(posixpath.join(folder, name)) for name in order]
        if "META-INF/encryption.xml" in archive.namelist():  # It may list only the fonts.
            locked = _xml(archive.read("META-INF/encryption.xml")).iterfind(".//{*}CipherReference")
            if any(unquote(reference.get("URI", "")) in chapters for reference in locked):
                raise StoreError(_("The book is protected against copying (DRM). Send an unprotected one."))
        text = "\n".join(_chapter(archive.read(name)) for name in chapters)
    title, author, language = (package.findtext(f".//{{*}}{field}") or "" for field in ("title", "creator", "language"))
    return Book(text, title, author, language)


def _chapter(data: bytes) -> str:
    page = parse_html(File("", data).text() if data.strip() else "")
    mark_headings(page)
    return text_of(page, _is_note_mark)


def parse_html(source: str) -> etree._Element:
    """HTML's parser knows entities such as &nbsp;, which XML's would drop."""
    _check_tags(data := re.sub(rb"(?i)</(?:html|body)\s*>", b"", source.encode()))  # A browser reads on past these.
    # At a limit of its own the parser stops without a word: 10 MB of an inline picture, or 256 unclosed tags.
    page = etree.fromstring(data, html.HTMLParser(encoding="utf-8", huge_tree=True)) if data.strip() else None
    if page is not None and page.xpath(f"boolean({'/*' * MAX_DEPTH})"):
        raise _too_intricate()
    return html.Element("html") if page is None else page


def _is_note_mark(element: etree._Element) -> bool:
    return local_name(element) == "a" and (element.get("type") == "note" or element.get("epub:type") == "noteref")


def _xml(data: bytes) -> etree._Element:
    _check_tags(data)
    try:
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise StoreError(_("The book's markup is broken: %s") % error.msg) from error


def _check_tags(data: bytes) -> None:
    if tag_count(data) > MAX_TAGS:
        raise _too_intricate()


def _too_intricate() -> StoreError:
    return StoreError(_("The book has far more markup than a text needs. Save it as .txt."))


@contextmanager
def _archive(data: bytes) -> Iterator[Archive]:
    try:
        yield opened_archive(data)
    except (BadArchive, LookupError) as error:
        raise _damaged() from error


def _damaged() -> StoreError:
    return StoreError(_("The book is damaged, has a password, or is not what its name says."))
