"""Fits one pattern to one sentence: as a phrase, as one of several adjectives, or as a verb with its arguments."""

from bisect import bisect
from dataclasses import dataclass, field
from functools import cached_property

from kbqa.linking.curated.patterns import Pattern, Slot, is_content
from kbqa.text.russian.analysis import Sentence
from kbqa.text.russian.clauses import Clause
from kbqa.text.russian.dates import DateMention
from kbqa.text.russian.phrases import CLASSIFIERS, position_of
from kbqa.text.russian.tokens import QUOTES, Token, vocabulary

_LONGEST_GAP = 3
_BUILDINGS = vocabulary("церковь собор храм дворец кремль монастырь")
_FORCES = vocabulary("армия войско отряд дружина флот полк сила")
_LIGHT_VERBS = vocabulary("произойти состояться вспыхнуть начаться пройти проходить случиться")


@dataclass
class Words:
    """A sentence as patterns see it.

    `extra` holds further keys of a token: of a word it is a typo for, of its place.
    """

    sentence: Sentence
    extra: dict[int, frozenset[str]] = field(default_factory=dict)
    typos: set[int] = field(default_factory=set)
    groups: dict[int, range] = field(default_factory=dict)

    @cached_property
    def content(self) -> list[int]:
        sentence = self.sentence
        return [
            at
            for at, token in enumerate(sentence.tokens)
            if is_content(token, sentence.word(at + 1)) and not sentence.in_date[at]
        ]

    def keys(self, at: int) -> frozenset[str]:
        return self.sentence.tokens[at].keys | self.extra.get(at, frozenset())

    def fits(self, slot: Slot, at: int, synonyms: bool) -> bool:
        if not slot.keys.isdisjoint(self.keys(at)):
            return True
        return synonyms and not slot.concepts.isdisjoint(self.sentence.tokens[at].concepts)


@dataclass(frozen=True)
class Match:
    """`literal` is false when it took a synonym, a verb, a typo or words in between.

    `head` is the main noun or the verb.

    `told_in` is the clause whose verb it takes. `qualified`: an adjective that the name lacks stands within it.
    """

    pattern: Pattern
    words: tuple[int, ...]
    head: int
    literal: bool
    typo: bool = False
    told_in: Clause | None = None
    qualified: bool = False

    @property
    def verbal(self) -> bool:
        return self.told_in is not None


def matches_at(pattern: Pattern, anchor: int, position: int, words: Words) -> Match | None:
    """The match in which slot `anchor` is the token at `position`."""
    match = _phrase(pattern, anchor, position, words) or _coordinated(pattern, anchor, position, words)
    if not match and pattern.entity.group == "event":
        match = _verbal(pattern, position, words)
    return match if match and _has_its_date(match, words.sentence) else None


def _phrase(pattern: Pattern, anchor: int, position: int, words: Words) -> Match | None:
    tokens, content = words.sentence.tokens, words.content
    flexible = pattern.entity.group == "event"
    free_order = flexible or pattern.entity.group == "term"
    origin = bisect(content, position) - 1
    chosen = {anchor: origin}
    reach = len(pattern.slots) + _LONGEST_GAP * flexible
    for number, slot in enumerate(pattern.slots):
        if number == anchor:
            continue
        expected = origin + number - anchor
        near = (
            sorted(range(origin - reach, origin + reach + 1), key=lambda at: abs(at - expected))
            if free_order
            else [expected]
        )
        free = (at for at in near if 0 <= at < len(content) and at not in chosen.values())
        if (found := next((at for at in free if words.fits(slot, content[at], flexible)), None)) is None:
            return None
        chosen[number] = found
    places = [content[chosen[number]] for number in range(len(pattern.slots))]
    own = {at for place in places for at in words.groups.get(place, (place,))}
    between = [at for at in content[bisect(content, min(own)) : bisect(content, max(own))] if at not in own]
    if not all(flexible and _may_intrude(tokens[at]) for at in between) or not _is_well_formed(pattern, places, words):
        return None
    spelt = all(not slot.keys.isdisjoint(tokens[at].keys) for slot, at in zip(pattern.slots, places, strict=True))
    literal = spelt and not between and places == sorted(places)
    qualified = any(tokens[at].pos == "adj" and not tokens[at].capital and at not in words.extra for at in between)
    return Match(
        pattern,
        tuple(sorted(own)),
        places[pattern.head],
        literal,
        not words.typos.isdisjoint(places),
        qualified=qualified,
    )


def _may_intrude(token: Token) -> bool:
    """«поход князя Олега на Царьград», «битва произошла на реке Калке»."""
    titled = token.pos == "noun" and (token.has("anim") or token.means(CLASSIFIERS | _FORCES))
    return titled or token.pos in ("adj", "number") or token.means(_LIGHT_VERBS)


def _is_well_formed(pattern: Pattern, places: list[int], words: Words) -> bool:
    sentence, tokens = words.sentence, words.sentence.tokens
    first, last = min(places), max(places)
    if not pattern.has_break and sentence.clause_at(first) is not sentence.clause_at(last):
        return False
    splits_compound = tokens[first].glued or (last + 1 < len(tokens) and tokens[last + 1].glued)
    if (
        splits_compound
        and not (words.groups.get(first) or words.groups.get(last))
        and not _is_title_compound(tokens, first, last)
    ):
        return False
    head = places[pattern.head]
    if (
        tokens[head].pos in ("verb", "infinitive", "gerund", "participle")
        and pattern.slots[pattern.head].token.pos == "noun"
    ):
        return tokens[head].capital and pattern.entity.group != "event"
    # The dictionary takes a surname that it lacks, «Меншиков», for a genitive plural.
    is_plural = len(places) == 1 and pattern.slots[0].is_plural and pattern.entity.group not in ("person", "character")
    if is_plural and not any(parse.plural for parse in tokens[head].parses):
        return False
    if pattern.entity.group not in ("event", "term"):
        no_preposition = not any(slot.after_preposition for slot in pattern.slots)
        interrupted = any(tokens[at].pos == "prep" for at in range(first, last))
        return not (no_preposition and interrupted) and _has_capitals(pattern, places, sentence)
    return all(_stands_alike(pattern, number, places, words) for number in range(len(places)) if number != pattern.head)


def _is_title_compound(tokens: tuple[Token, ...], first: int, last: int) -> bool:
    """«царь-освободитель Александр», «хана-Батыя»: a common noun is glued to a name."""
    return tokens[first].glued and tokens[first].capital and not tokens[first - 1].capital


def _stands_alike(pattern: Pattern, number: int, places: list[int], words: Words) -> bool:
    """A dependent noun follows the head, with a preposition if the name has one; an adjective keeps to its noun."""
    slot, at, sentence = pattern.slots[number], places[number], words.sentence
    if number < pattern.head and _is_regnal(sentence, at):
        return False  # «поход Петра II» is no «второй поход».
    if slot.is_modifier or sentence.tokens[at].pos == "adj":
        noun = next(
            (places[n] for n in range(number + 1, len(places)) if not pattern.slots[n].is_modifier),
            places[pattern.head],
        )
        if slot.token.pos == "number" and number > pattern.head:
            noun = places[number - 1]
        inside = range(min(at, noun) + 1, max(at, noun))
        return not any(sentence.tokens[p].pos == "prep" for p in inside) or slot.after_preposition
    if (number > pattern.head) != (at > places[pattern.head]):
        return False
    previous = max((place for place in places if place < at and sentence.tokens[place].pos == "noun"), default=at)
    prepositions = [p for p in range(previous, at) if sentence.tokens[p].pos == "prep" and not sentence.in_date[p + 1]]
    return bool(prepositions) == slot.after_preposition


def _is_regnal(sentence: Sentence, at: int) -> bool:
    name = sentence.tokens[at - 1]
    return at > 0 and sentence.tokens[at].pos == "number" and name.capital and name.has("Name")


def is_title(sentence: Sentence, words: tuple[int, ...]) -> bool:
    """Whether the words are all that a pair of quotes holds, and start with a capital."""
    tokens, first, last = sentence.tokens, min(words), max(words)
    while first and tokens[first - 1].pos in ("prep", "punct") and tokens[first - 1].text not in QUOTES:
        first -= 1
    while sentence.word(last + 1) in (".", "…", "!", "?", ","):
        last += 1
    opening = next(token for token in tokens[first:] if token.pos != "punct")
    return sentence.word(first - 1) in QUOTES and sentence.word(last + 1) in QUOTES and not opening.text[0].islower()


def _has_capitals(pattern: Pattern, places: list[int], sentence: Sentence) -> bool:
    tokens = sentence.tokens
    if pattern.entity.group == "work":
        titled = is_title(sentence, tuple(places))
        first = max(0, min(places) - (titled or pattern.slots[0].after_preposition))
        if {tokens[at].word for at in range(first, max(places)) if tokens[at].pos == "prep"} != pattern.prepositions:
            return titled and len(places) > 3
        if titled or any(tokens[at].text in QUOTES for at in range(min(places), max(places))):
            return titled
        capitals = [at for at in places if tokens[at].capital and (at or len(places) > 2)]
        return len(places) > 1 and (min(places) in capitals or any(tokens[at].means(_BUILDINGS) for at in places))
    proper = [
        at for slot, at in zip(pattern.slots, places, strict=True) if slot.token.capital and slot.token.pos != "number"
    ]
    return not proper or any(tokens[at].capital for at in proper[-1:] + proper[: len(proper) > 1])


def _coordinated(pattern: Pattern, anchor: int, position: int, words: Words) -> Match | None:
    """«земская и судебная реформы», «реформы: земская (1864), судебная»: the adjective alone stands for the name."""
    sentence, count = words.sentence, len(pattern.slots) - 1
    if pattern.entity.group != "event" or not count or pattern.head != count or anchor == count:
        return None
    first = words.content.index(position) - anchor
    own = words.content[max(first, 0) : first + count]
    if len(own) != count or not all(words.fits(slot, at, False) for slot, at in zip(pattern.slots, own, strict=False)):
        return None
    if (own[-1] + 1 < len(sentence.tokens) and sentence.tokens[own[-1] + 1].pos in ("noun", "adj")) or sentence.tokens[
        own[0]
    ].glued:
        return None
    for others in ([at for at in words.content if at > own[-1]], [at for at in reversed(words.content) if at < own[0]]):
        noun = next((at for at in others if sentence.tokens[at].pos not in ("adj", "conj", "other")), None)
        if noun is not None and words.fits(pattern.slots[-1], noun, True) and sentence.tokens[noun].has("plur"):
            return Match(pattern, tuple(own), own[-1], False)
    return None


def _verbal(pattern: Pattern, position: int, words: Words) -> Match | None:
    """«Батый взял Киев» for «взятие Киева Батыем»."""
    sentence, head = words.sentence, pattern.slots[pattern.head]
    if len(pattern.slots) < 2 or not head.concepts:
        return None
    for clause in sentence.clauses:
        if clause.verb is None or head.concepts.isdisjoint(sentence.tokens[clause.verb].concepts):
            continue
        shared = sentence.subjects(clause.subject_clause) if clause.subject_clause else []
        outside = [at for noun in (*clause.hosts[:1], *shared) for at in range(noun - 2, noun + 3)]
        scope = [at for at in words.content if at != clause.verb and (at in clause.words or at in outside)]
        if position == clause.verb or position in scope:
            places = _arguments(pattern, clause, scope, words)
            if places is not None:
                own = {clause.verb, *(at for place in places for at in words.groups.get(place, (place,)))}
                return Match(pattern, tuple(sorted(own)), clause.verb, False, not words.typos.isdisjoint(own), clause)
    return None


def _arguments(pattern: Pattern, clause: Clause, scope: list[int], words: Words) -> list[int] | None:
    places: dict[int, int] = {}
    first_noun = next(
        (n for n in range(pattern.head + 1, len(pattern.slots)) if not pattern.slots[n].is_modifier), None
    )
    for number, slot in reversed(list(enumerate(pattern.slots))):
        if number == pattern.head:
            continue
        options = [at for at in scope if at not in places.values() and words.fits(slot, at, True)]
        if slot.is_modifier and number + 1 in places:
            options = [at for at in options if abs(at - places[number + 1]) <= 2]
        elif number == first_noun or slot.after_preposition:
            options = [at for at in options if _is_argument(slot, at, clause, words)]
        if not options:
            return None
        places[number] = options[0]
    return list(places.values())


def _is_argument(slot: Slot, at: int, clause: Clause, words: Words) -> bool:
    sentence = words.sentence
    position = position_of(sentence, words.groups.get(at, (at,))[0], at)
    if slot.after_preposition:
        return bool(position.preposition)
    if not position.is_core:
        return False
    assert clause.verb is not None
    if sentence.tokens[at].cases == {"ablt"} and clause.passive and not slot.token.has("ablt"):
        return False
    # «Батый разгромил рязанцев» is no «разгром Батыя».
    acts = sentence.tokens[clause.verb].has("tran") and not clause.passive
    subjects = sentence.subjects(clause)
    return not (acts and ((at not in clause.words and not clause.hosts) or subjects == [at]))


def _has_its_date(match: Match, sentence: Sentence) -> bool:
    wanted = match.pattern.date
    if wanted is None:
        return True
    clause = sentence.clause_at(match.head)
    near = range(max(0, clause.words.start - 1), min(len(sentence.tokens), clause.words.stop + 2))
    if len(match.words) == 1:
        near = range(match.head, min(len(sentence.tokens), match.head + 4))
    return any(_same_date(wanted, date) and date.span.overlaps(sentence.span_of(near)) for date in sentence.dates)


def _same_date(wanted: DateMention, date: DateMention) -> bool:
    if wanted.has_year:
        return date.has_year and (
            date.years == wanted.years or (date.is_exact and date.years.first == wanted.years.first)
        )
    return date.start.last[1:] == wanted.start.last[1:]
