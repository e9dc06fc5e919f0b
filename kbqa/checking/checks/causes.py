"""A cause that comes after its effect, or a link told backwards."""

from collections.abc import Iterator
from itertools import groupby, product
from operator import itemgetter
from typing import NamedTuple

from kbqa.checking.checks.check import TIME_PROPERTIES, evidence, evidence_from, verdict
from kbqa.checking.claims.causes import CauseClaim, cause_claims, listed_items
from kbqa.checking.claims.happenings import AFTERWARDS, happening_of
from kbqa.checking.claims.restating import meanings_of, restates
from kbqa.checking.claims.topics import events_under_discussion
from kbqa.checking.claims.viewpoint import is_a_common_noun
from kbqa.checking.context import Essay, Passage
from kbqa.checking.report import Finding, Mark, MarkVerdict
from kbqa.linking.curated.mentions import Mention
from kbqa.store.base import Base
from kbqa.store.records import Entity, Ref
from kbqa.store.wording import when_in_words
from kbqa.text.russian.clauses import Clause
from kbqa.text.russian.tokens import vocabulary

_STANDS_FOR = vocabulary(
    "RISING BATTLE TREATY LAW REFORM ADOPT FOUND CONVENE война событие политика поход революция явление процесс "
    "документ решение издание начало победа"
)
_UNDOES = AFTERWARDS | vocabulary("REPLACE отказ нарушение пересмотр угроза")


class _Link(NamedTuple):
    """A stored cause or effect of `subject`: an entity or a phrase."""

    subject: Entity
    other: Entity | str


class WrongCause:
    wrong = (
        "Восстание декабристов привело к заграничным походам русской армии.",
        "Причиной Крымской войны стала отмена крепостного права.",
        "Смутное время стало следствием Медного бунта.",
        "Крымская война началась из-за отмены крепостного права.",
    )
    right = (
        "Заграничные походы русской армии стали одной из причин восстания декабристов.",
        "Следствием Крымской войны стала отмена крепостного права.",
        "Угроза Великой Отечественной войны привела к пакту Молотова-Риббентропа.",
        "К отмене крепостного права привела Крымская война.",
        "Отмене крепостного права способствовала Крымская война.",
        "Крымская война заставила власть отменить крепостное право.",
        "Отмена крепостного права, которую вызвала Крымская война, изменила страну.",
        "Смутное время вызвала опричнина.",
        "Именно опричниной была вызвана Смута.",
        "Причиной опричнины было желание избежать Смуты.",
        "Смута, причиной которой стала опричнина, разорила страну.",
    )

    def judge(self, essay: Essay) -> Iterator[Finding | Mark]:
        credited: set[_Link] = set()
        for number, passage in enumerate(essay.passages):
            claims = cause_claims(passage)
            for claim in claims.values():
                pairs = product(claim.cause.heads, claim.effect.heads)
                finding = next(filter(None, (_refutation(essay, *pair) for pair in pairs)), None)
                items = listed_items(passage, _own_words(claim, claims))
                if finding:
                    yield finding
                    yield from _as_one_mark(passage, claim, items, "contradicted")
                else:
                    yield from _marks(essay, number, claim, items, credited)


def _own_words(claim: CauseClaim, claims: dict[Clause, CauseClaim]) -> range:
    """Its news, up to where the sentence goes on to another link."""
    words = claim.news.words
    others = (clause for clause, other in claims.items() if other is not claim and clause.verb is not None)
    return range(words.start, next((c.words.start for c in others if c.words.start in words[1:]), words.stop))


def _marks(essay: Essay, number: int, claim: CauseClaim, items: list[range], credited: set[_Link]) -> Iterator[Mark]:
    """Only the items of a list that the base has are confirmed, and a link told twice is marked once."""
    passage, subjects = essay.passages[number], _subjects(essay, number, claim)
    links = [(item, _stored_link(essay.base, passage, item, subjects, claim.stated)) for item in items]
    for link, group in groupby(links, key=itemgetter(1)):
        run = [item for item, _ in group]
        if link is None:
            yield from _as_one_mark(passage, claim, run, "unchecked")
        elif link not in credited:
            credited.add(link)
            span = passage.sentence.span_of(run[0])
            yield Mark(span, claim.stated, link.subject.id, "confirmed", essay.in_period(link.subject))


def _as_one_mark(passage: Passage, claim: CauseClaim, items: list[range], state: MarkVerdict) -> Iterator[Mark]:
    if items:
        yield Mark(passage.sentence.span_of(range(items[0].start, items[-1].stop)), claim.stated, None, state)


def causes_of(base: Base, entity: Entity) -> list[Entity]:
    return [*base.values(entity, "cause"), *base.subjects(entity, "effect")]


def effects_of(base: Base, entity: Entity) -> list[Entity]:
    results = base.values(entity, "effect", "ended_by", "introduces")
    return [*results, *base.subjects(entity, "cause")]


def _refutation(essay: Essay, cause: Mention, effect: Mention) -> Finding | None:
    base, pairs = essay.base, [(one, other) for one in cause.readings for other in effect.readings]
    if any(one is other or other in effects_of(base, one) or not (one.years and other.years) for one, other in pairs):
        return None
    one, other = pairs[0]
    too_late = all(a.years and b.years and a.years.first > b.years.last for a, b in pairs)
    backwards = all(
        a in effects_of(base, b) and a.years and b.years and a.years.first >= b.years.first for a, b in pairs
    )
    if not (too_late or backwards) or is_a_common_noun(cause) or is_a_common_noun(effect):
        return None
    facts = evidence(base, one, *TIME_PROPERTIES) + evidence(base, other, *TIME_PROPERTIES)
    message = (
        f"«{one.label}» ({when_in_words(one)}) не может быть причиной более раннего события «{other.label}» "
        f"({when_in_words(other)})."
    )
    correction = f"Сначала — «{other.label}», затем — «{one.label}»"
    if backwards:
        for subject, value in ((one, other), (other, one)):
            facts += evidence_from(
                base, subject, [s for s in subject.having("cause", "effect", "ended_by") if s.value == Ref(value.id)]
            )
        message = (
            f"Причина и следствие переставлены: «{other.label}» ({when_in_words(other)}) — причина, "
            f"а «{one.label}» ({when_in_words(one)}) — следствие."
        )
        correction = f"Причина — «{other.label}», следствие — «{one.label}»"
    proved = too_late and cause.sure and effect.sure
    return Finding(cause.span.joined(effect.span), "cause", verdict(proved), message, correction, facts)


def _subjects(essay: Essay, number: int, claim: CauseClaim) -> list[Entity]:
    """The events whose cause or effect is being told."""
    passage, known = essay.passages[number], claim.known
    if named := known.heads or _named(passage, known.words):
        return [entity for mention in named if not _is_undone(mention) for entity in mention.readings]
    nouns = [token for at in known.words if (token := passage.sentence.tokens[at]).pos == "noun"]
    if not nouns or nouns[0].means(_STANDS_FOR):
        return events_under_discussion(essay, number, known.words.start)
    return []


def _named(passage: Passage, words: range) -> list[Mention]:
    return [m for m in passage.mentions if m.head in words and m.group in ("event", "term")]


def _stored_link(base: Base, passage: Passage, item: range, subjects: list[Entity], stated: str) -> _Link | None:
    """The stored cause or effect that the item repeats, by name or in much the same words."""
    named = [entity for m in _named(passage, item) if _is_the_point(m, item) for entity in m.readings]
    said = meanings_of(passage.sentence.tokens[item.start : item.stop])
    for subject in subjects:
        linked = causes_of(base, subject) if stated == "cause" else effects_of(base, subject)
        texts = subject.texts("cause") if stated == "cause" else subject.texts("effect", "provision")
        found: list[Entity | str] = [entity for entity in named if entity in linked]
        found += [text for text in texts if restates(said, text)]
        if found:
            return _Link(subject, found[0])
    return None


def _is_the_point(mention: Mention, item: range) -> bool:
    """«Поражение в войне» gives the war as the cause; «отмена барщины» does not give the corvée."""
    position = happening_of(mention).position
    heads_item = not position.nouns and position.start <= item.start + 1
    return not _is_undone(mention) and (mention.group == "event" or heads_item)


def _is_undone(mention: Mention) -> bool:
    return any(noun.means(_UNDOES) for noun in mention.position.nouns)
