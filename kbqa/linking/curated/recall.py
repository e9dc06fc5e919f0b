"""Finds the events that a clause may be retelling, by the rare words that it shares with what is stored about them.

On real essays this is right more often than sentence embeddings, and as often as a trained tagger.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import log, sqrt

from kbqa.store.base import Base
from kbqa.store.keeping import kept
from kbqa.store.records import Entity
from kbqa.store.schema import ROLES
from kbqa.text.russian.tokens import Token, make_token, word_spans

_NAME, _DETAIL, _PERSON = 1.0, 0.7, 0.5
_PADDING = 3  # Words added to every clause's length, so that one word of two is not a strong match.


def cue_weights(
    events: Sequence[Entity], cues_of: Callable[[Entity], Iterable[tuple[str, float]]]
) -> dict[str, dict[str, float]]:
    """For each cue, by the id of each event that it speaks for: its greatest share there, times its rarity."""
    shares: dict[str, dict[str, float]] = defaultdict(dict)
    for event in events:
        for key, share in cues_of(event):
            shares[key][event.id] = max(share, shares[key].get(event.id, 0))
    return {
        key: {id: share * log(len(events) / len(holders)) for id, share in holders.items()}
        for key, holders in shares.items()
    }


class EventRecall:
    def __init__(self, base: Base) -> None:
        events = [entity for entity in base if entity.group == "event" and entity.years]
        self._base = base
        self._weights = kept(base.snapshot, "recall", lambda: cue_weights(events, lambda event: _cues(base, event)))

    def ranked(self, tokens: Iterable[Token]) -> list[tuple[Entity, float]]:
        """Every dated event that shares a word with these, with its score, likeliest first."""
        words = _content_words(tokens)
        scores: dict[str, float] = defaultdict(float)
        for keys in dict.fromkeys(words):
            best: dict[str, float] = {}
            for key in keys:
                for event, weight in self._weights.get(key, {}).items():
                    best[event] = max(best.get(event, 0), weight)
            for event, weight in best.items():
                scores[event] += weight / sqrt(len(words) + _PADDING)
        return [(self._base[id], score) for id, score in sorted(scores.items(), key=lambda pair: (-pair[1], pair[0]))]


def _cues(base: Base, event: Entity) -> Iterator[tuple[str, float]]:
    for text, share in _descriptions(base, event):
        words = _content_words(make_token(text, span) for span in word_spans(text))
        yield from ((key, share) for keys in words for key in keys)


def _descriptions(base: Base, event: Entity) -> Iterator[tuple[str, float]]:
    yield from ((name.text, _NAME) for name in event.names if name.language == "ru")
    yield from ((text, _DETAIL) for text in event.texts("provision"))
    yield from ((other.label, _DETAIL) for other in base.values(event, "place", "gained", "introduces", "abolishes"))
    yield from ((person.label, _PERSON) for person in base.values(event, *ROLES))


def _content_words(tokens: Iterable[Token]) -> list[frozenset[str]]:
    """Each word as its lemma and the concepts that it shares with its synonyms."""
    return [
        token.concepts | {token.lemma}
        for token in tokens
        if token.pos not in ("prep", "conj", "pronoun", "punct") and len(token.lemma) > 1
    ]
