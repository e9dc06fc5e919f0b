"""Entities, times and amounts in a sentence's words."""

import re
from calendar import month_name
from collections.abc import Sequence

from kbqa.graph.language.properties import meanings_of
from kbqa.graph.search.things import SEX, kind_of, label_of, sex_marks
from kbqa.graph.sentences.translating import translated_label
from kbqa.store.rdf.graph import Graph, Step, Term
from kbqa.store.rdf.literals import time_of
from kbqa.store.rdf.vocabulary import curated_entity, role_of
from kbqa.store.times import CALENDAR_REFORM, Time
from kbqa.store.wording import time_in_words
from kbqa.text.russian.declension import counted, declined, declined_name
from kbqa.text.russian.morphology import inflected, parses

_NOTE = re.compile(r"\s*\([^()]*\)$")
_WITHOUT_AN_ARTICLE = re.compile(r"[Tt]he |World War|Operation |Bloody |[\w ]+['’]s ")
_TELLING = ("father", "mother", "spouse", "birth_date", "birthplace", "author")
_UNITS = {
    "years": (("год", "года", "лет"), "year", "年"),
    "months": (("месяц", "месяца", "месяцев"), "month", "个月"),
    "days": (("день", "дня", "дней"), "day", "天"),
}


def plain_name(graph: Graph, term: Term, language: str) -> str:
    time = time_of(term)
    return time_name(time, language) if time else translated_label(graph, term, language)


def name_in(graph: Graph, term: Term, language: str, form: str = "", julian: bool = False) -> str:
    """`form` is a Russian case, or "when" for a time with its preposition."""
    if time := time_of(term, julian):
        return _when(time, language) if form == "when" else time_name(time, language)
    label = translated_label(graph, term, language)
    if not isinstance(term, str):
        return f"in {label}" if form == "when" and language == "en" else label
    kind = _kind(graph, term)
    if kind in ("person", "work"):
        label = _NOTE.sub("", label) or label
    is_title = kind == "work" and "«" not in label and (curated_entity(term) or ("",))[0] != "history"
    if language == "zh":
        return f"《{label}》" if is_title else label
    if language == "en":
        is_common = kind == "event" and not _WITHOUT_AN_ARTICLE.match(label)
        return "in " * (form == "when") + "the " * is_common + label
    case = "" if form == "when" else form
    if is_title:
        return f"{declined('произведение', case)} «{label}»" if case else f"«{label}»"
    if not case:
        return label
    if kind == "person":
        return declined_name(label, case, is_female(graph, term))
    opening = parses(label.split()[0].lower())[0]
    is_ordinary = (
        kind in ("event", "work") and opening.pos == "NOUN" and opening.tags.isdisjoint(("Geox", "Surn", "Abbr"))
    )
    return declined(label[0].lower() + label[1:] if is_ordinary and label[1:2].islower() else label, case)


def is_female(graph: Graph, term: Term) -> bool:
    if marks := sex_marks(graph, [term], SEX):
        return "female" in marks.values()
    first = label_of(graph, term, "ru").split()[0].lower()
    return not curated_entity(str(term)) and parses(first)[0].gender == "femn"


def listing(names: Sequence[str], language: str, either: bool = False) -> str:
    if language == "zh":
        return ("或" if either else "、").join(names)
    conjunction = {"ru": (" и ", " или "), "en": (" and ", " or ")}[language][either]
    return conjunction.join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def amount_of(number: int, unit: str, language: str) -> str:
    russian, english, chinese = _UNITS[unit]
    if language == "ru":
        return counted(number, *russian)
    return f"{number}{chinese}" if language == "zh" else f"{number} {english}{'s' * (number != 1)}"


def time_name(time: Time, language: str) -> str:
    year = abs(time.year)
    is_old_style = time.calendar == "julian" and bool(time.day) and (time.year, time.month, time.day) < CALENDAR_REFORM
    if language == "ru":
        return f"{year} г. до н. э." if time.year < 0 else time_in_words(time, style=is_old_style)
    if language == "zh":
        parts = {"century": f"{year // 100 + 1}世纪", "decade": f"{year}年代"}
        day = "".join(f"{part}{unit}" for part, unit in ((year, "年"), (time.month, "月"), (time.day, "日")) if part)
        return (
            "约" * time.approximate
            + "公元前" * (time.year < 0)
            + parts.get(time.precision, day)
            + "（儒略历）" * is_old_style
        )
    parts = {"century": f"the {_ordinal(year // 100 + 1)} century", "decade": f"the {year}s"}
    day = " ".join(str(part) for part in (time.day, month_name[time.month], year) if part)
    return (
        "about " * time.approximate
        + parts.get(time.precision, day)
        + " BC" * (time.year < 0)
        + " (Old Style)" * is_old_style
    )


def _when(time: Time, language: str) -> str:
    name = time_name(time, language)
    if language == "zh" or time.approximate:
        return name
    if language == "en":
        return f"{'on' if time.day else 'in'} {name}"
    if time.precision == "month":
        month, _, rest = name.partition(" ")
        return f"в {inflected(month, 'loct')} {rest}"
    return name if time.day else f"в {name}"


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 11 <= number % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _kind(graph: Graph, node: str) -> str:
    """Where the graph has no types, the node's own properties tell."""
    if (kind := kind_of(graph, node)) != "?":
        return kind
    steps = [
        step
        for step in list(graph.edges(node))[:30]
        if role_of(step.predicate) or meanings_of(graph).of(step.predicate).relation in _TELLING
    ]
    kinds = (
        meanings_of(graph).of(step.predicate).kind_reached(Step(step.predicate, not step.inverse)) for step in steps
    )
    return next((kind for kind in kinds if kind in ("person", "work")), "?")
