"""Words as the quote index sees them: letters only, whatever the edition's spelling or the word's case."""

import re
import zlib
from dataclasses import dataclass
from functools import lru_cache

from kbqa.text.russian.morphology import normalised, stem
from kbqa.text.span import Span

WORD = re.compile(r"([^\W\d_]+(?:[\u0300-\u036f\u00ad\u200b-\u200d]+[^\W\d_]*)*)")
_OLD_LETTERS = str.maketrans("ѣіѳѵ", "еифи")


@dataclass(frozen=True, slots=True)
class Word:
    span: Span
    text: str
    form: str
    key: int


@lru_cache(maxsize=50_000)
def form_and_key(written: str) -> tuple[str, int]:
    form = normalised(written).translate(_OLD_LETTERS).removesuffix("ъ") or written
    return form, zlib.crc32(stem(form).encode())


def words_of(text: str, span: Span | None = None) -> list[Word]:
    matches = WORD.finditer(text, span.start, span.end) if span else WORD.finditer(text)
    return [Word(Span(*match.span()), match[0], *form_and_key(match[0])) for match in matches]
