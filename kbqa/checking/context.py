"""An essay as the checks see it: analysed, linked and placed in time."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from kbqa.linking.curated.linker import Linker
from kbqa.linking.curated.mentions import Mention
from kbqa.linking.curated.patterns import without_note
from kbqa.store.base import Base, once_a_base
from kbqa.store.records import Entity
from kbqa.store.textformat import fold
from kbqa.store.times import OPEN_END, OPEN_START, Years
from kbqa.text.russian.analysis import Sentence, analyse
from kbqa.text.russian.clauses import Clause
from kbqa.text.russian.dates import DateMention, read_dates

_LONGEST_PERIOD = 300
_DRIFT = 40
_NEAR = 15
_YOUTH = 15
_MOST_ANCHORS = 100
_PARAGRAPH_REACH = 30


@dataclass(frozen=True)
class Period:
    """`stated`: the topic or the opening gives these years.

    Otherwise they are those of what the topic or the text names.
    """

    years: Years
    stated: bool
    from_topic: bool = False


@dataclass(frozen=True, eq=False)
class Passage:
    """A sentence with its mentions, and its dates with the century filled in."""

    sentence: Sentence
    mentions: tuple[Mention, ...]
    dates: tuple[DateMention, ...]

    def mentions_in(self, clause: Clause, *groups: str) -> list[Mention]:
        return [m for m in self.mentions if m.clause is clause and (not groups or m.group in groups)]

    def dates_in(self, clause: Clause) -> list[DateMention]:
        return [date for date, own in self._dated_clauses if own is clause]

    def clause_of(self, date: DateMention) -> Clause:
        return self.sentence.clause_at(self.sentence.words_of(date.span).start)

    def is_quoted(self, mention: Mention) -> bool:
        """Whether it stands within somebody's quoted words, and is not itself the quoted name."""
        before = [token.text for token in self.sentence.tokens[: max(0, mention.words[0] - 1)]]
        return before.count("«") > before.count("»") or before.count('"') % 2 == 1

    def is_nested(self, mention: Mention) -> bool:
        """Whether it is only a word of a longer name, as Пугачёв is in «восстание Пугачёва»."""
        return any(set(mention.words) < words for words in self._names_at.get(mention.words[0], ()))

    # Every check asks for each pair, and text with no stops has a hundred dates or names in a sentence.
    @cached_property
    def _dated_clauses(self) -> list[tuple[DateMention, Clause]]:
        return [(date, self.clause_of(date)) for date in self.dates]

    @cached_property
    def _names_at(self) -> dict[int, list[set[int]]]:
        names: dict[int, list[set[int]]] = {}
        for words in (set(mention.words) for mention in self.mentions if not mention.verbal):
            for at in words:
                names.setdefault(at, []).append(words)
        return names


@dataclass(frozen=True, eq=False)
class Essay:
    """`about` is what the topic names, `works` all the works under discussion, `task_text` the set passage."""

    text: str
    base: Base
    period: Period | None
    passages: tuple[Passage, ...]
    about: tuple[Entity, ...] = ()
    works: frozenset[Entity] = frozenset()
    topic: str = ""
    task_text: str = ""

    def namesakes(self, work: Mention) -> list[Entity]:
        """Every work of that title, the linked one first."""
        title = fold(without_note(work.entity.label))
        return list(dict.fromkeys([*work.readings, *_works_by_title(self.base).get(title, ())]))

    def work_at(self, passage: Passage) -> Entity | None:
        """The work that a sentence speaks of: the one that it names, or the only one named in its paragraph or the
        essay.
        """
        paragraph = [other for other in self.passages if other.sentence.paragraph == passage.sentence.paragraph]
        for scope in ([passage], paragraph, self.passages):
            mentions = [m for other in scope for m in other.mentions if m.group == "work" and not m.refers_back]
            named = {m.entity for m in mentions} | {
                e for e in self.about if e.group == "work" and scope is self.passages
            }
            named = {work for work in named if named.isdisjoint(self.base.wholes(work))}
            if named:
                return named.pop() if len(named) == 1 and all(m.sure for m in mentions) else None
        return None

    @cached_property
    def people(self) -> frozenset[Entity]:
        """Everybody whom it may name."""
        return frozenset(e for p in self.passages for m in p.mentions if m.group == "person" for e in m.readings)

    def paragraph_around(self, passage: Passage) -> tuple[list[Passage], list[Passage]]:
        """The sentences of its paragraph before and after it, as far as a reader keeps them in mind."""
        sentence = passage.sentence
        at = bisect_left(self.passages, sentence.span.start, key=lambda other: other.sentence.span.start)
        before, after = (
            [other for other in side if other.sentence.paragraph == sentence.paragraph]
            for side in (
                self.passages[max(0, at - _PARAGRAPH_REACH) : at],
                self.passages[at + 1 : at + _PARAGRAPH_REACH],
            )
        )
        return before, after

    def in_period(self, entity: Entity) -> bool:
        return not (self.period and self.period.stated and entity.years and entity.years.gap(self.period.years))


@once_a_base
def _works_by_title(base: Base) -> dict[str, list[Entity]]:
    works = defaultdict(list)
    for work in (entity for entity in base if entity.group == "work"):
        works[fold(without_note(work.label))].append(work)
    return works


def read_essay(
    text: str, topic: str, linker: Linker, sentences: list[Sentence] | None = None, task_text: str = ""
) -> Essay:
    sentences = analyse(text) if sentences is None else sentences
    found = linker.candidates(sentences)
    in_topic = linker.candidates(analyse(topic))
    period = None
    if linker.has_events:
        period = _stated_period(topic, sentences) or _guessed_period(
            sentences, linker.plainly_named(in_topic), linker.plainly_named(found)
        )
    context = linker.context([*in_topic, *found], period.years if period else None)
    about = tuple(dict.fromkeys(m.entity for own in linker.link(in_topic, context) for m in own if m.sure))
    mentions = linker.link(found, context)
    passages = []
    for sentence, own in zip(sentences, mentions, strict=True):
        dates = tuple(date.near(period.years.last) if period else date for date in sentence.dates)
        passages.append(Passage(sentence, tuple(own), dates))
    return Essay(text, linker.base, period, tuple(passages), about, frozenset(context.works), topic, task_text)


def _stated_period(topic: str, sentences: list[Sentence]) -> Period | None:
    """The topic's years unless the text is plainly about others; else the range that the essay opens with."""
    years = [date.years for sentence in sentences for date in sentence.dates if date.has_year]
    # «Март (октябрь) 1917 – октябрь (ноябрь) 1922» is read as several dates.
    if named := [date.years for date in read_dates(topic) if date.has_year]:
        whole = Years(min(each.first for each in named), max(each.last for each in named))
        if whole.last - whole.first <= _LONGEST_PERIOD and _agrees(whole, years):
            return Period(whole, stated=True, from_topic=True)
    for sentence in sentences[:2]:
        for date in sentence.dates:
            opens = sentence.words_of(date.span).start <= 1 and date.preposition not in ("в", "во")
            is_called = any(re.match("период|эпох|отрез", token.word) for token in sentence.tokens)
            if date.end and date.has_year and (is_called or (opens and len(sentences) > 3)):
                return Period(date.years, stated=True)
    return None


def _agrees(period: Years, dates: list[Years]) -> bool:
    return len(dates) < 3 or any(period.gap(years) <= _NEAR for years in dates)


def _guessed_period(sentences: list[Sentence], in_topic: list[Entity], in_text: list[Entity]) -> Period | None:
    """The years of what the topic names, or else the years that most of the text's dates and names gather around."""
    dated = [date.years for sentence in sentences for date in sentence.dates if date.has_year and date.is_exact]
    if of_topic := [years for entity in in_topic if (years := _active_years(entity))]:
        years = Years(min(each.first for each in of_topic), max(each.last for each in of_topic))
        told = dated + [entity.years for entity in in_text if entity.group == "event" and entity.years]
        if sum(not years.gap(each) for each in told) * 4 >= len(told):  # Otherwise the topic itself has a slip.
            return Period(years, stated=False, from_topic=True)
    anchors = dated + [years for entity in in_text if (years := _active_years(entity))]
    if len(anchors) < 3:
        return None
    core = _core_year(anchors)
    nearest = [min(max(core, years.first), years.last) for years in anchors]
    near = [year for year in nearest if abs(year - core) <= _DRIFT]
    return Period(Years(min(near), max(near)), stated=False)


def _core_year(anchors: list[Years]) -> int:
    """The year that most of them lie near. An even sample is enough for a very long text."""
    sample = Counter(anchors[:: len(anchors) // _MOST_ANCHORS + 1])
    edges = dict.fromkeys(year for years in sample for year in (years.first, years.last))

    def pull(year: int) -> float:
        return sum(count / (1 + years.gap(Years(year, year)) / _NEAR) ** 2 for years, count in sample.items())

    return max(edges, key=pull)


def _active_years(entity: Entity) -> Years | None:
    years = entity.years
    if entity.group not in ("event", "person") or not years or years.first == OPEN_START or years.last == OPEN_END:
        return None
    return Years(min(years.first + _YOUTH, years.last), years.last) if entity.group == "person" else years
