"""The documents in a file."""

import hashlib
import json
import re
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from pathlib import PurePath
from typing import Any

from django.utils.translation import gettext as _

from essays.files.reading import read_essay
from essays.files.refusals import RefusedEssay
from essays.files.text import tidy
from kbqa.store.catalogue import Catalogue, title_key
from kbqa.store.document import ARTICLE, FAQ, TEXT, Document
from kbqa.store.errors import StoreError
from kbqa.store.importing.draft import Place
from kbqa.store.importing.files import File, check_lines, check_size
from kbqa.text.headings import unmarked
from kbqa.text.languages import detect_language
from webapp.curation.texts.dumps import check_uploaded_dump, is_dump, read_dump
from webapp.curation.texts.ebooks import Book, read_epub, read_fb2, read_zipped_fb2
from webapp.curation.texts.faq_tables import TABLE_SUFFIXES, faq_rows
from webapp.curation.texts.naming import file_title, title_and_author
from webapp.curation.texts.pages import read_markdown, read_page

_PAGES, _MARKDOWN = (".html", ".htm"), (".md", ".markdown")
_BOOKS = (".txt", ".fb2", ".zip", ".epub", ".docx", ".odt", ".rtf", ".pdf")
TEXT_SUFFIXES = (*_BOOKS, *_PAGES, *_MARKDOWN, ".jsonl", ".xml", ".bz2", *TABLE_SUFFIXES)
FILE_ID = "file-"
MAX_CHARACTERS = 10_000_000  # «Война и мир» has three million.
MAX_DOCUMENTS = 50_000
_LONGEST = {"id": 200, "title": 500, "author": 500, "lang": 20, "work": 200, "source": 500, "entity": 200}
LONGEST_QUESTION = 500
LONGEST_ANSWER = 20_000


class RecordError(StoreError):
    """A line of JSON that gave its `id` and cannot be stored."""

    def __init__(self, message: str, id: str) -> None:
        super().__init__(message)
        self.id = id


def check_text_file(name: str, size: int) -> None:
    if File(name, b"").suffix not in TEXT_SUFFIXES:
        raise StoreError(_("This kind of file cannot be imported. It may be %s.") % ", ".join(TEXT_SUFFIXES))
    check_size(size)


def read_documents(file: File, catalogue: Catalogue) -> Iterator[tuple[Place, Document | StoreError]]:
    """A line of JSON that cannot be read does not stop those after it."""
    try:
        check_text_file(file.name, len(file.data))
        if file.suffix == ".jsonl":
            yield from _records(file)
        elif file.suffix in TABLE_SUFFIXES:
            yield from _pairs(file)
        elif file.suffix in (".xml", ".bz2"):
            yield from ((Place(file.name), article) for article in _dumped(file))
        else:
            yield from ((Place(file.name), _document(book, file.name, catalogue)) for book in _books(file))
    except StoreError as error:
        yield Place(file.name), error


def _books(file: File) -> list[Book]:
    data = file.unpacked()
    if file.suffix == ".epub":
        return [read_epub(data)]
    if file.suffix in (".fb2", ".zip"):
        return read_zipped_fb2(data) if file.suffix == ".zip" or data.startswith(b"PK") else [read_fb2(data)]
    if file.suffix in (".txt", *_PAGES, *_MARKDOWN):
        text = file.text()
        if file.suffix in _MARKDOWN:  # Parsing it is slow.
            _check_length(text)
        read = read_markdown if file.suffix in _MARKDOWN else read_page if file.suffix in _PAGES else Book
        return [read(text)]
    try:
        return [Book(read_essay(f"text{file.suffix}", data, as_book=True, longest=MAX_CHARACTERS))]
    except RefusedEssay as refusal:
        raise StoreError(_("The document cannot be read. Save it as .txt. The reason: %s") % refusal) from refusal


def _dumped(file: File) -> Iterator[Document]:
    if not is_dump(file.name, BytesIO(file.data)):
        raise StoreError(_("This is not a MediaWiki dump."))
    check_uploaded_dump(file.name, BytesIO(file.data))
    return read_dump(file.name, BytesIO(file.data))


def _pairs(file: File) -> Iterator[tuple[Place, Document | StoreError]]:
    if not (rows := list(faq_rows(file))):
        raise StoreError(_("The table has no questions. Head one column “Question” and another “Answer”."))
    return (_numbered(place, fields, file) for place, fields in rows)


def _document(book: Book, name: str, catalogue: Catalogue) -> Document:
    text, title, author = _vetted(book.text), _one_line(book.title), _one_line(book.author)
    if not title:
        title, guessed = title_and_author(catalogue, name, text)
        author = author or guessed
    # Volumes often share a title, so the file's name is part of the id.
    id, language = FILE_ID + _digest(author, title, file_title(name)), _one_line(book.language)[:2].lower()
    return Document(id, title, text, author, language or detect_language(text), source=_one_line(PurePath(name).name))


def _records(file: File) -> Iterator[tuple[Place, Document | StoreError]]:
    check_lines(data := file.unpacked())
    try:
        lines = re.split("\r\n?|\n", data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        raise StoreError(_("This is not a text file. Save it in UTF-8.")) from error
    numbered = list(islice(((number, line) for number, line in enumerate(lines, 1) if line.strip()), MAX_DOCUMENTS + 1))
    if not numbered:
        raise StoreError(_("The file is empty."))
    if len(numbered) > MAX_DOCUMENTS:
        raise StoreError(_("The file has over %d texts. Split it.") % MAX_DOCUMENTS)
    for number, line in numbered:
        yield _numbered(Place(file.name, number), _fields(line.removeprefix("\ufeff")), file)


def _numbered(place: Place, fields: dict[str, Any], file: File) -> tuple[Place, Document | StoreError]:
    try:
        return place, read_record(fields, _one_line(PurePath(file.name).name))
    except StoreError as error:
        id = _one_line(str(fields["id"])) if isinstance(fields.get("id"), str | int) else ""
        return place, RecordError(str(error), id) if id else error


def _fields(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line, strict=False)
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


def read_record(fields: dict[str, Any], file_name: str = "") -> Document:
    """A document, or an FAQ pair."""
    if "text" not in fields and {"question", "answer"} & fields.keys():
        return _pair(fields, _given(fields), file_name)
    if not isinstance(fields.get("text"), str):
        raise StoreError(_('The line is not a text. Write one {"id": …, "title": …, "text": …} a line.'))
    given, text = _given(fields), _vetted(fields["text"])
    title = given["title"] or _one_line(unmarked(text.partition("\n")[0]))
    id = given["id"] or _digest(given["author"], title, text.partition("\n")[0])
    about = (given["work"], given["source"], ARTICLE if given["entity"] else TEXT, given["entity"])
    return Document(id, title, text, given["author"], given["lang"] or detect_language(text), *about)


def _pair(fields: dict[str, Any], given: dict[str, str], file_name: str) -> Document:
    """With no id of its own a pair is known by its question, so a new answer replaces the old one."""
    cells = (fields.get("question"), fields.get("answer"))
    question, answer = (tidy(str(cell)) if isinstance(cell, str | int | float) else "" for cell in cells)
    if not (0 < len(question) <= LONGEST_QUESTION and 0 < len(answer) <= LONGEST_ANSWER):
        message = _("A pair needs a question of up to %(question)d characters and an answer of up to %(answer)d.")
        raise StoreError(message % {"question": LONGEST_QUESTION, "answer": LONGEST_ANSWER})
    id, language = given["id"] or f"faq-{_digest(question)}", given["lang"] or detect_language(question)
    return Document(id, _one_line(question), answer, "", language, source=given["source"] or file_name, kind=FAQ)


def _given(fields: dict[str, Any]) -> dict[str, str]:
    given = {}
    for name, longest in _LONGEST.items():
        value = "" if fields.get(name) is None else fields[name]
        if not isinstance(value, str | int) or len(str(value)) > longest:
            message = _('The field "%(name)s" must be a string of up to %(longest)d characters.')
            raise StoreError(message % {"name": name, "longest": longest})
        given[name] = _one_line(str(value))
    return given


def _check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise StoreError(_("The text has over %d characters. Split it into volumes.") % MAX_CHARACTERS)


def _vetted(text: str) -> str:
    _check_length(text)
    if not (tidied := tidy(text)):
        raise StoreError(_("There is no text in it."))
    return tidied


def _one_line(text: str) -> str:
    return tidy(text).replace("\n", " ")[: _LONGEST["title"]]


def _digest(*parts: str) -> str:
    return hashlib.sha256("|".join(map(title_key, parts)).encode()).hexdigest()[:16]
