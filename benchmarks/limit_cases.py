"""An input past each stated limit, and awkward texts that are just within theirs."""

import bz2
import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from benchmarks import limit_doors as doors
from benchmarks.installation import ESSAY
from benchmarks.limit_doors import Command, Door
from tests.oversized import MB, archive, docx, empty_files, gzipped, pdf, workbook


class Case(NamedTuple):
    limit: str
    door: Door | Command
    input: Callable[[], Any]


AWKWARD = {
    "prose": ESSAY,
    "no spaces": "Пётросновалгород",
    "no sentence ends": "после того как Пётр I в 1703 году основал Петербург и победил шведов, а ",
    "only numbers": "1812 г 1703, 26.08.1812 1801–1825 ",
    "one name": "Александр ",
    "open quotes": "«Евгений Онегин (А. С. ",
}

_CHECK, _IMPORT = Command(("check_essay",)), Command(("import_knowledge", "--base", "limits"))
_DRAWN_TEXT = b"BT /F 9 Tf (Text) Tj ET "
_ROW = '<row r="{0}"><c r="A{0}"><v>1812</v></c></row>'.format
_TRIPLE = b"<urn:a> <urn:b> <urn:c> .\n"
_THREE_TRIPLES = "?a ?b ?c . ?d ?e ?f . ?g ?h ?i"


def filled(text: str, length: int) -> str:
    return (text * (length // len(text) + 1))[:length]


def _letters(length: int) -> str:
    return filled("Пётр основал город ", length - 1) + "."


def _text_file(length: int) -> doors.File:
    return "a.txt", _letters(length).encode("cp1251")


def _record(**fields: Any) -> doors.File:
    return "a.jsonl", json.dumps({"id": 1, **fields}, ensure_ascii=False).encode()


def _small_files(count: int) -> dict[str, bytes]:
    return {f"{number}.txt": b"Text." for number in range(count)}


def _many_styles() -> doors.File:
    styles = f"<styleSheet><cellXfs>{'<xf/>' * MB}</cellXfs></styleSheet>"
    return "a.xlsx", workbook(_ROW(1), parts={"xl/styles.xml": styles})


def _each(limit: str, input: Callable[[], Any], *ways: Door | Command) -> Iterator[Case]:
    return (Case(limit, way, input) for way in ways)


PAST = [
    *_each("File, 20 MB", lambda: ("a.txt", bytes(21 * MB)), doors.essay_file, doors.essay_page, _CHECK),
    *_each(".docx unpacked, 20 MB", lambda: ("a.docx", docx(" " * 100 * MB)), doors.essay_file, doors.essay_page),
    Case(".odt unpacked, 20 MB", doors.essay_file, lambda: ("a.odt", archive({"content.xml": bytes(100 * MB)}))),
    Case("Tags, 500,000", doors.essay_file, lambda: ("a.docx", docx("<w:p/>" * 3 * MB))),
    Case("Tags, 500,000", doors.essay_file, lambda: ("a.html", b"<p>" * 6 * MB)),
    Case("Tags, 500,000", doors.essay_file, lambda: ("a.rtf", b"{\\rtf1 " + b"{" * 19 * MB)),
    Case("Nested tags, 256", doors.essay_file, lambda: ("a.docx", docx("<w:p>" * 9000 + "</w:p>" * 9000))),
    Case("Files in a .docx, 50,000", doors.essay_file, lambda: ("a.docx", empty_files(400_000))),
    Case("PDF pages, 100", doors.essay_file, lambda: ("a.pdf", pdf(101))),
    *_each("PDF memory, 512 MB", lambda: ("a.pdf", pdf(1, _DRAWN_TEXT * 4 * MB)), doors.essay_file, _CHECK),
    Case("PDF time, 5 s", doors.essay_file, lambda: ("a.pdf", pdf(100, b"0 0 m 9 9 l S " * MB))),
    Case("Essay, 100,000 characters", doors.essay_text, partial(_letters, 100_001)),
    *_each("Essay, 100,000 characters", partial(_text_file, 20 * MB), doors.essay_file, doors.essay_page),
    *_each("Upload, 500 files", lambda: list(_small_files(501).items()), doors.class_files, doors.class_page),
    Case("Files in a ZIP, 500", doors.class_files, lambda: [("a.zip", archive(_small_files(501)))]),
    Case("Files in a ZIP, 500", doors.class_page, lambda: [("a.zip", empty_files(2_000_000))]),
    Case(
        "ZIP unpacked, 200 MB",
        doors.class_files,
        lambda: [("a.zip", archive(dict.fromkeys(_small_files(11), bytes(20 * MB))))],
    ),
    Case("No ZIP in a ZIP", doors.class_files, lambda: [("a.zip", archive({"b.zip": archive(_small_files(1))}))]),
    Case("Upload, 200 MB", doors.class_files, lambda: [("a.zip", bytes(201 * MB))]),
    Case("Request, 256 MB", doors.essay_file, lambda: ("a.txt", bytes(257 * MB))),
    *_each("Text in a request, 8 MB", lambda: "a" * 9 * MB, doors.question, doors.linking_page),
    *_each("Question, 1,000 characters", partial(_letters, 1001), doors.question, doors.question_page),
    Case("Question, 1,000 characters", Command(("ask", "--file")), lambda: _record(question=_letters(1001))),
    Case("A line of .jsonl, 20 MB", Command(("ask", "--file")), lambda: ("a.jsonl.gz", gzipped(300, b"a"))),
    Case("Chat turn, 2,000 characters", doors.chat_turn, partial(_letters, 2001)),
    Case("Chat turn, 2,000 characters", Command(("chat", "--file")), lambda: _record(turns=[_letters(2001)])),
    *_each("Linking, 50,000 characters", partial(_letters, 50_001), doors.linking, doors.linking_page),
    Case("Summary, 1,000,000 characters", doors.summary, lambda: [_letters(1_000_001)]),
    *_each("Summary, 1,000,000 characters", partial(_text_file, 20 * MB), doors.summary_page, Command(("summarize",))),
    Case("Summary, 2,000 documents", doors.summary, lambda: ["Text."] * 2001),
    Case("Summary, 60,000 stops", doors.summary, lambda: ["A. " * 300_000]),
    *_each("Uploaded import, 20 MB", lambda: ("a.csv", bytes(21 * MB)), doors.table_import, doors.import_page),
    *_each(".gz unpacked, 100 MB", lambda: ("a.csv.gz", gzipped(3000, b"a")), doors.table_import, _IMPORT),
    Case(".xlsx unpacked, 100 MB", doors.table_import, lambda: ("a.xlsx", workbook(" " * 101 * MB))),
    Case("Rows, 50,000", doors.table_import, lambda: ("a.csv", "Парад;1945\n".encode() * 500_000)),
    Case("Rows, 50,000", doors.table_import, lambda: ("a.xlsx", workbook(_ROW(1) + _ROW(1_048_576)))),
    Case("Lines, 3 million", doors.table_import, lambda: ("a.svod.gz", gzipped(90, b"a\n"))),
    Case("Cells, 25 million", doors.table_import, lambda: ("a.csv.gz", gzipped(90, b";"))),
    Case("Tags of a sheet, 4 million", doors.table_import, lambda: ("a.xlsx", workbook("<row/>" * 10 * MB))),
    Case("Tags of styles, 300,000", doors.table_import, _many_styles),
    Case(".epub unpacked, 100 MB", doors.text_import, lambda: ("a.epub", archive({"a": bytes(101 * MB)}))),
    Case("Files in a .zip, 50,000", doors.text_import, lambda: ("a.zip", empty_files(400_000))),
    Case("Tags of a book, 1 million", doors.text_import, lambda: ("a.fb2.gz", gzipped(90, b"<p/>"))),
    Case("Nested tags of a page, 400", doors.text_import, lambda: ("a.html", b"<div>" * 900_000)),
    Case("Book, 2,000 PDF pages", doors.text_import, lambda: ("a.pdf", pdf(2001))),
    Case("Book, 10 million characters", doors.text_import, lambda: ("a.md.gz", gzipped(90, b"a *b* "))),
    Case("Documents in a file, 50,000", doors.text_import, lambda: ("a.jsonl", b'{"text": "A."}\n' * MB)),
    Case("FAQ answer, 20,000 characters", doors.text_import, lambda: _record(question="Кто?", answer="я" * 20_001)),
    Case(
        "Uploaded dump, 100 MB",
        doors.text_import,
        lambda: ("a.xml.bz2", bz2.compress(b"<mediawiki>") + bz2.compress(b" " * 10 * MB) * 1000),
    ),
    Case("A page of a dump, 10 MB", _IMPORT, lambda: ("a.xml.gz", gzipped(3000, b"<a/>", b"<mediawiki>"))),
    Case("Uploaded graph, 1 GB", doors.graph_import, lambda: ("a.nt.gz", gzipped(3000, _TRIPLE))),
    Case("Bad triples, 10,000", doors.graph_import, lambda: ("a.nt", _TRIPLE + b"<urn:a> .\n" * MB)),
    Case("Graph's JSON, 50 MB", doors.graph_import, lambda: ("a.json.gz", gzipped(90, b"1", b'{"id":"Q1","labels":['))),
    Case("Names of an entry, 200", doors.entry, lambda: {"names": [{"text": "Пир"}] * 201}),
    Case(
        "Facts of an entry, 1,000", doors.entry, lambda: {"statements": [{"property": "date", "time": "1812"}] * 1001}
    ),
    Case("Scenario, 50,000 characters", doors.scenario_page, lambda: "state a\n" * 500_000),
    Case("SPARQL, 20,000 characters", doors.sparql, lambda: "ASK {}" + " " * 20_000 + "#"),
    Case("SPARQL, 10,000 rows", doors.sparql, lambda: f"SELECT * {{ {_THREE_TRIPLES} }}"),
    Case("SPARQL, 32 MB", doors.sparql, lambda: f'SELECT ("{"a" * 9000}" AS ?long) {{ ?a ?b ?c }} LIMIT 9000'),
    Case("SPARQL, 1 GB of memory", doors.sparql, lambda: f"SELECT * {{ {_THREE_TRIPLES} }} ORDER BY ?c"),
    Case("SPARQL, 10 s", doors.sparql, lambda: f"SELECT (COUNT(*) AS ?all) {{ {_THREE_TRIPLES} }}"),
]

WITHIN = [
    *(
        Case(f"{limit}: {kind}", door, partial(filled, text, length))
        for limit, door, length in (
            ("Essay, 100,000 characters", doors.essay_text, 100_000),
            ("Question, 1,000 characters", doors.question, 1000),
            ("Chat turn, 2,000 characters", doors.chat_turn, 2000),
            ("Linking, 50,000 characters", doors.linking, 50_000),
        )
        for kind, text in AWKWARD.items()
    ),
    *(
        Case(f"Summary, 1,000,000 characters: {kind}", doors.summary, lambda text=text: [filled(text, 1_000_000)])  # type: ignore[misc]
        for kind, text in AWKWARD.items()
        if filled(text, 1_000_000).count(".") < 60_000
    ),
    Case("File, 20 MB: a picture", doors.essay_file, lambda: ("a.rtf", b"{\\rtf1 \xff{\\pict %b}}" % (b"0f" * 9 * MB))),
    Case("Tags, 500,000", doors.essay_file, lambda: ("a.docx", docx("<w:p/>" * 499_000 + "<w:t>Пётр</w:t>"))),
]

# These use up the account, so they come last.
EXHAUSTING = [
    Case("Conversations, 500", doors.until_refused, lambda: ("POST", "chat/conversations/", 501)),
    Case("Requests, 1,200 a minute", doors.until_refused, lambda: ("GET", "", 5000)),
]
