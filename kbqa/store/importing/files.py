"""Opens the files of an import: text, or sheets of cells."""

import csv
import gzip
import io
import operator
import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import PurePath
from typing import IO, Any

from django.utils.translation import gettext as _

from kbqa.store.errors import StoreError
from kbqa.store.importing.archives import MAX_ENTRIES, Archive, HugeArchive
from kbqa.store.importing.columns import is_date
from kbqa.text.encodings import OLD_CYRILLIC, decoded
from kbqa.text.markup import tag_count

MB = 2**20
MAX_BYTES, MAX_UNPACKED_BYTES = 20 * MB, 100 * MB
MAX_ROWS, MAX_COLUMNS = 50_000, 50
MAX_LINES, MAX_CELLS = 3_000_000, 25_000_000  # Blank ones too, and Excel may save a million blank rows.
MAX_WORKBOOK_ROWS = 500_000
MAX_SHEET_TAGS, MAX_STYLE_TAGS = 4_000_000, 300_000
SUFFIXES = (".svod", ".csv", ".tsv", ".txt", ".xlsx")
_SAMPLE = 20_000

Rows = list[list[str]]


@dataclass(frozen=True)
class File:
    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    def unpacked(self) -> bytes:
        if not self.name.lower().endswith(".gz"):
            return self.data
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(self.data)).read(MAX_UNPACKED_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise StoreError(_("The file is damaged, or is not a .gz archive.")) from error
        check_unpacked(len(data))
        return data

    def text(self) -> str:
        check_lines(data := self.unpacked())
        if (text := decoded(data, also=OLD_CYRILLIC)) is None:
            raise StoreError(_("This is not a text file. Save it in UTF-8."))
        return unicodedata.normalize("NFC", text)

    def is_table(self) -> bool:
        """Tells a .txt table of dates from a .txt book: most of its lines have a date between separators."""
        lines = [line for line in self.text()[:_SAMPLE].splitlines() if line.strip(' ;\t,|"')]
        rows = ([cell.strip(' "') for cell in re.split("[;\t,|]", line)] for line in lines)
        return 2 * sum(len(row) > 1 and any(map(is_date, row)) for row in rows) >= len(lines) > 0

    def sheets(self, delimiters: str = ";\t,|") -> list[tuple[str, Rows]]:
        """Each sheet's name for messages, and its cells as text."""
        return list(_workbook(self)) if self.suffix == ".xlsx" else [(self.name, _delimited(self.text(), delimiters))]


def check_file(name: str, size: int) -> None:
    """All that can be refused without reading the file."""
    if File(name, b"").suffix not in SUFFIXES:
        raise StoreError(_("This kind of file cannot be imported. Save it as .xlsx, .csv or .svod."))
    check_size(size)


def check_size(size: int) -> None:
    if not size:
        raise StoreError(_("The file is empty."))
    check_unpacked(size)


def check_upload(size: int) -> None:
    """An upload waits in the database, so it has a lower limit than a file that the command reads."""
    if size > MAX_BYTES:
        raise StoreError(_("The file is over %d MB. Split it, or compress it to .gz.") % (MAX_BYTES // MB))


def check_unpacked(size: int, limit: int | None = None) -> None:
    if size > (limit := limit or MAX_UNPACKED_BYTES):
        raise StoreError(_("Unpacked, the file is over %d MB. Split it.") % (limit // MB))


def check_stream(stream: IO[bytes] | io.BufferedIOBase, limit: int) -> None:
    """Unpacking is far quicker than parsing, so an upload is measured first. Its reader will tell of any damage."""
    size = 0
    with suppress(OSError, EOFError, zlib.error):
        while portion := stream.read(MB):
            check_unpacked(size := size + len(portion), limit)


def check_lines(data: bytes) -> None:
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise StoreError(_("The file has over %d lines. Split it.") % MAX_LINES)


def opened_archive(data: bytes, kind: type[Archive] = Archive) -> Archive:
    try:
        archive = kind(io.BytesIO(data), MAX_UNPACKED_BYTES)
    except HugeArchive as error:
        raise StoreError(_("The archive has over %d files. Split it.") % MAX_ENTRIES) from error
    check_unpacked(archive.unpacked_size)
    return archive


def _capped(rows: Iterable[list[str]]) -> Rows:
    kept: Rows = []
    for number, row in enumerate(rows):
        if number < MAX_ROWS:
            kept.append(row)
        elif any(row) or number > MAX_LINES:
            raise _too_many_rows(MAX_ROWS)
    return kept


def _too_many_rows(limit: int) -> StoreError:
    return StoreError(_("The table has over %d rows. Split it.") % limit)


def _too_many_cells() -> StoreError:
    return StoreError(_("The table has too many cells or styles. Copy the filled cells to a new file, or split it."))


def _delimited(text: str, delimiters: str) -> Rows:
    """The separator is the one that sets dates apart: csv.Sniffer is misled by a title and by lists of people."""

    def reader(text: str, delimiter: str) -> Any:
        return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)

    def dated_rows(delimiter: str) -> tuple[int, int]:
        split = [row for row in reader(text[:_SAMPLE], delimiter) if len(row) > 1]
        return sum(any(map(is_date, row)) for row in split), len(split)

    delimiter = max(delimiters, key=dated_rows)
    if text.count(delimiter) > MAX_CELLS:
        raise _too_many_cells()
    rows = reader(text, delimiter)
    try:
        return _capped([cell.strip() for cell in row[:MAX_COLUMNS]] for row in rows)
    except csv.Error as error:
        raise StoreError(
            _("The table cannot be read at line %d: look for an unclosed quote.") % rows.line_num
        ) from error


class _WorkbookArchive(Archive):
    """openpyxl streams the sheets and strings that it opens, and makes an object of every tag that it reads whole."""

    def open(self, *args: Any, most_tags: int = MAX_SHEET_TAGS, **kwargs: Any) -> io.BytesIO:
        if tag_count((part := super().open(*args, **kwargs)).getvalue()) > most_tags:
            raise _too_many_cells()
        return part

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        return self.open(name, most_tags=MAX_STYLE_TAGS).getvalue()


def _workbook(file: File) -> Iterator[tuple[str, Rows]]:
    from openpyxl.reader.excel import ExcelReader

    data, sheets = file.unpacked(), []
    try:
        archive = opened_archive(data, _WorkbookArchive)
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.archive = archive
        reader.read()
        for sheet in (sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"):
            sheets.append((sheet.title, _sheet(sheet)))
            if sum(len(rows) for _title, rows in sheets) > MAX_WORKBOOK_ROWS:
                raise _too_many_rows(MAX_WORKBOOK_ROWS)
    except StoreError:
        raise
    except Exception as error:  # openpyxl lets through whatever its ZIP and XML readers raise.
        raise StoreError(_("The workbook is damaged or has a password. Save it again as .xlsx.")) from error
    yield from ((f"{file.name}, {title}" if len(sheets) > 1 else file.name, rows) for title, rows in sheets)


def _sheet(sheet: Any) -> Rows:
    from openpyxl.cell.read_only import EMPTY_CELL
    from openpyxl.utils import range_boundaries

    sheet.reset_dimensions()  # Some programs write a wrong size, and a read-only sheet believes it.
    absent = (EMPTY_CELL,) * MAX_COLUMNS
    rows = _capped(
        ["" if cell is EMPTY_CELL else _cell_text(cell) for cell in row]
        if any(map(operator.is_not, row, absent))
        else [""] * MAX_COLUMNS
        for row in sheet.iter_rows(max_col=MAX_COLUMNS)
    )
    # A read-only sheet does not tell its merged cells, and a full one makes an object for every cell of them.
    with sheet._get_source() as source:
        merges = re.findall(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', source.read())
    for merge in merges[:MAX_ROWS]:
        left, top, right, bottom = (edge or 0 for edge in range_boundaries(merge.decode()))
        if left == right and left <= MAX_COLUMNS:
            for row in rows[top:bottom]:
                row[left - 1] = rows[top - 1][left - 1]
    return rows


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date):
        shown = re.sub(r'\[.*?\]|".*?"', "", cell.number_format.lower())
        return value.strftime("%d.%m.%Y" if "d" in shown else "%m.%Y" if "m" in shown else "%Y")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, float):  # Excel takes 08.1810 for a number, and drops its last zero.
        return f"{value:.4f}"
    return "" if value is None else unicodedata.normalize("NFC", str(value)).strip()
