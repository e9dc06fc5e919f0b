"""Choosing scored sentences that fill a length and do not repeat one another."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import pairwise

import numpy as np

from kbqa.summaries.material import Floats, Material
from kbqa.summaries.terms import STOP

REPEAT = 0.7  # A sentence is a repeat if a better one has this share of its content words.
_NOVELTY = 0.7  # How much of its worth a sentence loses if better ones already have all its phrases.
_PACKED_WORDS = 150  # The last so many words of a summary are packed exactly.
_SPARE_SENTENCES = 10


def select(material: Material, worth: Floats, words: int) -> list[int]:
    """Sentences in the order of the text. `worth` is for each word of a sentence, and zero rules it out."""
    lengths, chosen, spare_words = material.lengths.tolist(), [], 0
    spare: list[tuple[int, int, float]] = []
    for sentence, gain in _best_first(material, worth, words, _NOVELTY):
        if not spare and words - lengths[sentence] >= _PACKED_WORDS:
            chosen.append(sentence)
            words -= lengths[sentence]
            continue
        spare.append((sentence, lengths[sentence], gain * lengths[sentence]))
        spare_words += lengths[sentence]
        if len(spare) >= _SPARE_SENTENCES and spare_words >= 2 * words:
            break
    return sorted(chosen + _packed(spare, words))


def first_sentences(material: Material, worth: Floats, words: int) -> list[int]:
    """The lead: each document's opening in turn, with no gaps."""
    ranks = np.arange(len(material)) - np.searchsorted(material.document, material.document)
    chosen = []
    for sentence, _ in _best_first(material, (worth > 0) / (1 + ranks), None, 0):
        words -= material.lengths[sentence]
        if words < 0:
            break
        chosen.append(sentence)
    return sorted(chosen)


def _best_first(material: Material, worth: Floats, longest: int | None, novelty: float) -> Iterator[tuple[int, float]]:
    """Each sentence with its worth after those before it. Worth only falls, so it is reckoned anew only at the top."""
    usable = worth > 0 if longest is None else (worth > 0) & (material.lengths <= longest)
    worths = worth.tolist()
    queue = [(-worths[sentence], sentence) for sentence in usable.nonzero()[0].tolist()]
    heapify(queue)
    said: set[tuple[str, str]] = set()
    phrases: dict[int, set[tuple[str, str]]] = {}  # Of the sentences that were put back.
    taken = _Taken()
    while queue:
        _, sentence = heappop(queue)
        terms = material.terms[sentence]
        pairs = phrases.pop(sentence, None) or set(pairwise(terms))
        gain = worths[sentence] * (1 - novelty * len(pairs & said) / max(len(pairs), 1))
        if queue and gain < -queue[0][0]:
            phrases[sentence] = pairs
            heappush(queue, (-gain, sentence))
        elif taken.admits({term for term in terms if term[0] != STOP} or set(terms)):
            said |= pairs
            yield sentence, gain


class _Taken:
    """The content words of the sentences so far. Past the first few they are indexed, to spare comparing all pairs."""

    _FEW = 30

    def __init__(self) -> None:
        self._seen: set[str] = set()
        self._first: list[set[str]] = []
        self._holders: dict[str, list[set[str]]] = {}

    def admits(self, terms: set[str]) -> bool:
        if len(terms & self._seen) >= REPEAT * len(terms) and self._repeats(terms):
            return False
        self._seen |= terms
        if len(self._first) < self._FEW:
            self._first.append(terms)
        else:
            for term in terms:
                self._holders.setdefault(term, []).append(terms)
        return True

    def _repeats(self, terms: set[str]) -> bool:
        rivals = self._first
        if self._holders:
            # A repeat lacks few of the terms, so it has one of the rarest.
            holders = sorted((self._holders.get(term, []) for term in sorted(terms)), key=len)
            rarest = holders[: int((1 - REPEAT) * len(terms)) + 1]
            rivals = rivals + [rival for each in rarest for rival in each[-self._FEW :]]
        return max(map(len, map(terms.intersection, rivals))) >= REPEAT * len(terms)


def _packed(items: list[tuple[int, int, float]], words: int) -> list[int]:
    """The knapsack: of (sentence, length, value), the most value in so many words."""
    words = min(words, sum(length for _, length, _ in items))
    items = [item for item in items if item[1] <= words]
    best, is_taken = np.zeros(words + 1), []
    for _, length, value in items:
        with_it, without = best[:-length] + value, best[length:]
        is_taken.append(with_it > without)
        np.maximum(with_it, without, out=without)
    chosen = []
    for (sentence, length, _), by_room in zip(reversed(items), reversed(is_taken), strict=True):
        if words >= length and by_room[words - length]:
            chosen.append(sentence)
            words -= length
    return chosen
