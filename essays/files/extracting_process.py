"""Takes the text out of one PDF or RTF file: the script that `extracting` starts. It imports nothing of Svod's.

The file comes on standard input and the request as JSON in the one argument. The result goes out as JSON.
"""

import json
import re
import sys
from collections.abc import Iterator
from typing import Any

# PDFium joins a line that ends in a hyphen to the next, and puts one of these two codes in the hyphen's place.
_LINE = re.compile("[^\\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
_HYPHENS = str.maketrans("\x02\ufffe\xad\u2010", "----")


def pdf(data: bytes, most_pages: int, most_characters: int) -> dict[str, Any]:
    import pypdfium2 as pdfium

    pages, characters = [], 0
    try:
        if len(document := pdfium.PdfDocument(data)) > most_pages:
            return {"refusal": "pages"}
        for page in document:
            text = page.get_textpage()
            if (characters := characters + text.count_chars()) > most_characters:
                return {"refusal": "characters"}
            has_picture = any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
            pages.append({"lines": list(_lines(text)), "has_picture": has_picture})
            page.close()
        return {"pages": pages, "bookmarks": [(mark.get_title(), mark.level) for mark in document.get_toc()]}
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        return {"refusal": "password" if is_locked else "damage"}


def _lines(page: Any) -> Iterator[tuple[str, float, float, float]]:
    """Each with its left, right and bottom edge."""
    from pypdfium2.raw import FPDFText_GetUnicode

    # Read by index, since the positions in PDFium's own text may differ from those of its boxes.
    text = "".join(chr(FPDFText_GetUnicode(page.raw, index)) for index in range(page.count_chars()))
    for match in _LINE.finditer(text):
        line = match[0].rstrip()
        first, last = (page.get_charbox(match.start() + offset, loose=True) for offset in (0, len(line) - 1))
        yield line.translate(_HYPHENS), first[0], last[2], first[1]


def rtf(data: bytes) -> dict[str, Any]:
    from striprtf.striprtf import rtf_to_text

    return {"text": rtf_to_text(data.decode("cp1251", "replace"), encoding="cp1251", errors="replace")}


def _main() -> None:
    request = json.loads(sys.argv[1])
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (request["memory"],) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (request["seconds"],) * 2)
    try:
        result = (pdf if request["format"] == "pdf" else rtf)(sys.stdin.buffer.read(), **request["options"])
    except (ValueError, LookupError, TypeError, OverflowError):  # What striprtf and a broken font's codes give.
        result = {"refusal": "damage"}
    sys.stdout.write(json.dumps(result))


if __name__ == "__main__":
    _main()
