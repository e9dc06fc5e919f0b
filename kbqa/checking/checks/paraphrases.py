"""A date outside the essay's period, in a clause that retells one of the period's events without naming it."""

from collections.abc import Iterator

from kbqa.checking.checks.check import TIME_PROPERTIES, evidence, verdict, written
from kbqa.checking.checks.dates import WrongDate
from kbqa.checking.checks.timeline import is_its_day
from kbqa.checking.claims.arguments import verb_means
from kbqa.checking.claims.happenings import AFTERWARDS
from kbqa.checking.claims.viewpoint import is_commemorated
from kbqa.checking.context import Essay, Passage
from kbqa.checking.report import Finding, Mark
from kbqa.linking.curated.recall import EventRecall
from kbqa.store.base import Base, once_a_base
from kbqa.store.records import Entity
from kbqa.store.times import Years
from kbqa.store.wording import when_in_words
from kbqa.text.russian.dates import DateMention
from kbqa.text.russian.tokens import vocabulary

_LEAST_SCORE = 3.0  # Below it, the event is more often wrong than right.
_LEAST_SCORE_ON_ITS_DAY = 1.0
_PERIOD_SLACK = 2
_TODAY = vocabulary("сегодня сейчас ныне поныне доныне впоследствии позже позднее спустя")
_LEGACY = vocabulary("опыт урок наследие последствие")


@once_a_base
def _recall_of(base: Base) -> EventRecall:
    return EventRecall(base)


class MisdatedParaphrase:
    """Shared words prove nothing, so it only doubts, unless the date is the event's own day in an earlier year.

    Inside the period it would raise too many false doubts.
    """

    wrong = (
        "Период 1985–1991 гг. был бурным. В 1968 году Михаил Сергеевич предложил ускорить развитие экономики.",
        "Период 1953–1964 гг. был бурным. В 1976 году на Кубу тайно доставили советские ракеты.",
        "Период 1801–1825 гг. был бурным. 14 декабря 1795 года офицеры вывели полки на Сенатскую площадь.",
    )
    right = (
        "Период 1985–1991 гг. был бурным. В 1985 году Михаил Сергеевич предложил ускорить развитие экономики.",
        "Период 1945–1953 гг. был трудным. В 1962 году на Кубу тайно доставили советские ракеты.",
        "Период 1953–1964 гг. был бурным. В 1976 году мой дед окончил школу.",
        "Период 1825–1855 гг. был суровым. Опыт реформы Киселёва помог в 1861 году.",
        "Период 1237–1263 гг. был тяжёлым. Князя канонизировали, а в 1942 году учредили орден его имени.",
    )

    def judge(self, essay: Essay) -> Iterator[Finding | Mark]:
        if not essay.period:
            return
        period = essay.period.years
        guesses = [
            (date, event)
            for passage in essay.passages
            for date in passage.dates
            if date.has_year and date.is_exact and date.relation == "at" and date.years.gap(period)
            if (event := _retold_event(essay.base, passage, date, period))
        ]
        if not guesses:
            return
        # A date that a name has confirmed or refuted needs no guess.
        unchecked = {result.span for result in WrongDate().judge(essay) if result.verdict == "unchecked"}
        for date, event in guesses:
            if date.span in unchecked:
                yield _finding(essay, date, event)


def _retold_event(base: Base, passage: Passage, date: DateMention, period: Years) -> Entity | None:
    """The period's event that suits the date's clause best, unless an event of that very date suits it as well."""
    sentence, clause = passage.sentence, passage.clause_of(date)
    if not clause.asserted or is_commemorated(passage):
        return None
    if date.years.first > period.last and any(token.means(_TODAY) for token in sentence.tokens):
        return None
    ranked = _recall_of(base).ranked(sentence.tokens[at] for at in clause.words if not sentence.in_date[at])
    likely = [
        (event, event.years, score + _LEAST_SCORE * _forestalls(event, date))
        for event, score in ranked
        if event.years and score >= (_LEAST_SCORE_ON_ITS_DAY if _forestalls(event, date) else _LEAST_SCORE)
    ]
    likely.sort(key=lambda guess: -guess[2])
    rival = max((score for _, years, score in likely if not years.gap(date.years)), default=0)
    event = next((e for e, years, score in likely if score > rival and years.gap(period) <= _PERIOD_SLACK), None)
    # What led up to an event, or followed from it, is told in the same words.
    is_next_to_it = event and event.years and event.years.gap(date.years) <= 1 and not _forestalls(event, date)
    is_revisited = verb_means(passage, clause, AFTERWARDS)
    is_recalled = any(m.entity is event and (is_revisited or m.position.under(_LEGACY)) for m in passage.mentions)
    return None if is_next_to_it or is_recalled else event


def _forestalls(event: Entity, date: DateMention) -> bool:
    """The event's own day in an earlier year. In a later one it may be an anniversary."""
    return event.years is not None and date.years.last < event.years.first and is_its_day(event, date)


def _finding(essay: Essay, date: DateMention, event: Entity) -> Finding:
    when, proved = when_in_words(event), _forestalls(event, date)
    guess = "День и месяц указывают на" if proved else "Возможно, имеется в виду"
    message = (
        f"Дата «{written(essay, date)}» лежит вне периода сочинения. {guess} событие этого периода: "
        f"{event.label} ({when})."
    )
    return Finding(date.span, "date", verdict(proved), message, when, evidence(essay.base, event, *TIME_PROPERTIES))
