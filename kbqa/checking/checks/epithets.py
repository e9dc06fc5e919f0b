"""An event under another's proper adjective: «Пекинский договор» for the treaty of 1689."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from kbqa.checking.checks.check import TIME_PROPERTIES, evidence, verdict
from kbqa.checking.checks.frames import frame_of_words
from kbqa.checking.claims.retelling import content_words, dates_among, retellings, russian_names, statements
from kbqa.checking.claims.viewpoint import AHEAD, BACK, is_conclusion
from kbqa.checking.context import Essay, Passage
from kbqa.checking.report import Finding, Mark
from kbqa.store.base import Base, once_a_base
from kbqa.store.keeping import kept
from kbqa.store.records import Entity
from kbqa.store.times import Years
from kbqa.store.wording import when_in_words
from kbqa.text.russian.tokens import Token

_KINDS = {
    **dict.fromkeys(("мир", "договор", "перемирие", "трактат"), "treaty"),
    **dict.fromkeys(("битва", "сражение"), "battle"),
    **dict.fromkeys(("съезд", "конгресс", "конференция"), "congress"),
    **dict.fromkeys(("восстание", "бунт", "мятеж"), "rising"),
    "война": "war",
}
_SAME_WORD = 0.8
_SLACK = 3
_LEAST_SUPPORT = 5.0
_PLAIN_SUPPORT = 12.0


@dataclass(frozen=True)
class _Epithet:
    word: str
    event: Entity


class WrongEpithet:
    wrong = (
        "В 1617 году Россия и Швеция подписали Ревельский мир, и Новгород был возвращён.",
        "В 1097 году князья собрались на Черниговский съезд.",
    )
    right = (
        "В 1617 году Россия и Швеция подписали Столбовский мир, и Новгород был возвращён.",
        "В 1097 году князья собрались на Любеческий съезд.",
        "В 1991 году Варшавский договор прекратил существование.",
    )

    def judge(self, essay: Essay) -> Iterator[Finding | Mark]:
        for number, passage in enumerate(essay.passages):
            for words in statements(passage):
                for name in _unlinked_names(passage, words):
                    frame = frame_of_words(essay, number, words)
                    if frame:
                        yield from _judge_name(essay, passage, words, name, frame)


@once_a_base
def _epithets(base: Base) -> dict[str, list[_Epithet]]:
    found = defaultdict(list)
    for kind, word, id in kept(base.snapshot, "epithets", lambda: list(_opening_adjectives(base))):
        found[kind].append(_Epithet(word, base[id]))
    return found


def _opening_adjectives(base: Base) -> Iterator[tuple[str, str, str]]:
    """The kind of event, the adjective that opens its name, and its id."""
    for event in (entity for entity in base if entity.group == "event" and entity.years):
        for words in map(content_words, russian_names(event)):
            kind = next((_KINDS[word.lemma] for word in words[1:] if word.lemma in _KINDS), None)
            if kind and words[0].capital:
                yield kind, words[0].word, event.id


def _unlinked_names(passage: Passage, words: range) -> Iterator[range]:
    """A capitalised adjective and its noun, with «мирный» between them or not."""
    tokens = passage.sentence.tokens
    linked = {at for mention in passage.mentions if mention.group == "event" and mention.sure for at in mention.words}
    linked |= {at for m in passage.mentions if m.group in ("term", "side") and len(m.words) > 1 for at in m.words}
    for at in words[1:-1]:
        noun = at + 1 + (tokens[at + 1].lemma == "мирный")
        if noun in words and tokens[noun].lemma in _KINDS and _is_proper_adjective(tokens[at]) and at not in linked:
            yield range(at, noun + 1)


def _is_proper_adjective(token: Token) -> bool:
    return token.capital and not token.glued and token.lemma.endswith(("ский", "цкий"))


def _looks_elsewhere(essay: Essay, passage: Passage) -> bool:
    return is_conclusion(essay, passage) or any(token.means(AHEAD | BACK) for token in passage.sentence.tokens)


def _judge_name(essay: Essay, passage: Passage, words: range, name: range, frame: Years) -> Iterator[Finding]:
    base, sentence = essay.base, passage.sentence
    kind = _KINDS[sentence.tokens[name[-1]].lemma]
    epithets = _epithets(base)[kind]
    bearers = [each.event for each in epithets if _is_same_word(each.word, sentence.tokens[name[0]].word)]
    # A treaty lends its name to the alliance that it set up.
    lasting = [
        *bearers,
        *(each for event in bearers for each in base.values(event, "introduces") if each.type == "institution"),
    ]
    if any(each.years and each.years.gap(frame) <= _SLACK for each in lasting):
        return
    of_kind = {each.event for each in epithets if each.event.type == kind}
    retold = [each for each in retellings(base, passage, words, frame) if each.event in of_kind]
    best = max(retold, key=lambda each: each.support(name[:1]), default=None)
    may_glance = not dates_among(passage, words) and _looks_elsewhere(essay, passage)
    least = _PLAIN_SUPPORT if may_glance else _LEAST_SUPPORT
    if best is None or best.support(name[:1]) < least or _is_mentioned(passage, best.event):
        return
    event = best.event
    message = f"Судя по времени и описанию, имеется в виду другое название: {event.label} ({when_in_words(event)})."
    facts = evidence(base, event, *TIME_PROPERTIES)
    for bearer in dict.fromkeys(bearers[:2]):
        facts += evidence(base, bearer, *TIME_PROPERTIES)
    # A name that the base lacks may be a rare one for the same event, so only another event's name is proof.
    yield Finding(sentence.span_of(name), "term", verdict(bool(bearers and best.dated)), message, event.label, facts)


def _is_same_word(one: str, other: str) -> bool:
    """In any case, and with a slip of the pen."""
    stem, other_stem = (word.rpartition("к")[0] or word for word in (one, other))
    return one[0] == other[0] and SequenceMatcher(None, stem, other_stem).ratio() >= _SAME_WORD


def _is_mentioned(passage: Passage, event: Entity) -> bool:
    return any(mention.sure and event in mention.readings for mention in passage.mentions)
