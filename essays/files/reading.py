"""Reading an essay from a file. The content decides the format: a file's name often lies."""

from pathlib import PurePath
from typing import IO

from django.utils.translation import gettext as _

from essays.files.html import is_html, read_html
from essays.files.limits import MAX_CHARACTERS, MAX_FILE_BYTES, MEGABYTE
from essays.files.office import read_office
from essays.files.pdf import read_pdf
from essays.files.refusals import RefusedEssay, damaged, encrypted, scanned, too_long, unsupported
from essays.files.rtf import read_rtf
from essays.files.text import decode, tidy

SUFFIXES = (".docx", ".odt", ".rtf", ".txt", ".pdf", ".html", ".htm")
_ARCHIVES = (".zip", ".rar", ".7z", ".gz", ".tar")
PICTURES = (".jpg", ".jpeg", ".png", ".heic", ".webp", ".tif", ".tiff", ".bmp", ".gif", ".djvu")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_limited(file: IO[bytes]) -> bytes:
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise too_large()
    return data


def too_large() -> RefusedEssay:
    return RefusedEssay(
        _("The file is larger than %(limit)d MB. Remove its pictures or paste the text instead.")
        % {"limit": MAX_FILE_BYTES // MEGABYTE}
    )


def read_essay(name: str, data: bytes, as_book: bool = False, longest: int = MAX_CHARACTERS) -> str:
    """`as_book`: headings are marked as in Markdown, and a PDF may be long and have pictures.

    Only a text far past `longest` is refused here, since tidying it would take a gigabyte. The caller counts exactly.
    """
    text = _extract(PurePath(name).suffix.lower(), data, as_book, longest)
    if len(text) - sum(map(text.count, " \r\n")) > 2 * longest:
        raise too_long(longest)
    return tidy(text)


def _extract(suffix: str, data: bytes, as_book: bool, longest: int) -> str:
    if not data:
        return ""
    if suffix in _ARCHIVES and b"word/document" not in data and b"opendocument" not in data[:100]:
        raise RefusedEssay(_("This is an archive. An assignment takes a ZIP with no other archive inside it."))
    if data.startswith(b"PK"):
        return read_office(data, as_book)
    if b"%PDF-" in data[:1024]:
        return read_pdf(data, longest, as_book)
    if data.startswith(b"{\\rtf"):
        return read_rtf(data, longest)
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:  # Word wraps a .docx with a password in its old container.
            raise encrypted()
        raise RefusedEssay(_("This is an old Word file (.doc). Open it, choose “Save as” and save it as .docx."))
    if suffix in (".txt", ".text", ".md", ".html", ".htm", ""):
        text = decode(data)
        return read_html(text) if suffix.startswith(".htm") or is_html(text) else text
    if suffix in PICTURES:
        raise scanned()
    raise damaged() if suffix in SUFFIXES else unsupported()
