"""Small files that unpack or parse into far too much, for the tests and for `./run benchmark limits`."""

import gzip
import zipfile
import zlib
from collections.abc import Mapping
from io import BytesIO

import openpyxl

MB = 2**20


def archive(parts: Mapping[str, str | bytes], compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    with zipfile.ZipFile(buffer := BytesIO(), "w", compression, compresslevel=1) as file:
        for name, content in parts.items():
            file.writestr(name, content)
    return buffer.getvalue()


def docx(body: str, **parts: str) -> bytes:
    xml = f'<w:document xmlns:w="urn:w" xmlns:mc="urn:mc"><w:body>{body}</w:body></w:document>'
    return archive({"word/document.xml": xml, **parts})


def empty_files(count: int) -> bytes:
    """The table of contents of an archive, which is all that listing it reads, with one entry many times over."""
    one = archive({"a": ""})
    start, end = one.index(b"PK\x01\x02"), one.index(b"PK\x05\x06")
    entries = one[start:end] * count
    return one[:start] + entries + one[end : end + 12] + len(entries).to_bytes(4, "little") + one[end + 16 :]


def gzipped(megabytes: int, filling: bytes, opening: bytes = b"") -> bytes:
    return gzip.compress(opening) + gzip.compress(filling * (MB // len(filling) + 1)) * megabytes


def workbook(rows: str, compression: int = zipfile.ZIP_DEFLATED, parts: Mapping[str, str] | None = None) -> bytes:
    """`rows` are the sheet's own markup."""
    openpyxl.Workbook().save(buffer := BytesIO())
    with zipfile.ZipFile(buffer) as blank:
        files = {name: blank.read(name) for name in blank.namelist()}
    sheet = f'<worksheet xmlns="{openpyxl.xml.constants.SHEET_MAIN_NS}"><sheetData>{rows}</sheetData></worksheet>'
    return archive({**files, "xl/worksheets/sheet1.xml": sheet, **(parts or {})}, compression)


def pdf(pages: int, content: bytes = b"BT /F 9 Tf 50 700 Td (Text) Tj ET ") -> bytes:
    """Every page draws the same `content`. It has no table of offsets, which readers rebuild."""
    packed = zlib.compress(content, 1)
    font = b"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%b]>>" % (pages, b"".join(b"%d 0 R " % (4 + page) for page in range(pages))),
        b"<</Length %d/Filter/FlateDecode>>stream\n%b\nendstream" % (len(packed), packed),
        *[b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 3 0 R%b>>" % font] * pages,
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"
