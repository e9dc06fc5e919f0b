"""Lays out statements around one node for templates/graphs/_picture.html: the node on top, the rest in two columns."""

import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from kbqa.answers import Edge, Item

MOST_DRAWN = 14
WIDTH, BOX_WIDTH, BOX_HEIGHT = 440, 178, 62
CENTRE_WIDTH, CENTRE_HEIGHT = 300, 50
_GAP, _TOP = 10, 72
_LETTERS, _CAPTION_LETTERS, _CENTRE_LETTERS = 21, 26, 32


@dataclass(frozen=True)
class Box:
    """`x` is its middle, `y` its top, and `lines` each have their baseline. `arrow` is the data of an SVG path."""

    item: Item
    left: int
    x: int
    y: int
    width: int
    height: int
    lines: tuple[tuple[int, str], ...]
    caption: str = ""
    property: str = ""
    arrow: str = ""
    is_inverse: bool = False


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    centre: Box
    boxes: tuple[Box, ...]

    def has_inverse(self) -> bool:
        return any(box.is_inverse for box in self.boxes)


def picture_of(centre: Item, edges: Sequence[Edge]) -> Picture | None:
    """Of the first MOST_DRAWN edges, each of which has `centre` at one end."""
    drawn = sorted(list(dict.fromkeys(edges))[:MOST_DRAWN], key=lambda edge: (edge.subject != centre, edge.property))
    if not drawn:
        return None
    rows = (len(drawn) + 1) // 2
    boxes = tuple(_box(centre, edge, *divmod(place, rows), rows) for place, edge in enumerate(drawn))
    lines = _lines(centre.text, _CENTRE_LETTERS, CENTRE_HEIGHT // 2 + 6)
    top = Box(centre, (WIDTH - CENTRE_WIDTH) // 2, WIDTH // 2, 1, CENTRE_WIDTH, CENTRE_HEIGHT, lines)
    return Picture(WIDTH, _TOP + rows * (BOX_HEIGHT + _GAP), top, boxes)


def _box(centre: Item, edge: Edge, column: int, row: int, rows: int) -> Box:
    is_inverse, side = edge.subject != centre, 1 if column else -1
    item = edge.subject if is_inverse else edge.value
    left, top = WIDTH - BOX_WIDTH - 1 if column else 1, _TOP + row * (BOX_HEIGHT + _GAP)
    start, end, middle = (
        WIDTH // 2 + side * (4 * (rows - row) - 2),
        left + BOX_WIDTH * (1 - column),
        top + BOX_HEIGHT // 2,
    )
    arrow = f"M{start} {CENTRE_HEIGHT + 1}V{middle - 6}q0 6 {side * 6} 6H{end}"
    lines = _lines(item.text, _LETTERS, top + 44)
    role = _("under “%(property)s”") % {"property": edge.property} if is_inverse else edge.property
    caption = _wrapped(role, _CAPTION_LETTERS, 1)[0]
    x = left + BOX_WIDTH // 2
    return Box(item, left, x, top, BOX_WIDTH, BOX_HEIGHT, lines, caption, role, arrow, is_inverse)


def _lines(text: str, letters: int, middle: int) -> tuple[tuple[int, str], ...]:
    lines = _wrapped(text, letters, 2)
    return tuple((middle - 8 * (len(lines) - 1) + 16 * place, line) for place, line in enumerate(lines))


def _wrapped(text: str, letters: int, most: int) -> list[str]:
    """SVG does not wrap text. A Chinese character is about as wide as two letters."""
    is_wide = any(unicodedata.east_asian_width(letter) == "W" for letter in text[:200])
    width = letters // 2 + 1 if is_wide else letters
    lines = textwrap.wrap(text[:200], width) or [""]
    return [*lines[: most - 1], f"{' '.join(lines[most - 1 :])[: width - 1]}…"] if len(lines) > most else lines
