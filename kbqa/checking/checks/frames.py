"""The years that a sentence is about."""

from kbqa.checking.claims.retelling import dates_among
from kbqa.checking.context import Essay, Passage
from kbqa.store.times import Years

_OUTLIER = 60
_DRIFT = 8
_LIFETIME = 70


def frame_of(essay: Essay, number: int) -> Years | None:
    """The years that a sentence may be about: its own dates or its neighbours', and the stated period."""
    found, period = _dates_around(essay, number), essay.period
    if period and (period.stated or period.from_topic or (not found and len(essay.passages) > 2)):
        found.append(period.years)
    return hull(found) if found else None


def _dates_around(essay: Essay, number: int) -> list[Years]:
    passage, period = essay.passages[number], essay.period

    def dates(other: Passage) -> list[Years]:
        years = [date.years for date in other.dates if date.has_year]
        if other is not passage and any(token.lemma == "родиться" for token in other.sentence.tokens):
            years = [Years(each.first, each.last + _LIFETIME) for each in years]  # What stands near tells of the life.
        return [each for each in years if other is passage or not period or each.gap(period.years) <= _OUTLIER]

    found = dates(passage)
    if not found:
        earlier, later = essay.paragraph_around(passage)
        before, after = (next((y for other in side if (y := dates(other))), []) for side in (reversed(earlier), later))
        # Without a date on one side, the story may have started earlier or gone on.
        found = [
            *(before or [Years(y.first - _DRIFT, y.last) for y in after]),
            *(after or [Years(y.first, y.last + _DRIFT) for y in before]),
        ]
    return found


def is_guessed(essay: Essay, number: int) -> bool:
    """Whether the sentence's frame is only the years that the essay's names and dates gather around."""
    period = essay.period
    return period is not None and not (period.stated or period.from_topic or _dates_around(essay, number))


def frame_of_words(essay: Essay, number: int, words: range) -> Years | None:
    """The dates among these words of a sentence, or else the sentence's frame."""
    dates = [date.years for date in dates_among(essay.passages[number], words)]
    return hull(dates) if dates else frame_of(essay, number)


def hull(spans: list[Years]) -> Years:
    return Years(min(years.first for years in spans), max(years.last for years in spans))


def frame_in_words(frame: Years) -> str:
    return str(frame.first) if frame.first == frame.last else f"{frame.first}–{frame.last}"
