"""Tells when two questions that look alike ask about different things: winter holidays, and autumn ones."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from kbqa.neural.embedding import embed
from kbqa.passages.passage import Passage
from kbqa.text import english_numbers
from kbqa.text.languages import Word, words
from kbqa.text.russian.morphology import normalised, parses
from kbqa.text.russian.numbers import ordinal

# A paragraph of contrasts.txt and a line of it, a kind of number and a number, or the halves of a code such as K2.
Thing = tuple[int | str, int]

_NUMBERS, _YEARS = -1, -2
_CODE = re.compile(r"[A-Z][\w-]*[A-Z][- ]?$")  # "COVID-19" and "SARS-CoV-2" count nothing.
# The least cosine of two words that may stand for each other. Verbs are swapped more freely than nouns.
_NOUNS_ALIKE, _WORDS_ALIKE = 0.55, 0.45


def contrasts(question: str, pair: Passage) -> bool:
    """Whether a decisive word of the pair's question is replaced by one that its answer does not cover either."""
    if names_a_rival(question, pair.title, pair.text):
        return True
    own, other = (_content(text) for text in (question, pair.title))
    added, dropped = own.keys() - other.keys(), other.keys() - own.keys()
    if not (len(added) == len(dropped) == 1 < len(own)) or added <= _content(pair.text).keys():
        return False
    new, old = added.pop(), dropped.pop()
    is_in_its_place = not _neighbours(new, list(own)).isdisjoint(_neighbours(old, list(other)))
    return is_in_its_place and _are_unlike(own[new], other[old])


def names_a_rival(question: str, statement: str, context: str) -> bool:
    """Whether the question has a listed thing that the context lacks, and the statement another of its group."""
    asked, stated, covered = (set(_things(text)) for text in (question, statement, context))
    replaced = {group for group, _ in stated - asked}
    return any(group in replaced for group, _ in asked - stated - covered)


def _neighbours(key: str, keys: list[str]) -> set[tuple[str, str]]:
    at, padded = keys.index(key), ["", *keys, ""]
    return {("before", padded[at]), ("after", padded[at + 2])}


def _content(text: str) -> dict[str, Word]:
    return {word.key: word for word in words(text) if not word.is_stop}


def _are_unlike(one: Word, other: Word) -> bool:
    if not set(_things(one.text)).isdisjoint(_things(other.text)):
        return False
    kinds = {parses(normalised(word.text))[0].pos.replace("INFN", "VERB") for word in (one, other)}
    if len(kinds) > 1:  # «цена» for «стоит» rewords the question. Only Russian words have a kind.
        return False
    first, second = embed([one.text, other.text])
    return float(first @ second) < (_NOUNS_ALIKE if kinds == {"NOUN"} else _WORDS_ALIKE)


def _things(text: str) -> Iterator[Thing]:
    for word in words(text):
        yield from _listed().get(word.key, ())
        if code := re.fullmatch(r"([a-z]+)(\d{1,9})", word.text.lower()):
            yield code[1], int(code[2])
        if (number := _number(word)) and not _CODE.search(text, max(0, word.start - 12), word.start):
            yield _YEARS if 1000 < number < 2100 else _NUMBERS, number


def _number(word: Word) -> int | None:
    if digits := re.match(r"\d+", word.text):
        return int(digits[0])
    if number := english_numbers.ORDINALS.get(word.text.lower()):
        return number
    return None if word.is_stop else ordinal(word.text)  # "I" is a stop word.


@cache
def _listed() -> dict[str, list[Thing]]:
    things: dict[str, list[Thing]] = defaultdict(list)
    _heading, *paragraphs = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").split("\n\n")
    for group, paragraph in enumerate(paragraphs):
        for thing, line in enumerate(paragraph.splitlines()):
            for parts in map(words, line.split()):
                if len(parts) == 1:
                    things[parts[0].key].append((group, thing))
    return dict(things)
