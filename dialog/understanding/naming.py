"""Whether some words are a way to name an entity that is already in view."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz

from kbqa.answers import Item
from kbqa.store.rdf.graph import Graph
from kbqa.text import english_numbers
from kbqa.text.languages import words
from kbqa.text.russian.numbers import ordinal

_ALIKE = 80


def marks_of(text: str) -> set[str]:
    """The words' keys, with every way to write a numeral as one."""
    found = set()
    for word in words(re.sub(r"(?<=\d)(?:-?[а-я]{1,3}|st|nd|rd|th)\b", "", text)):
        written = word.text.upper() if re.fullmatch("[ivx]+", word.text) else word.text
        if number := english_numbers.ORDINALS.get(written.lower()) or ordinal(written):
            found.add(str(number))
        elif not word.is_stop:
            found.add(word.key)
    return found


def names_of(item: Item, graph: Graph) -> list[str]:
    return [name for each in graph.card(item.id).names.values() for name in each] if item.id else [item.text]


def covers(texts: Iterable[str], marks: set[str]) -> bool:
    """A slip in a long word is forgiven."""
    own = {mark for text in texts for mark in marks_of(text)}
    return all(
        mark in own or (mark.isalpha() and len(mark) > 4 and any(fuzz.ratio(mark, each) >= _ALIKE for each in own))
        for mark in marks
    )
