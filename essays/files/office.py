"""The text of .docx and .odt files, as it reads with every tracked change accepted."""

import re
from collections.abc import Iterator
from io import BytesIO

from django.utils.translation import gettext as _
from lxml import etree

from essays.files.limits import MAX_MARKUP, MAX_UNPACKED_BYTES, MEGABYTE
from essays.files.refusals import RefusedEssay, damaged, encrypted, scanned, too_intricate, unsupported
from kbqa.store.importing.archives import Archive, BadArchive, HugeArchive, UnusualArchive
from kbqa.text.headings import marked
from kbqa.text.markup import tag_count

_WORD_PART = re.compile(r"word/document\d*\.xml")
_HEADING_STYLE = re.compile(r"heading (\d)", re.IGNORECASE)
# Fallback repeats a text box for old readers; pPr holds tab stops, which are not tabs.
_WORD_SKIPPED = {"del", "moveFrom", "Fallback", "pPr", "rPr"}
_WORD_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_ODT_SKIPPED = {"tracked-changes", "annotation", "note", "title", "desc", "binary-data"}
_ODT_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}


def read_office(data: bytes, with_headings: bool = False) -> str:
    try:
        return _text(Archive(BytesIO(data), MAX_UNPACKED_BYTES), with_headings)
    except HugeArchive as error:
        raise RefusedEssay(
            _("The document unpacks to more than %(limit)d MB, far more than an essay. Paste its text instead.")
            % {"limit": MAX_UNPACKED_BYTES // MEGABYTE}
        ) from error
    except UnusualArchive as error:  # Office programs use only deflate.
        raise unsupported() from error
    except (BadArchive, etree.XMLSyntaxError) as error:
        raise damaged() from error


def _text(archive: Archive, with_headings: bool) -> str:
    names = archive.namelist()
    if any(entry.flag_bits & 1 for entry in archive.infolist()) or (
        "META-INF/manifest.xml" in names and b"encryption-data" in archive.read("META-INF/manifest.xml")
    ):
        raise encrypted()
    if part := next(filter(_WORD_PART.fullmatch, names), None):
        body = _parse(archive, part)
        if with_headings and "word/styles.xml" in names:
            _mark_word_headings(body, _parse(archive, "word/styles.xml"))
        text = "".join(_word_text(body))
    elif "content.xml" in names and (body := _parse(archive, "content.xml").find("{*}body/{*}text")) is not None:
        for heading in body.iter("{*}h") if with_headings else ():
            level = _attribute(heading, "outline-level")[:2]
            heading.text = marked(heading.text or "", int(level) if level.isdecimal() else 1)
        text = "".join(_odt_text(body))
    else:
        raise unsupported()
    if not text.strip() and any(name.startswith(("word/media/", "Pictures/")) for name in names):
        raise scanned()
    return text


def _parse(archive: Archive, name: str) -> etree._Element:
    if tag_count(content := archive.read(name)) > MAX_MARKUP:
        raise too_intricate()
    return etree.fromstring(content, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))


def _local_name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _attribute(element: etree._Element | None, name: str) -> str:
    values = () if element is None else element.items()
    return next((str(value) for key, value in values if str(key).rpartition("}")[2] == name), "")


def _mark_word_headings(body: etree._Element, styles: etree._Element) -> None:
    """A style's id depends on Word's language; its name does not."""
    levels = {}
    for style in styles.iter("{*}style"):
        if named := _HEADING_STYLE.fullmatch(_attribute(style.find("{*}name"), "val")):
            levels[_attribute(style, "styleId")] = int(named[1])
    for paragraph in body.iter("{*}p"):
        level = levels.get(_attribute(paragraph.find("{*}pPr/{*}pStyle"), "val"), 0)
        if (first := next(paragraph.iter("{*}t"), None)) is not None:
            first.text = marked(first.text or "", level)


def _word_text(body: etree._Element) -> Iterator[str]:
    joined = {mark.getparent().getparent().getparent() for mark in body.iterfind(".//{*}pPr/{*}rPr/{*}del")}
    for event, element in (walk := etree.iterwalk(body, ("start", "end"))):
        name = _local_name(element)
        if event == "end":
            if name == "p" and element not in joined:  # A deleted mark joins two paragraphs.
                yield "\n"
        elif name in _WORD_SKIPPED:
            walk.skip_subtree()
        elif name == "t" or name in _WORD_CHARACTERS:
            yield _WORD_CHARACTERS.get(name) or element.text or ""


def _odt_text(parent: etree._Element, in_paragraph: bool = False) -> Iterator[str]:
    for element in parent:
        name = _local_name(element)
        if name in _ODT_CHARACTERS:
            yield _ODT_CHARACTERS[name]
        elif name not in _ODT_SKIPPED:
            is_paragraph = name in ("p", "h")
            if in_paragraph or is_paragraph:
                yield (element.text or "").replace("\n", " ")
            yield from _odt_text(element, in_paragraph or is_paragraph)
            if is_paragraph:
                yield "\n"
        if in_paragraph:
            yield (element.tail or "").replace("\n", " ")
