"""A set name with one word wrong: «военно-политические суды», «указ о вольных людях»."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from kbqa.checking.checks.check import TIME_PROPERTIES, evidence
from kbqa.checking.context import Essay, Passage
from kbqa.checking.report import Finding, Mark
from kbqa.linking.curated.matching import Words
from kbqa.linking.curated.patterns import Pattern, patterns_of
from kbqa.store.base import Base, once_a_base
from kbqa.store.keeping import kept
from kbqa.text.russian.phrases import CLASSIFIERS
from kbqa.text.russian.tokens import Token

_SAME_START = 3
_RARE = 2
_PERIOD_SLACK = 3


@dataclass(frozen=True)
class _Variant:
    """The tokens at `places` spell the pattern, but for the one at `odd`, which stands for the `stored` word."""

    pattern: Pattern
    places: list[int]
    odd: int
    stored: Token


class NearMiss:
    wrong = (
        "Столыпин ввёл военно-политические суды.",
        "Иго пало после стояния на реке Воже.",
        "В 1842 году вышел указ об обязанных мещанах.",
    )
    right = (
        "Столыпин ввёл военно-полевые суды.",
        "Иго пало после стояния на реке Угре.",
        "Был создан военно-политический союз.",
        "В 1842 году вышел указ об обязанных крестьянах.",
    )

    def judge(self, essay: Essay) -> Iterator[Finding | Mark]:
        for passage in essay.passages:
            for variant in _variants(essay.base, passage):
                if _is_slip(essay, passage, variant):
                    name, places = variant.pattern.text, variant.places
                    span = passage.sentence.span_of(range(places[0], places[-1] + 1))
                    facts = evidence(essay.base, variant.pattern.entity, *TIME_PROPERTIES, "place")
                    yield Finding(span, "term", "doubt", f"Похоже на искажённое название: «{name}».", name, facts)


@once_a_base
def _set_names(base: Base) -> Callable[[str], list[Pattern]]:
    """Gives the names with a head noun."""
    places = kept(base.snapshot, "terms", lambda: _places_by_head(base))
    patterns = cache(lambda id: list(patterns_of(base[id])))
    return lambda head: [patterns(id)[number] for id, number in places.get(head, ())]


def _places_by_head(base: Base) -> dict[str, list[tuple[str, int]]]:
    """The long names, and the short ones whose noun hardly any other name has: an entity's id, a pattern's number."""
    by_head: dict[str, list[tuple[int, Pattern]]] = defaultdict(list)
    for entity in (entity for entity in base if entity.group in ("event", "term") and entity.years):
        for number, pattern in enumerate(patterns_of(entity)):
            by_head[pattern.slots[pattern.head].token.lemma].append((number, pattern))
    names = {}
    for head, patterns in by_head.items():
        shortest = 2 if len({pattern.entity for _, pattern in patterns}) <= _RARE else 3
        names[head] = [(p.entity.id, number) for number, p in patterns if len(p.slots) >= shortest and _is_set(p)]
    return names


def _is_set(pattern: Pattern) -> bool:
    """A long term, a law's title or a place in a name is fixed. Other names may be reworded freely."""
    kind, slots = pattern.entity.type, pattern.slots
    if pattern.loose:
        return False
    if len(slots) == 2:
        return kind in ("battle", "event") and bool(slots[1].after_preposition)
    return kind == "term" or (kind == "law" and bool(slots[1].after_preposition))


def _variants(base: Base, passage: Passage) -> Iterator[_Variant]:
    names_with, tokens = _set_names(base), passage.sentence.tokens
    content = [at for at in Words(passage.sentence).content if not tokens[at].means(CLASSIFIERS)]
    for number, head in enumerate(content):
        for pattern in dict.fromkeys(each for key in sorted(tokens[head].keys) for each in names_with(key)):
            places = content[number - pattern.head :][: len(pattern.slots)]
            if number < pattern.head or len(places) < len(pattern.slots):
                continue
            pairs = zip(places, pattern.slots, strict=True)
            odd = [(at, slot.token) for at, slot in pairs if slot.keys.isdisjoint(tokens[at].keys)]
            if len(odd) == 1:
                yield _Variant(pattern, places, *odd[0])


def _is_slip(essay: Essay, passage: Passage, variant: _Variant) -> bool:
    sentence, years = passage.sentence, variant.pattern.entity.years
    is_other_name = any(variant.odd in m.words and m.group in ("event", "term", "work") for m in passage.mentions)
    is_one_phrase = sentence.clause_at(variant.places[0]) is sentence.clause_at(variant.places[-1])
    is_elsewhen = bool(essay.period and years and years.gap(essay.period.years) > _PERIOD_SLACK)
    if is_other_name or not is_one_phrase or is_elsewhen:
        return False
    return (
        _has_like_adjective(passage, variant) or _has_other_place(passage, variant) or _is_dated_title(passage, variant)
    )


def _has_like_adjective(passage: Passage, variant: _Variant) -> bool:
    stored, written = variant.stored, passage.sentence.tokens[variant.odd]
    is_term = variant.pattern.entity.type == "term"
    return is_term and stored.pos == written.pos == "adj" and stored.word[:_SAME_START] == written.word[:_SAME_START]


def _has_other_place(passage: Passage, variant: _Variant) -> bool:
    is_place = any(variant.odd in m.words and m.group == "place" and m.position.preposition for m in passage.mentions)
    are_proper = variant.stored.capital and passage.sentence.tokens[variant.odd].capital
    return variant.places[1:] == [variant.odd] and is_place and are_proper


def _is_dated_title(passage: Passage, variant: _Variant) -> bool:
    """«указ о …» of the very year, with a word in its title that is no synonym of the right one."""
    law, written = variant.pattern.entity, passage.sentence.tokens[variant.odd]
    if law.type != "law" or variant.odd == variant.places[0]:
        return False
    is_title = passage.sentence.word(variant.places[0] + 1) in ("о", "об")
    is_its_year = any(date.years.first == time.year for date in passage.dates for time in law.times("date"))
    is_named = any(law in mention.readings for mention in passage.mentions)
    is_rival = written.pos == variant.stored.pos and written.concepts.isdisjoint(variant.stored.concepts)
    return is_title and is_its_year and is_rival and not is_named
