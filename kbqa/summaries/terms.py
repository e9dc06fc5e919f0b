"""Text as the scorer counts it: terms, and words as a word processor counts them."""

from itertools import chain

from kbqa.text import languages

STOP = "·"  # It marks the term of a stop word, so that a term is one cheap string.


class _Pieces(dict[str, tuple[str, ...]]):
    """The terms of what stands between spaces. A plain dictionary answers twice as fast as `lru_cache`."""

    def __missing__(self, piece: str) -> tuple[str, ...]:
        if piece.isalpha() and len(piece) <= languages.LONGEST_WORD:  # Most are a bare word.
            key, is_stop = languages.key_and_stop(piece)
            terms: tuple[str, ...] = (STOP + key if is_stop else key,)
        else:
            terms = tuple(_terms(piece))
        if len(self) > 200_000:
            self.clear()
        if len(piece) <= languages.LONGEST_WORD:
            self[piece] = terms
        return terms


_PIECES = _Pieces()


def terms_and_length(text: str) -> tuple[list[str], int]:
    """A word is what stands between spaces and has a letter or a digit; in Chinese, a word of the dictionary."""
    if languages.has_han(text):
        terms = _terms(text)
        return terms, len(terms)
    pieces = list(map(_PIECES.__getitem__, text.split()))
    return list(chain.from_iterable(pieces)), len(pieces) - pieces.count(())


def terms_of(text: str) -> list[str]:
    return terms_and_length(text)[0]


def length_of(text: str) -> int:
    return terms_and_length(text)[1]


def opening(text: str, words: int) -> str:
    """The longest start of the text that has at most so many words and ends with a whole one."""
    if length_of(text) <= words:
        return text
    if languages.has_han(text):
        return text[: languages.words(text)[words - 1].end]
    end = 0
    for piece in text.split():
        end = text.index(piece, end) + len(piece)
        words -= bool(_PIECES[piece])
        if not words:
            break
    return text[:end]


def _terms(text: str) -> list[str]:
    return [STOP + key if is_stop else key for key, is_stop in languages.keys_and_stops(text)]
