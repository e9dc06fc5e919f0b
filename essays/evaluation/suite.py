"""Measures the essay check on public sets."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple, dataclass
from functools import partial
from random import Random
from statistics import median, quantiles
from typing import ClassVar, get_args

from rich.console import Console
from rich.table import Table

from essays.evaluation.datasets import essays_of
from essays.evaluation.misquotes import plain_words, planted_misquotes
from essays.evaluation.planting import Planted, moved_years, swapped_monarchs, wrong_authors
from kbqa.checking.checker import Checker, linker_of
from kbqa.checking.context import read_essay
from kbqa.checking.report import Report
from kbqa.checking.subjects import Subject
from kbqa.evaluation.datasets import Datasets, Record
from kbqa.passages.quotes.library import Library
from kbqa.store.base import Base
from kbqa.store.document import Document
from kbqa.store.records import Entity
from kbqa.store.shipped import builtin_base
from kbqa.store.times import Time, Years
from kbqa.text.span import Span

PLANTS_PER_ESSAY = 3
Planter = Callable[[str, Random, int], Iterator[Planted]]


@dataclass(frozen=True)
class Rate:
    """Of `total` cases, `errors` got the verdict `error` and `flagged` an error or a doubt."""

    measure: str
    total: int
    errors: int
    flagged: int | None = None


@dataclass(frozen=True)
class Timing:
    measure: str
    essays: int
    median_words: int
    median_ms: float
    p95_ms: float


@dataclass(frozen=True)
class Flag:
    """An error raised on a real essay, for a reader to judge."""

    is_case: ClassVar = True
    essay: str
    label: bool | None
    type: str
    context: str
    message: str


def run(data: Datasets) -> Iterator[Rate | Timing | Flag]:
    return EssaySuite(data, builtin_base("history"), builtin_base("literature")).run()


def show(rows: Iterable[Rate | Timing | Flag], console: Console) -> None:
    rates = Table("Measure", "Cases", "Error", "Error or doubt", title="Essay check")
    timings = Table("Subject", "Essays", "Median words", "Median ms", "95th percentile ms", title="Warm check")
    for row in rows:
        if isinstance(row, Rate):
            rates.add_row(row.measure, str(row.total), _share(row.errors, row.total), _share(row.flagged, row.total))
        elif isinstance(row, Timing):
            timings.add_row(*map(str, astuple(row)))
        else:
            label = {True: "faulty", False: "clean", None: "unlabelled"}[row.label]
            console.out(f"{row.essay} ({label}, {row.type}): {row.context}\n    {row.message}", highlight=False)
    console.print(rates, timings)


class EssaySuite:
    def __init__(self, data: Datasets, history: Base, literature: Base) -> None:
        self.data, self.history = data, history
        texts = [record for file in ("works", "poems") for record in data.whole().records("canon_texts", file)]
        self._sources = plain_words(record["text"] for record in texts)
        library = Library.of(Document(text["id"], text["title"], text["text"], text["author"]) for text in texts)
        self.checker = Checker(history, literature, library)

    def run(self) -> Iterator[Rate | Timing | Flag]:
        for subject in get_args(Subject):
            yield from self._real_essays(subject)
        yield self._planted("history: years moved by 3 to 30", moved_years, "history")
        yield self._planted("history: monarchs swapped", swapped_monarchs, "history")
        yield self._published_errors()
        yield self._planted("literature, russian: wrong authors", wrong_authors, "literature", "russian")
        yield self._planted("literature, russian: one-word misquotes", None, "literature", "russian")
        yield self._pupil_examples()
        yield self._exam_events()

    def _check(self, essay: Record, text: str | None = None) -> Report:
        return self.checker.check(text or essay["text"], essay["topic"], essay["subject"], essay.get("task_text") or "")

    def _real_essays(self, subject: str) -> Iterator[Rate | Timing | Flag]:
        essays = essays_of(self.data, subject)
        if len(essays) < 2:
            return
        self._check(essays[0])  # Builds the indexes, which a warm worker has.
        reports = [(essay, self._check(essay)) for essay in essays]
        for label, name in ((True, "labelled faulty"), (False, "labelled clean"), (None, "unlabelled")):
            own = [report for essay, report in reports if essay["has_fact_error"] is label]
            yield _rate(f"{subject}: essays {name}", [_verdicts(report) for report in own])
        times = [report.seconds * 1000 for _, report in reports]
        words = int(median(len(essay["text"].split()) for essay in essays))
        yield Timing(subject, len(essays), words, round(median(times), 1), round(quantiles(times, n=20)[-1], 1))
        for essay, report in reports:
            for finding in (finding for finding in report.findings if finding.verdict == "error"):
                start, end, text = finding.span.start, finding.span.end, report.text
                context = f"{text[max(0, start - 100) : start]}[{text[start:end]}]{text[end : end + 60]}"
                yield Flag(
                    essay["id"], essay["has_fact_error"], finding.type, " ".join(context.split()), finding.message
                )

    def _planted(self, measure: str, planter: Planter | None, *subjects: str) -> Rate:
        """With no `planter`, misquotes: those need each essay's own set passage."""
        cases = []
        for essay in (essay for subject in subjects for essay in essays_of(self.data, subject)):
            sources = plain_words([essay.get("task_text") or ""]) + self._sources if planter is None else ""
            plant = planter or partial(planted_misquotes, sources=sources)
            for planted in plant(essay["text"], Random(essay["id"]), PLANTS_PER_ESSAY):
                cases.append(_verdicts(self._check(essay, planted.text), planted.span))
        return _rate(measure, cases)

    def _published_errors(self) -> Rate:
        reports = [(essay, self._check(essay)) for essay in essays_of(self.data, "history", "history_planted_errors")]
        cases = [_verdicts(report, Span(e["start"], e["end"])) for essay, report in reports for e in essay["errors"]]
        return _rate("history: errors of history_planted_errors", cases)

    def _pupil_examples(self) -> Rate:
        examples = self.data.records("pupil_error_examples", "examples")
        cases = [_verdicts(self.checker.check(example["wrong"], subject="literature")) for example in examples]
        return _rate("literature: pupil_error_examples, fragments included", cases)

    def _exam_events(self) -> Rate:
        """An event is known if its wording links, in its own century, to an entry of the right years."""
        rows, known = self.data.records("history_fipi", "event_dates"), 0
        for row in rows:
            years = Years(row["year_start"], row["year_end"])
            essay = read_essay(row["event"], f"{years.first - 50}–{years.last + 50} гг.", linker_of(self.history))
            named = [
                m.readings for passage in essay.passages for m in passage.mentions if m.group not in ("place", "side")
            ]
            times = (time for readings in named for entity in readings for time in _times_of(entity))
            known += any(not years.gap(Years(time.year, time.last_year)) for time in times)
        return Rate("history: ФИПИ events known with their date", len(rows), known)


def _times_of(entity: Entity) -> list[Time]:
    terms = [time for term in entity.having("office") for time in (term.start, term.end) if time]
    return entity.times("date", "start", "end", "died") + terms


def _verdicts(report: Report, span: Span | None = None) -> set[str]:
    return {finding.verdict for finding in report.findings if span is None or finding.span.overlaps(span)}


def _rate(measure: str, cases: list[set[str]]) -> Rate:
    return Rate(measure, len(cases), sum("error" in case for case in cases), sum(map(bool, cases)))


def _share(count: int | None, total: int) -> str:
    return f"{count} ({count / total:.0%})" if count is not None and total else ""
