"""Cuts names and texts into the same pieces, and gives each the key that it is indexed under.

A key needs no dictionary, so a million names are indexed in a minute or two. The dictionary is asked only about the
words of a text, in `readings`.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from kbqa.store.times import ROMAN, to_roman
from kbqa.text import english_numbers
from kbqa.text.chinese import HAN, simplified
from kbqa.text.english import folded
from kbqa.text.russian.morphology import normalised, stem
from kbqa.text.russian.numbers import ORDINALS, roman

_LETTER = rf"[^\W\d_{HAN}]"
_PIECE = re.compile(
    rf"[{HAN}&$]|\d+(?:(?:st|nd|rd|th|-[а-я]{{1,3}})\b)?|(?P<possessive>(?<=\w)['’]s\b)"
    rf"|{_LETTER}(?:{_LETTER}|[\u0300-\u036f\u00ad\u200b-\u200d])*",
    re.IGNORECASE,
)
_NUMBERS = {
    **{letters.lower(): number for letters, number in ROMAN.items()},
    **english_numbers.ORDINALS,
    **{stem(word): number for word, number in ORDINALS.items() if number <= 20},
}
_SOFT_END = re.compile("(?<=...)[иь]$")  # The stem of «Японии» keeps a letter that the stem of «Япония» loses.
_SAME = {"&": "and", "saint": "st", "mount": "mt"}


class Piece(NamedTuple):
    """A word, a number or one Chinese character. `word` is its `text` folded."""

    start: int
    end: int
    text: str
    word: str
    key: str

    @property
    def capital(self) -> bool:
        return self.text[0].isupper()


def pieces(text: str) -> list[Piece]:
    """Punctuation, "the" and "'s" are no pieces: people drop them and add them at will."""
    found = (Piece(*m.span(), m[0], *_folded(m[0])) for m in _PIECE.finditer(text) if not m["possessive"])
    return [piece for piece in found if piece.word not in ("the", "")]


def is_russian(word: str) -> bool:
    return "а" <= word[0] <= "я"


def is_latin(word: str) -> bool:
    return "a" <= word[0] <= "z"


def is_han(word: str) -> bool:
    return word[0] >= "\u3040"


def key_of(word: str) -> str:
    """Of a folded word: without its Russian ending, and in digits if it is a number in any spelling."""
    if digits := re.match(r"\d+", word):
        return digits[0]
    key = _SOFT_END.sub("", stem(word)) if is_russian(word) else _SAME.get(word, word)
    return str(_NUMBERS.get(key, key))


@lru_cache(maxsize=100_000)
def _folded(written: str) -> tuple[str, str]:
    if written.startswith("Х") and (number := roman(written)):  # «Карл ХII», with a Cyrillic letter.
        return to_roman(number).lower(), str(number)
    word = written.lower() if written.isascii() else normalised(unicodedata.normalize("NFKC", written))
    if word and is_han(word):
        word = simplified(word)
    elif not word.isascii() and not is_russian(word):
        word = folded(word)
    return word, word and key_of(word)
