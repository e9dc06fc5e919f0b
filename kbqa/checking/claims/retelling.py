"""Finds the stored events that a sentence may be retelling, and which of its words speak for each.

Unlike a link, a retelling survives one wrong word, and so can show which word that is.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

from kbqa.checking.context import Passage
from kbqa.linking.curated.recall import cue_weights
from kbqa.store.base import Base, once_a_base
from kbqa.store.keeping import kept
from kbqa.store.records import Entity
from kbqa.store.schema import ROLES
from kbqa.store.times import Years
from kbqa.text.russian.dates import DateMention
from kbqa.text.russian.tokens import Token, make_token, word_spans

LINKS = (*ROLES, "place", "side", "gained", "ceded", "introduces", "abolishes", "ended_by")
_NAME, _DETAIL = 1.0, 0.6
_SAME_YEAR, _SAME_DAY = 3.0, 7.0
_CONTENT = ("noun", "adj", "verb", "participle", "gerund", "infinitive")
_COMMONEST = 400  # A word that more events share tells nothing.


@dataclass(frozen=True)
class Retelling:
    """`cues` weigh the tokens that speak for the event. `dated` weighs the sentence's date being the event's own."""

    event: Entity
    cues: dict[int, float]
    dated: float

    def support(self, without: Collection[int] = ()) -> float:
        return self.dated + sum(weight for at, weight in self.cues.items() if at not in without)


@lru_cache(maxsize=20_000)
def content_words(text: str) -> tuple[Token, ...]:
    tokens = (make_token(text, span) for span in word_spans(text))
    return tuple(token for token in tokens if is_content(token))


def is_content(token: Token) -> bool:
    return token.pos in _CONTENT and len(token.word) > 2 and token.lemma not in ("год", "век", "быть")


def senses(token: Token) -> frozenset[str]:
    return token.concepts | {token.lemma}


def russian_names(entity: Entity) -> list[str]:
    return [name.text for name in entity.names if name.language == "ru"]


class _Cues:
    """For each word and each entity, the events that it speaks for, and how strongly."""

    def __init__(self, base: Base) -> None:
        events = [entity for entity in base if entity.group == "event" and entity.type != "process" and entity.years]
        self._base, weights = base, kept(base.snapshot, "cues", lambda: cue_weights(events, _cues_of))
        self._weights = {key: holders for key, holders in weights.items() if len(holders) <= _COMMONEST}

    def of(self, key: str, frame: Years | None) -> Iterator[tuple[Entity, float]]:
        """Each event of those years, with the cue's weight."""
        for id, weight in self._weights.get(key, {}).items():
            years = self._base[id].years
            if not frame or (years and years.first <= frame.last and frame.first <= years.last):
                yield self._base[id], weight


def _cues_of(event: Entity) -> Iterator[tuple[str, float]]:
    for texts, share in ((russian_names(event), _NAME), (event.texts("provision"), _DETAIL)):
        yield from ((key, share) for text in texts for word in content_words(text) for key in senses(word))
    yield from ((f"@{id}", _DETAIL) for id in event.refs(*LINKS))


@once_a_base
def _cues_in(base: Base) -> _Cues:
    return _Cues(base)


def retellings(base: Base, passage: Passage, words: range, frame: Years | None) -> list[Retelling]:
    """The events within the `frame` that share something with these words of the sentence."""
    index = _cues_in(base)
    cues: dict[Entity, dict[int, float]] = defaultdict(dict)
    for at, key in _keys(passage, words):
        for event, weight in index.of(key, frame):
            cues[event][at] = max(weight, cues[event].get(at, 0))
    dates = dates_among(passage, words)
    return [Retelling(event, own, _date_weight(event, dates)) for event, own in cues.items()]


def dates_among(passage: Passage, words: range) -> list[DateMention]:
    span = passage.sentence.span_of(words)
    return [date for date in passage.dates if date.has_year and date.span.overlaps(span)]


def _keys(passage: Passage, words: range) -> Iterator[tuple[int, str]]:
    """A word or a name that is repeated counts once."""
    sentence = passage.sentence
    first: dict[str, int] = {}
    for at in words:
        if is_content(sentence.tokens[at]) and not sentence.in_date[at]:
            for key in senses(sentence.tokens[at]):
                first.setdefault(key, at)
    for mention in passage.mentions:
        for entity in mention.readings if mention.head in words else ():
            first.setdefault(f"@{entity.id}", mention.head)
    return ((at, key) for key, at in first.items())


def _date_weight(event: Entity, dates: list[DateMention]) -> float:
    weight = 0.0
    for date in dates:
        for time in event.times("date", "start", "end") if date.is_exact else ():
            if time.year == date.years.first:
                same_day = time.day and (time.month, time.day) == date.start.first[1:] == date.start.last[1:]
                weight = max(weight, _SAME_DAY if same_day else _SAME_YEAR)
    return weight


def statements(passage: Passage) -> Iterator[range]:
    """The parts of a sentence that each tell one thing: a main clause with the clauses that hang on it."""
    start, has_verb = 0, False
    for clause in passage.sentence.clauses:
        stands_alone = clause.kind == "main" and clause.subject_clause is None
        if stands_alone and has_verb:
            yield range(start, clause.words.start)
            start = clause.words.start
        has_verb = has_verb or clause.kind == "main"
    yield range(start, len(passage.sentence.tokens))
