"""Excel keeps a date as the number of days since 1900. With its format lost, one from 1900–1905 looks like a year."""

import re

from django.utils.translation import gettext as _

from kbqa.store.importing.columns import Layout, cell, is_date
from kbqa.store.typed_times import read_period
from kbqa.text.russian.dates import LAST_YEAR

_YEARLIKE = range(1899, 1908)  # Those years, and one or two on either side.
_NEAR = range(1880, 1930)  # A year like this is no stranger among them.


def day_number_faults(rows: list[list[str]], layout: Layout) -> dict[int, str]:
    """By row from 1: numbers too large for a year, numbers among such, and numbers between two days of that time."""
    from openpyxl.utils.datetime import from_excel  # A heavy import.

    faults = {}
    for column in layout.dates:
        filled = [(n, cell(row, column)) for n, row in enumerate(rows, 1) if n > layout.first_row and cell(row, column)]
        numbers = {at: int(text) for at, (_n, text) in enumerate(filled) if re.fullmatch(r"[1-9][0-9]{2,4}", text)}
        unformatted = sum(number > LAST_YEAR for number in numbers.values()) > 1
        for at, number in numbers.items():
            around = [text for _n, text in (*filled[max(at - 1, 0) : at], *filled[at + 1 : at + 2])]
            out_of_place = number not in _NEAR and len(around) == 2 and all(map(_is_early_day, around))
            if unformatted or out_of_place or number > LAST_YEAR:
                message = _(
                    "%(number)d may be Excel's number for %(date)s. "
                    "Format the cell as a date, or write “г.” after a year."
                )
                faults[filled[at][0]] = message % {"number": number, "date": f"{from_excel(number):%d.%m.%Y}"}
    return faults


def _is_early_day(text: str) -> bool:
    start = read_period(text, day_first=True)[0] if is_date(text) else None
    return start is not None and start.day > 0 and start.year in _YEARLIKE
