"""The paragraphs of a PDF, put together again from its printed lines."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from django.utils.translation import gettext as _

from essays.files.extracting import extracted
from essays.files.limits import MAX_BOOK_PAGES, MAX_PAGES
from essays.files.refusals import RefusedEssay, scanned, too_long
from kbqa.text.headings import marked
from kbqa.text.russian.morphology import is_known

_PAGE_NUMBER = re.compile(r"[-–—\s]*(?:стр\S*\s*)?\d{1,3}(?:\s*(?:из|/)\s*\d+)?[-–—\s]*", re.IGNORECASE)


@dataclass(frozen=True)
class _Line:
    """Distances are in points; `bottom` counts up from the foot of the page."""

    text: str
    page: int
    left: float
    right: float
    bottom: float

    @property
    def letter_width(self) -> float:
        return (self.right - self.left) / len(self.text)


def read_pdf(data: bytes, longest: int, as_book: bool) -> str:
    most_pages = MAX_BOOK_PAGES if as_book else MAX_PAGES
    found = extracted("pdf", data, longest, most_pages=most_pages, most_characters=2 * longest)
    if found.get("refusal") == "characters":
        raise too_long(longest)
    if found.get("refusal") == "pages":
        raise RefusedEssay(
            _("The PDF is longer than %d pages. Split it.") % most_pages
            if as_book
            else _("The PDF has more than %(limit)d pages. Send one essay.") % {"limit": most_pages}
        )
    pages = [
        [_Line(text, number, *edges) for text, *edges in page["lines"]] for number, page in enumerate(found["pages"])
    ]
    # One scanned page among typed ones would leave part of an essay unchecked without a word.
    pictured = (lines for lines, page in zip(pages, found["pages"], strict=True) if page["has_picture"])
    if not any(pages) if as_book else any(map(_is_blank, pictured)):
        raise scanned()
    levels = {" ".join(title.split()).casefold(): level + 1 for title, level in found["bookmarks"] if as_book}
    paragraphs = _paragraphs(_without_headers(pages)).split("\n")
    return "\n".join(marked(each, levels.get(each.casefold(), 0)) for each in paragraphs)


def _is_blank(page: list[_Line]) -> bool:
    return all(_PAGE_NUMBER.fullmatch(line.text) for line in page)


def _without_headers(pages: list[list[_Line]]) -> list[_Line]:
    """Drop page numbers, and the lines that stand in the same place on every page."""

    def stamp(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.text), round(line.bottom)

    kept = []
    edges = [{*sorted(page, key=lambda line: line.bottom)[:: max(len(page) - 1, 1)]} for page in pages]
    repeats = Counter(stamp(line) for edge in edges for line in edge)
    for page, edge in zip(pages, edges, strict=True):
        headers = {line for line in edge if _PAGE_NUMBER.fullmatch(line.text) or 1 < len(pages) == repeats[stamp(line)]}
        kept += [line for line in page if line not in headers]
    return kept


def _paragraphs(lines: list[_Line]) -> str:
    if not lines:
        return ""
    margin = max(line.right for line in lines)
    steps = [above.bottom - below.bottom for above, below in pairwise(lines) if above.page == below.page]
    leading = median_low(steps or [0])
    pieces = [lines[0].text]
    for above, below in pairwise(lines):
        if re.search(r"\w[-–]$", above.text[-2:]):
            pieces[-1] = join_broken_word(pieces[-1], below.text)
            pieces[-1:] = pieces[-1].rpartition(" ")  # Only the last word is ever copied again.
        else:
            pieces += ["\n" if _starts_paragraph(above, below, margin, leading) else " ", below.text]
    return "".join(pieces)


def _starts_paragraph(above: _Line, below: _Line, margin: float, leading: float) -> bool:
    if below.text[0].islower():
        return False
    first_word_would_fit = margin - above.right > (len(below.text.split()[0]) * 1.3 + 2) * below.letter_width
    is_indented = below.left - above.left > 1.5 * below.letter_width
    follows_a_gap = above.page == below.page and above.bottom - below.bottom > 1.25 * leading
    return first_word_would_fit or is_indented or follows_a_gap


def join_broken_word(before: str, after: str) -> str:
    """«воен-» and «ная» make one word; «русско-» and «турецкая», «1812-» and «1815» keep their hyphen."""
    head, tail = re.search(r"([^\W\d]+)-$", before[-50:]), re.match(r"[^\W\d]+", after)
    if not head or not tail or (tail[0][0].isupper() and not head[1].isupper()):
        return before + after
    first, second = head[1], tail[0]
    is_compound = is_known(f"{first}-{second}") or (min(len(first), len(second)) > 3 and is_known(second))
    return (before if is_compound and not is_known(first + second) else before[:-1]) + after
