"""The cheap stage of retrieval: what words and vectors find, and the features that a linear model ranks it by."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from tantivy import Query

from kbqa.neural.embedding import embed
from kbqa.passages.index import PassageIndex
from kbqa.passages.lexical import Entry, WordIndex
from kbqa.passages.passage import Passage
from kbqa.passages.pruning import is_apparatus, is_informative
from kbqa.passages.weights import Features
from kbqa.text.languages import content_keys

BY_WORDS, BY_VECTORS = 50, 20
MOST_KEYS = 48
_USUAL_KEYS = 60
_ROOT = 5  # Letters that a noun shares with its adjective.
_WINDOW = 12


@dataclass(frozen=True)
class Wording:
    """A question's keys in their order, and the share of each in all that the keys tell (inverse frequency)."""

    keys: Sequence[str]
    shares: Mapping[str, float]

    def covered_by(self, *keys: Sequence[str]) -> float:
        present = set().union(*keys)
        return sum(share for key, share in self.shares.items() if key in present)


@dataclass(frozen=True)
class Candidate:
    passage: Passage
    features: Features


def wording_of(text: str, indexes: Sequence[WordIndex]) -> Wording:
    """Frequencies are pooled, so that passages of different bases score on one scale."""

    def frequency(key: str) -> int:
        return sum(index.frequency(key) for index in indexes)

    def known(key: str) -> str:
        return key if frequency(key) else next(filter(None, (index.lookalike(key) for index in indexes)), key)

    keys, count = [known(key) for key in content_keys(text)[:MOST_KEYS]], sum(map(len, indexes))
    rarity = {key: math.log(1 + (count + 1) / (frequency(key) + 0.5)) for key in keys}
    return Wording(keys, {key: value / sum(rarity.values()) for key, value in rarity.items()})


def candidates(text: str, indexes: Sequence[PassageIndex], within: Query | None = None) -> list[Candidate]:
    """`within` keeps to some documents, whether or not they share a word with the text."""
    wording = wording_of(text, [index.words for index in indexes])
    vector = embed([text])[0] if any(len(index.codes) for index in indexes) else None
    entries: list[Entry] = []
    similarities: list[float] = []
    for index in indexes:
        found = index.words.search(wording.shares, BY_WORDS, within)
        if vector is not None and within is None:
            seen = {entry.place for entry in found}
            found += index.words.at([place for place in index.codes.search(vector, BY_VECTORS) if place not in seen])
        places = [entry.place for entry in found]
        similarities += [math.nan] * len(found) if vector is None else list(index.codes.similarities(vector, places))
        entries += found
    return _described(wording, entries, np.array(similarities))


def _described(wording: Wording, entries: Sequence[Entry], similarities: np.ndarray) -> list[Candidate]:
    known = similarities[~np.isnan(similarities)]
    similarities = np.nan_to_num(similarities, nan=np.median(known) if len(known) else 0)
    shares = [_word_features(wording, entry) for entry in entries]
    best: dict[int, float] = {}
    for entry, own in zip(entries, shares, strict=True):
        best[entry.place[0]] = max(best.get(entry.place[0], 0), own["bm25"])
    described = []
    for entry, own, similarity in zip(entries, shares, similarities, strict=True):
        passage = entry.passage
        placed = {
            "document": best[entry.place[0]],
            "similarity": float(similarity),
            "lead": own["title"] * (passage.number == 0),
            "depth": own["title"] * math.log1p(passage.number),
            "list": not is_informative(passage),
            "apparatus": is_apparatus(passage),
        }
        described.append(Candidate(passage, own | placed))
    return described


def _word_features(wording: Wording, entry: Entry) -> dict[str, float]:
    """Each is from 0 to 1."""
    keys = [*entry.title_keys, *entry.heading_keys, *entry.keys]
    counts, roots, pairs = Counter(keys), {key[:_ROOT] for key in keys}, set(pairwise(keys))
    damping = 1.2 * (0.5 + 0.5 * len(keys) / _USUAL_KEYS)
    shares, named = wording.shares, [key for key in entry.title_keys if key in wording.shares]
    windows = (entry.keys[at : at + _WINDOW] for at, key in enumerate(entry.keys) if key in shares)
    return {
        "bm25": sum(share * counts[key] / (counts[key] + damping) for key, share in shares.items()),
        "covered": sum(share for key, share in shares.items() if key in counts),
        "roots": sum(share for key, share in shares.items() if key[:_ROOT] in roots),
        "pairs": sum(pair in pairs for pair in pairwise(wording.keys)) / max(1, len(wording.keys) - 1),
        "together": max((wording.covered_by(named, window) for window in windows), default=wording.covered_by(named)),
        "title": (wording.covered_by(named) * len(named) / max(1, len(entry.title_keys))) ** 0.5,
        "heading": wording.covered_by([key for key in entry.heading_keys if key not in named]),
    }
