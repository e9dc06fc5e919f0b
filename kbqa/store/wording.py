"""Stored facts in Russian words."""

from collections.abc import Iterable
from urllib.parse import urlencode

from kbqa.store.base import Base
from kbqa.store.records import Entity, Ref, Statement
from kbqa.store.schema import PROPERTIES
from kbqa.store.times import CALENDAR_REFORM, Time, to_roman

_MONTHS = "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь".split()  # noqa: SIM905
_OF_MONTHS = "января февраля марта апреля мая июня июля августа сентября октября ноября декабря".split()  # noqa: SIM905
_CAPTIONS = {
    **{"born": "рождение", "died": "смерть", "led": "руководство", "issued": "издал или утвердил", "part_of": "часть"},
    **{"signed": "подписали", "took_part": "участники", "opposed": "противники", "spouse": "брак"},
}


def time_in_words(time: Time, style: bool = False) -> str:
    """With `style`, a day before the calendar reform says which style it is in."""
    if time.precision in ("century", "decade"):
        return str(time) + " годы" * (time.precision == "decade")
    month = (
        f"{time.day} {_OF_MONTHS[time.month - 1]} " if time.day else f"{_MONTHS[time.month - 1]} " if time.month else ""
    )
    text = f"{'около ' * time.approximate}{month}{time.year} г."
    if style and time.day and (time.year, time.month, time.day) < CALENDAR_REFORM:
        text += " (старый стиль)" if time.calendar == "julian" else " (новый стиль)"
    return text


def times_in_words(times: Iterable[Time]) -> str:
    return " или ".join(dict.fromkeys(time_in_words(time) for time in times))


def period_in_words(starts: list[Time], ends: list[Time]) -> str:
    """The first accepted value of each edge, no finer than a year."""
    if starts and ends:
        return "около " * (starts[0].approximate or ends[0].approximate) + _between(starts[0], ends[0])
    preposition, edges = ("с", starts) if starts else ("до", ends)
    return f"{preposition} {_with_unit(edges[0]).replace('-е', '-х')}" if edges else ""


def _between(start: Time, end: Time) -> str:
    if _figure(start) == _figure(end):
        return _with_unit(start)
    if (start.precision == "century") != (end.precision == "century"):
        return f"{_with_unit(start)} – {_with_unit(end)}"
    return f"{_figure(start)}–{_figure(end)} {'вв.' if start.precision == 'century' else 'гг.'}"


def _figure(time: Time) -> str:
    if time.precision == "century":
        return to_roman(time.year // 100 + 1)
    return str(time.year) + "-е" * (time.precision == "decade")


def _with_unit(time: Time) -> str:
    return _figure(time) + {"century": " в.", "decade": " гг."}.get(time.precision, " г.")


def when_in_words(entity: Entity) -> str:
    return times_in_words(entity.times("date")) or period_in_words(
        entity.times("start", "born"), entity.times("end", "died")
    )


def term_in_words(statement: Statement) -> str:
    return period_in_words([statement.start] if statement.start else [], [statement.end] if statement.end else [])


def statements_in_words(base: Base, entity: Entity, statements: list[Statement]) -> str:
    values: dict[str, list[str]] = {}
    for statement in statements:
        values.setdefault(statement.property, []).append(_value_in_words(base, statement))
    parts = []
    for prop, texts in values.items():
        joiner = " или " if PROPERTIES[prop].value == "time" else ", "
        parts.append(f"{_CAPTIONS.get(prop, PROPERTIES[prop].ru)}: {joiner.join(texts)}")
    return f"{entity.label} — {'; '.join(parts)}"


def _value_in_words(base: Base, statement: Statement) -> str:
    value = statement.value
    if isinstance(value, Time):
        return time_in_words(value, style=True)
    text = (base[value.id].label if value.id in base else value.id) if isinstance(value, Ref) else value
    return f"{text} ({term_in_words(statement)})" if statement.start or statement.end else text


def further_reading(entity: Entity) -> str:
    """The entity's own link, or a Wikipedia search, which opens the article if one has this title."""
    if entity.reading.startswith(("https://", "http://")):
        return entity.reading
    return f"https://ru.wikipedia.org/w/index.php?{urlencode({'search': entity.label})}"
