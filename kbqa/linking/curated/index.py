"""The names of a base, looked up by their rarest word."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from kbqa.linking.curated.matching import Match, Words, matches_at
from kbqa.linking.curated.patterns import Pattern, Slot
from kbqa.text.russian.morphology import stem

Anchors = dict[str, list[tuple[str, int, int]]]  # By key: an entity's id, the number of its pattern, and the slot.
PatternsOf = Callable[[str], Sequence[Pattern]]
MOST_MATCHES = 4000  # In a sentence. A first name fits over a hundred people, so only a list of names has as many.


def anchors_of(ids: Iterable[str], patterns_of: PatternsOf) -> Anchors:
    numbered = [pair for id in ids for pair in enumerate(patterns_of(id))]
    counts = Counter(key for _, pattern in numbered for slot in pattern.slots for key in _lookup_keys(pattern, slot))
    anchors: Anchors = {}
    for number, pattern in numbered:
        costs = [sum(counts[key] for key in _lookup_keys(pattern, slot)) for slot in pattern.slots]
        anchor = costs.index(min(costs))
        if pattern.entity.group == "event" and pattern.head == len(costs) - 1 > 0:
            anchor = costs.index(min(costs[:-1]))  # «земская и судебная реформы» is found by its adjective.
        place = (pattern.entity.id, number, anchor)
        for key in _lookup_keys(pattern, pattern.slots[anchor]):
            anchors.setdefault(key, []).append(place)
    return anchors


class NameIndex:
    """It asks for an entity's patterns only when a text has a word of its name."""

    def __init__(self, anchors: Anchors, patterns_of: PatternsOf) -> None:
        self._anchors, self._patterns_of = anchors, patterns_of

    def find(self, words: Words) -> list[Match]:
        tokens = words.sentence.tokens
        keys_at = {at: words.keys(at) | tokens[at].concepts for at in words.content}
        present = frozenset().union(*keys_at.values())
        found: list[Match] = []
        for at, keys in keys_at.items():
            if len(found) > MOST_MATCHES:
                break
            anchored = dict.fromkeys(place for key in sorted(keys) for place in self._anchors.get(key, ()))
            for id, number, anchor in anchored:
                pattern = self._patterns_of(id)[number]
                if all(
                    not (present.isdisjoint(slot.keys) and present.isdisjoint(slot.concepts)) for slot in pattern.slots
                ) and (match := matches_at(pattern, anchor, at, words)):
                    found.append(match)
        return found


def _lookup_keys(pattern: Pattern, slot: Slot) -> frozenset[str]:
    return slot.keys | slot.concepts if pattern.entity.group == "event" else slot.keys


@dataclass(frozen=True)
class Spellings:
    """All the keys that names have, and those of each stem."""

    known: set[str]
    by_stem: dict[str, frozenset[str]]


def spellings_of(patterns: Iterable[Pattern]) -> Spellings:
    known: set[str] = set()
    by_stem: dict[str, frozenset[str]] = {}
    for token in {slot.token.word: slot.token for pattern in patterns for slot in pattern.slots}.values():
        known |= token.keys
        if len(token.word) >= 4 and token.word.isalpha():
            by_stem[stem(token.word)] = by_stem.get(stem(token.word), frozenset()) | token.keys
    return Spellings(known, by_stem)


class Speller:
    """Finds the word of a name that a misspelt word was meant to be."""

    def __init__(self, spellings: Spellings) -> None:
        self.known, self._keys = spellings.known, spellings.by_stem
        self._stems = list(self._keys)
        self.keys_for = lru_cache(maxsize=10_000)(self._keys_for)

    def _keys_for(self, word: str) -> frozenset[str]:
        root = stem(word)
        near = extract(root, self._stems, scorer=OSA.distance, score_cutoff=2 if len(root) >= 9 else 1, limit=3)
        nearest = [found for found, distance, _ in near if distance == near[0][1] and found[0] == root[0]]
        return frozenset().union(*(self._keys[found] for found in nearest)) if len(word) >= 4 else frozenset()
