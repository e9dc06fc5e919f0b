"""Streams the articles of a MediaWiki XML dump, so that its size does not matter."""

import bz2
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from typing import IO

import mwparserfromhell
from django.utils.translation import gettext as _
from lxml import etree
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from essays.files.text import tidy
from kbqa.command import COMMAND
from kbqa.store.document import ARTICLE, Document
from kbqa.store.errors import StoreError
from kbqa.store.importing.files import MAX_UNPACKED_BYTES, MB, check_stream
from kbqa.text.headings import marked
from kbqa.text.languages import detect_language
from webapp.curation.texts.wikipedia import article_id

MAX_PAGE_BYTES = 10 * MB  # MediaWiki allows 2 MB of text.
_PORTION = 2**16
_DAMAGE = (etree.XMLSyntaxError, OSError, EOFError, zlib.error)
_OPENING_BYTES = 2000
_XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_NOT_TEXT_NAMESPACES = ("-2", "6", "14")  # Media, files and categories.
# A dump names each namespace once. These are the other names that work too.
_NOT_TEXT_LINKS = frozenset(
    "media file image category изображение к 分类 分類 文件 档案 檔案 图像 圖像 图片 圖片".split()  # noqa: SIM905
)
_UNREAD_TAGS = frozenset({"ref", "references", "gallery", "table", "timeline", "imagemap", "math", "score"})
# Cut before parsing, which they would slow threefold.
_NOTES = re.compile(r"<!--.*?-->|<ref\b[^<>]*/>|<ref\b[^<>]*>[^<]*</ref>|__[A-ZА-ЯЁ][A-ZА-ЯЁ_]*?__|'{2,}", re.DOTALL)
# Chinese wikis give a word in each script, as -{zh-hans:…;zh-hant:…}-. The first is kept.
_VARIANTS = re.compile(r"-\{(?:[HT]\|[^{}]*|(?:[A-Z]\|)?(?:\s*zh[\w-]*:([^{};]*)(?:;[^{}]*)?|([^{}]*)))\}-")
_LANGUAGE_TEMPLATE = re.compile(r"lang(-[\w-]+)?|nowrap|nobr|transl|s|число|num")
# Empty brackets and list items, where templates stood.
_LEFTOVERS = re.compile(r" ?\([\s,;:]*\)|(?<=\()[\s,;]+|^[- ]+$", re.MULTILINE)


def is_dump(name: str, stream: IO[bytes]) -> bool:
    try:
        return b"<mediawiki" in _unpacking(name, stream).read(_OPENING_BYTES)
    except _DAMAGE:
        return False


def check_uploaded_dump(name: str, stream: IO[bytes]) -> None:
    try:
        check_stream(_unpacking(name, stream), MAX_UNPACKED_BYTES)
    except StoreError as error:
        message = _("The dump is over %(limit)d MB, unpacked. Import it with %(command)s import_knowledge.")
        raise StoreError(message % {"limit": MAX_UNPACKED_BYTES // MB, "command": COMMAND}) from error


def read_dump(name: str, stream: IO[bytes]) -> Iterator[Document]:
    """The last revision of each article; no redirects, talk or help pages. Raises where the file breaks off."""
    site, not_text, wikitext = "", set(_NOT_TEXT_LINKS), ""
    try:
        for element in _elements(_unpacking(name, stream)):
            match etree.QName(element).localname:
                case "sitename":
                    site = element.text or ""
                case "namespace" if element.get("key") in _NOT_TEXT_NAMESPACES:
                    not_text.add((element.text or "").lower())
                case "revision":
                    is_wikitext = element.findtext("{*}model", "wikitext") == "wikitext"  # Wikidata's pages are JSON.
                    wikitext = element.findtext("{*}text", "") if is_wikitext else ""
                    element.clear()
                case "page":
                    if article := _article(element, wikitext, site, not_text):
                        yield article
                    wikitext = ""
                    element.clear()
                    while element.getprevious() is not None:
                        del element.getparent()[0]
    except _DAMAGE as error:
        raise StoreError(_("The dump is damaged or cut short: %s") % error) from error


def _elements(source: IO[bytes] | io.BufferedIOBase) -> Iterator[etree._Element]:
    """All that lies between two revisions stays in memory, so there may be only so much of it."""
    parser = etree.XMLPullParser(tag=("{*}sitename", "{*}namespace", "{*}revision", "{*}page"), resolve_entities=False)
    held = 0
    while portion := source.read1(_PORTION):  # type: ignore[union-attr]
        if (held := held + len(portion)) > MAX_PAGE_BYTES:
            raise StoreError(_("The dump has a page of over %d MB, or holds no pages.") % (MAX_PAGE_BYTES // MB))
        try:
            parser.feed(portion)
        finally:  # What came before a fault is still read.
            for _event, element in parser.read_events():
                held *= etree.QName(element).localname not in ("revision", "page")
                yield element
    parser.close()


def _unpacking(name: str, stream: IO[bytes]) -> IO[bytes] | io.BufferedIOBase:
    unpackers = {"gz": gzip.open, "bz2": bz2.open}
    unpack = unpackers.get(name.lower().rpartition(".")[2])
    return unpack(stream) if unpack else stream  # type: ignore[operator]


def _article(page: etree._Element, wikitext: str, site: str, not_text: set[str]) -> Document | None:
    if page.findtext("{*}ns", "0") != "0" or page.find("{*}redirect") is not None:
        return None
    code = mwparserfromhell.parse(_VARIANTS.sub(r"\1\2", _NOTES.sub("", wikitext)), skip_style_tags=True)
    title, text = page.findtext("{*}title") or "", tidy(_LEFTOVERS.sub("", _plain(code, not_text)))
    if not (title and text):
        return None
    language = page.getroottree().getroot().get(_XML_LANGUAGE, "").partition("-")[0][:3] or detect_language(text)
    return Document(article_id(language, title), title, text, "", language, "", f"{site}, «{title}»", ARTICLE)


def _plain(code: Wikicode, not_text: set[str]) -> str:
    return "".join(_words(node, not_text) for node in code.nodes)


def _words(node: nodes.Node, not_text: set[str]) -> str:
    match node:
        case nodes.Heading():
            return marked(_plain(node.title, not_text).strip(), node.level)
        case nodes.Wikilink():
            prefix, colon, _rest = str(node.title).lower().partition(":")
            return "" if colon and prefix.strip() in not_text else _plain(node.text or node.title, not_text)
        case nodes.Tag() if node.wiki_markup in ("*", "#"):
            return "- "
        case nodes.Tag():
            is_read = str(node.tag).lower() not in _UNREAD_TAGS
            return _plain(node.contents, not_text) if is_read and node.contents else " " * (node.tag == "br")
        case nodes.Template():
            return _template(node, not_text)
    return str(node.__strip__(normalize=True) or "")


def _template(node: nodes.Template, not_text: set[str]) -> str:
    """Only the wiki can expand a template. These few stand for words in the middle of a sentence."""
    name = str(node.name).strip().lower()
    values = [parameter.value for parameter in node.params if not parameter.showkey]
    if name in ("convert", "cvt"):
        is_range = len(values) > 3 and str(values[1]) in ("-", "–", "to", "and")
        return " ".join(_plain(value, not_text) for value in values[: 4 if is_range else 2])
    return _plain(values[-1], not_text) if values and _LANGUAGE_TEMPLATE.fullmatch(name) else ""
