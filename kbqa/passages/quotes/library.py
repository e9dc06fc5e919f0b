"""The quote index: every word of a base's documents, by position and by key, in arrays that are mapped from disk."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kbqa.passages.quotes.words import WORD, form_and_key
from kbqa.store.document import Document, Heading

Numbers = NDArray[np.uint32]
_ARRAYS = ("word_bounds", "byte_bounds", "text", "offsets", "sorted_keys", "positions")
_MOST_VOTES = 30_000
_MOST_VOTERS = 24
_DRIFT = 3


@dataclass(frozen=True)
class _Indexed:
    """One document: its UTF-8 bytes, and the key and the byte offset of each word."""

    text: NDArray[np.uint8]
    keys: Numbers
    offsets: Numbers


@dataclass(frozen=True, eq=False)
class Library:
    """A position counts words through all documents. Document n has the positions from `word_bounds[n]` to the next."""

    headings: tuple[Heading, ...]
    word_bounds: NDArray[np.int64]
    byte_bounds: NDArray[np.int64]
    text: NDArray[np.uint8]
    offsets: Numbers
    sorted_keys: Numbers
    positions: Numbers

    @staticmethod
    def of(documents: Iterable[Document]) -> "Library":
        by_id = {document.id: document for document in documents}
        return _joined([document.heading for document in by_id.values()], [_index(d.text) for d in by_id.values()])

    def updated(self, headings: Sequence[Heading], read_text: Callable[[Heading], str]) -> "Library":
        """The library of these documents. Only those that this one lacks are read and split into words."""
        keys = np.empty_like(self.sorted_keys)
        keys[self.positions] = self.sorted_keys
        known = {}
        for number, heading in enumerate(self.headings):
            words, text = slice(*self.word_bounds[number : number + 2]), slice(*self.byte_bounds[number : number + 2])
            known[heading.digest] = _Indexed(self.text[text], keys[words], self.offsets[words])
        return _joined(headings, [known.get(heading.digest) or _index(read_text(heading)) for heading in headings])

    def save(self, folder: Path) -> None:
        for name in _ARRAYS:
            np.save(folder / f"{name}.npy", getattr(self, name))
        (folder / "headings.json").write_text(json.dumps([astuple(heading) for heading in self.headings]))

    @staticmethod
    def open(folder: Path) -> "Library":
        headings = tuple(Heading(*fields) for fields in json.loads((folder / "headings.json").read_text()))
        return Library(headings, *(np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in _ARRAYS))

    def document_at(self, position: int) -> int:
        return int(np.searchsorted(self.word_bounds, position, side="right")) - 1

    def words_in(self, document: int) -> range:
        return range(int(self.word_bounds[document]), int(self.word_bounds[document + 1]))

    def around(self, position: int, before: int, after: int) -> range:
        whole = self.words_in(self.document_at(position))
        return range(max(whole.start, position - before), min(whole.stop, position + after))

    def read(self, words: range) -> str:
        """The text from the first of these words up to the word after the last. They lie in one document."""
        document = self.document_at(words.start)
        text = self.text[self.byte_bounds[document] : self.byte_bounds[document + 1]]
        end = self.offsets[words.stop] if words.stop < self.word_bounds[document + 1] else len(text)
        return text[self.offsets[words.start] : end].tobytes().decode()

    def likely_places(self, keys: Sequence[int], count: int, within: Sequence[range] | None = None) -> list[int]:
        """A position in each of the stretches that best repeat these keys in this order, best first.

        Each occurrence of a word votes for where the passage would begin, and a rare word's vote weighs more.
        """
        found = [self._occurrences(key) for key in keys]
        weights = [np.log(2 + len(self.positions) / (len(each) + 1)) for each in found]
        if within is not None:
            edges = np.array(
                [edge for part in sorted(within, key=lambda p: p.start) for edge in (part.start, part.stop)]
            )
            found = [_inside(each, edges.astype(np.uint32)) for each in found]
        voters = sorted((at for at, each in enumerate(found) if len(each)), key=lambda at: len(found[at]))
        if not voters:
            return []
        running = np.cumsum([len(found[at]) for at in voters[:_MOST_VOTERS]])
        polled = voters[: max(1, int(np.searchsorted(running, _MOST_VOTES)))]
        seen_at = np.concatenate([found[at][:_MOST_VOTES] for at in polled]).astype(np.int64)
        shifts = np.repeat(polled, [min(len(found[at]), _MOST_VOTES) for at in polled])
        starts, first, inverse = np.unique(seen_at - shifts, return_index=True, return_inverse=True)
        votes = np.bincount(inverse, np.take(weights, shifts))
        for at in voters[len(polled) : _MOST_VOTERS]:  # Common words only second the places that rarer ones propose.
            wanted = np.maximum(starts + at, 0).astype(np.uint32)
            votes += weights[at] * (found[at].take(np.searchsorted(found[at], wanted), mode="clip") == wanted)
        total = np.concatenate([[0], np.cumsum(votes)])
        nearby = (
            total[np.searchsorted(starts, starts + _DRIFT, "right")] - total[np.searchsorted(starts, starts - _DRIFT)]
        )
        scores = votes + np.minimum(nearby - votes, sum(weights) - votes) / 3
        places: list[int] = []
        while len(places) < count and scores[best := int(scores.argmax())] > 0:
            places.append(int(seen_at[first[best]]))
            scores[np.abs(starts - starts[best]) < max(len(keys), 2)] = 0
        return places

    def count(self, key: int) -> int:
        return len(self._occurrences(key))

    def _occurrences(self, key: int) -> Numbers:
        wanted = np.uint32(key)
        return self.positions[self.sorted_keys.searchsorted(wanted) : self.sorted_keys.searchsorted(wanted, "right")]


def _inside(positions: Numbers, edges: Numbers) -> Numbers:
    cuts = np.searchsorted(positions, edges).reshape(-1, 2)
    return np.concatenate([positions[:0], *(positions[start:end] for start, end in cuts[cuts[:, 0] < cuts[:, 1]])])


def _index(text: str) -> _Indexed:
    parts = WORD.split(text)  # Words stand at the odd places.
    ends = np.cumsum([len(part.encode()) for part in parts], dtype=np.uint32)
    keys = np.array([form_and_key(word)[1] for word in parts[1::2]], np.uint32)
    return _Indexed(np.frombuffer(text.encode(), np.uint8), keys, ends[:-1:2].copy())


def _joined(headings: Sequence[Heading], parts: Sequence[_Indexed]) -> Library:
    parts = [_index(""), *parts]
    keys = np.concatenate([part.keys for part in parts])
    positions = np.argsort(keys, kind="stable").astype(np.uint32)
    return Library(
        tuple(headings),
        np.cumsum([len(part.keys) for part in parts], dtype=np.int64),
        np.cumsum([len(part.text) for part in parts], dtype=np.int64),
        np.concatenate([part.text for part in parts]),
        np.concatenate([part.offsets for part in parts]),
        keys[positions],
        positions,
    )
