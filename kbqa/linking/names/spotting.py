"""Finds every stretch of a text that spells a name of the index, in full or in part."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from math import prod

from kbqa.linking.entity_types import group_of
from kbqa.linking.names.index import Entry, NamesIndex
from kbqa.linking.names.keys import Piece, is_han, is_russian, pieces
from kbqa.linking.names.readings import Reading, is_proper, is_stop, readings, word_fit
from kbqa.linking.names.sounds import spoken
from kbqa.linking.personal_names import PATRONYMIC
from kbqa.linking.records import Candidate, Spot
from kbqa.text.chinese import STOP_WORDS
from kbqa.text.russian.morphology import is_known, parses
from kbqa.text.span import Span

LEAST_MATCH = 0.45
MOST_CANDIDATES = 25
_SPELT = 0.7
_BEAM = 24
_LONGEST_ENDING = 3
_LONGER_NAMES = 8
_SKIPPED = Reading("", 0.92, "part")
_INITIALS_BEFORE = re.compile(r"(?<![\w.])(?:[^\W\d_]\. ?){1,3}$")
_INITIALS_AFTER = re.compile(r" (?:[^\W\d_]\. ?)[^\W\d_]\.")

Path = tuple[Reading, ...]
Found = tuple[Span, Candidate]


class Spotter:
    def __init__(self, index: NamesIndex) -> None:
        self.index = index
        self._readings = lru_cache(maxsize=20_000)(lambda word: readings(word, index))
        self.uses = lru_cache(maxsize=50_000)(lambda key: index.known([key]).get(key, (0, 0)))
        self._ending = lru_cache(maxsize=20_000)(lambda key, ending: index.continuing(key, _LONGER_NAMES, ending))
        self._first_from = lru_cache(maxsize=50_000)(index.first_from)
        self._entries = lru_cache(maxsize=4_000)(partial(_entries, index))

    def find(self, text: str) -> Iterator[Found]:
        parts = pieces(text)
        is_cased = any(part.capital for part in parts[1:])
        for first in range(len(parts)):
            for key, path in self._walk(text, parts, first):
                last = first + len(path)
                own = parts[first:last]
                if len(path) > 1 or self._may_stand_alone(own[0], path[0], is_cased):
                    entries = self._entries(key, self._may_open_a_name(own, path, is_cased))
                    yield from _matches(text, entries, own, path, is_cased)
                if all(reading.route == "name" for reading in path) and not is_stop(own[0].word):
                    yield from self._with_a_gap(text, key, own, parts[last : last + _LONGEST_ENDING])
                    yield from self._with_its_place(text, key, own, parts[max(0, first - 1) : first])

    def _with_a_gap(self, text: str, key: str, own: list[Piece], after: list[Piece]) -> Iterator[Found]:
        """«Арлингтонское кладбище» for «Арлингтонское национальное кладбище»."""
        if (is_han(own[0].word) and len(own) < 3) or not self._first_from(f"{key}!").startswith(key):
            return
        endings, end = [" "], own[-1].end
        for count, piece in enumerate(after, 1):
            if text[end : piece.start].strip(" -"):
                return
            end = piece.end
            keys = [each.key for each in self._readings(piece.word) if each.route == "name"][:2]
            endings = [f"{ending}{each} " for ending in endings for each in keys]
            if is_stop(piece.word) or (is_han(piece.word) and count < 2):
                continue
            for candidate, form in (entry for ending in endings for entry in self._ending(key, ending)):
                if (share := (len(own) + count) / len(_form_pieces(form))) >= 0.4 and candidate.match >= 0.9:
                    match = round(candidate.match * (0.5 + 0.4 * share), 3)
                    yield Span(own[0].start, piece.end), replace(candidate, match=match, route="part")

    def _with_its_place(self, text: str, key: str, own: list[Piece], before: list[Piece]) -> Iterator[Found]:
        """«японский парламент» for «парламент Японии», "French president" for "President of France"."""
        for piece in (piece for piece in before if text[piece.end : own[0].start] == " "):
            of = "" if is_russian(piece.word) else "of "
            for place in (each for each in self._readings(piece.word) if each.route == "adjective"):
                if self._first_from(whole := f"{key}{of}{place.key} ") == whole:
                    for candidate, _ in self._entries(whole, False):
                        match = round(candidate.match * 0.88, 3)
                        yield Span(piece.start, own[-1].end), replace(candidate, match=match, route="part")

    def is_common(self, piece: Piece) -> bool:
        """Whether it is an ordinary word, by the Russian dictionary or else by how the graph's names write it."""
        if is_russian(piece.word):
            return is_known(piece.word) and not is_proper(piece.word)
        capitals, lower = self.uses(piece.key)
        return is_stop(piece.word) or lower * 10 > capitals > 0

    def _walk(self, text: str, parts: Sequence[Piece], first: int) -> Iterator[tuple[str, Path]]:
        """The keys that some form starts with, each with how it reads the pieces from the first on."""
        beam: dict[str, Path] = {"": ()}
        for at in range(first, len(parts)):
            if at > first and "\n\n" in text[parts[at - 1].end : parts[at].start]:
                return
            longer: dict[str, Path] = {}
            options = self._readings(parts[at].word)
            for start, path in beam.items():
                for reading in options:
                    key = f"{start}{reading.key} "
                    if key not in longer and self._first_from(key).startswith(key):
                        longer[key] = (*path, reading)
                        yield key, longer[key]
            if at == first + 1 and _is_middle_name(text, parts[at]):
                longer |= {start: (*path, _SKIPPED) for start, path in beam.items()}
            if not longer:
                return
            beam = dict(sorted(longer.items(), key=lambda item: -prod(reading.fit for reading in item[1]))[:_BEAM])

    def _may_stand_alone(self, piece: Piece, reading: Reading, is_cased: bool) -> bool:
        """Most ordinary words are one slip away from some name, and sound like another."""
        if reading.route == "typo":
            return reading.fit > 0.5 and (piece.capital or not is_cased)
        if reading.route == "transliteration":
            is_name = piece.capital and piece.start > 0 if self.is_common(piece) else piece.capital or not is_cased
            return is_name and len(piece.word) > 2
        return True

    def _may_open_a_name(self, own: Sequence[Piece], path: Path, is_cased: bool) -> bool:
        """Whether the words say enough to stand for a name that goes on: «МЧС» for «МЧС России»."""
        if any(reading.route != "name" for reading in path):
            return False
        if is_han(own[-1].word):
            return len(own) >= 4
        is_rare = any(not self.is_common(piece) and piece.key.isalpha() and len(piece.word) > 2 for piece in own)
        return (
            (is_rare or len(own) > 1)
            and (own[0].capital or not is_cased)
            and not any(is_stop(piece.word) for piece in (own[0], own[-1]))
        )


def _matches(text: str, entries: list[Entry], own: list[Piece], path: Path, is_cased: bool) -> Iterator[Found]:
    is_function_word = len(own) == 1 and own[0].text.islower() and is_stop(own[0].word)
    for entry in entries:
        span = _span(text, own, entry.form)
        candidate = _scored(entry, own, path, span.of(text), is_cased)
        if candidate.match >= LEAST_MATCH:
            if not (is_function_word and candidate.route == "part"):  # «Был ли» names no Harper Lee.
                yield span, candidate
            yield from _with_initials(text, span, candidate)


def _entries(index: NamesIndex, key: str, with_longer: bool) -> list[Entry]:
    """A form that only starts with the key is cut to it."""
    found, length = index.entries(key), key.count(" ")
    for candidate, form in index.continuing(key, _LONGER_NAMES) if with_longer else ():
        parts = _form_pieces(form)
        if candidate.match >= 0.9 and length < len(parts) <= length * 3:
            fit = candidate.match * (0.4 + 0.45 * length / len(parts))
            found.append(Entry(replace(candidate, match=round(fit, 3), route="part"), form[: parts[length - 1].end]))
    return found


def gathered(text: str, found: Iterable[Found]) -> list[Spot]:
    """In text order, longer first, each entity once for a span."""
    best: dict[Span, dict[str, Candidate]] = defaultdict(dict)
    for span, candidate in found:
        worse, better = sorted((best[span].get(candidate.entity, candidate), candidate), key=lambda each: each.prior)
        if better.route == "transliteration" and worse.route in ("name", "part") and worse.match >= _SPELT:
            better = replace(worse, match=better.match)  # Its name in the text's own script is no guess.
        best[span][candidate.entity] = replace(better, is_certain=True) if worse.is_certain else better
    return [
        Spot(
            span,
            tuple(sorted(best[span].values(), key=lambda each: (-each.prior, each.entity))[:MOST_CANDIDATES]),
            _is_all_stop_words(span.of(text)),
        )
        for span in sorted(best, key=lambda span: (span.start, -span.end))
    ]


def _is_all_stop_words(words: str) -> bool:
    return words in STOP_WORDS or all(
        part.word in STOP_WORDS if is_han(part.word) else is_stop(part.word) for part in pieces(words)
    )


def _is_middle_name(text: str, piece: Piece) -> bool:
    if len(piece.text) == 1:
        return piece.text.isalpha() and text[piece.end : piece.end + 1] == "."
    return is_russian(piece.word) and any(PATRONYMIC.fullmatch(parse.lemma.title()) for parse in parses(piece.word))


def _span(text: str, own: Sequence[Piece], form: str) -> Span:
    """With the article and the punctuation that belong to the name: "The Who", "Airplane!"."""
    start, end = own[0].start, own[-1].end
    form_parts = _form_pieces(form)
    before, after = form[: form_parts[0].start].lower(), form[form_parts[-1].end :].lower()
    if before and text[max(0, start - len(before)) : start].lower() == before:
        start -= len(before)
    if after and text[end : end + len(after)].lower() == after:
        end += len(after)
    return Span(start, end)


_form_pieces = lru_cache(maxsize=20_000)(pieces)


def _scored(entry: Entry, own: Sequence[Piece], path: Path, written: str, is_cased: bool) -> Candidate:
    candidate, form_parts = entry.candidate, _form_pieces(entry.form)
    if written == entry.form:
        return candidate
    guesses = [reading for reading in path if reading.route != "name"]
    route = min(guesses, key=lambda reading: reading.fit).route if guesses else candidate.route
    # One slip in a long name leaves little doubt.
    fit = prod(reading.fit for reading in guesses) ** (1 / len(path)) * (0.95 if guesses else 1)
    read = [(piece, reading) for piece, reading in zip(own, path, strict=True) if reading.key]
    if len(read) == len(form_parts):
        pairs = zip(read, form_parts, strict=True)
        fits = [word_fit(piece.word, part.word) for (piece, reading), part in pairs if reading.route == "name"]
        fit *= min(fits, default=1) if len(path) == 1 else max(0.7, min(fits, default=1))
    if route == "adjective" and len(path) == 1 and group_of(candidate.type) not in ("loc", ""):
        fit = 0
    if written.lower() != entry.form.lower() and fit == 1:
        fit = 0.98
    fit *= _case_fit(own, form_parts, is_cased)
    return replace(candidate, match=round(candidate.match * fit, 3), route=route)


def _case_fit(own: Sequence[Piece], form_parts: Sequence[Piece], is_cased: bool) -> float:
    if len(form_parts) == 1:
        piece, part = own[0], form_parts[0]
        if piece.key.isdigit() and piece.word != part.word and not (is_russian(piece.word) and is_russian(part.word)):
            return 0  # "I" is no «1».
        if piece.text.isupper() and part.text.isupper() and len(piece.word) != len(part.word):
            return 0
        if part.text.isupper() and len(part.text) <= 4 and not piece.text.isupper():  # A code, such as "IN".
            return 0 if is_stop(piece.word) or piece.word != part.word else 0.75 if is_cased else 0.93
    if is_cased and any(part.capital for part in form_parts) and not any(piece.capital for piece in own):
        return 0.93
    return 0.99


def _with_initials(text: str, span: Span, candidate: Candidate) -> Iterator[Found]:
    """«А. С. Пушкин», «Толстой Л. Н.»: a surname with the initials of its bearer's name."""
    if candidate.route == "adjective" or group_of(candidate.type) not in ("per", "") or " " in span.of(text):
        return
    if before := _INITIALS_BEFORE.search(text, max(0, span.start - 12), span.start):
        initials, wider = before[0], Span(before.start(), span.end)
    elif after := _INITIALS_AFTER.match(text, span.end):
        initials, wider = after[0], Span(span.start, after.end())
    else:
        return
    letters = [spoken(piece.word)[:1] for piece in pieces(initials)]
    others = [spoken(piece.word)[:1] for piece in _form_pieces(candidate.name)][:-1]
    if others and all(letter == other for letter, other in zip(letters, others, strict=False)):
        yield wider, replace(candidate, match=min(0.92, round(candidate.match + 0.15, 3)))
