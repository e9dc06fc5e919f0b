"""Checks an essay against the bases of its subject."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from time import perf_counter

from kbqa.checking.checks import BACKGROUND_CHECKS, HISTORY_CHECKS, LITERATURE_CHECKS
from kbqa.checking.checks.check import Check
from kbqa.checking.checks.literature.marks import literary_marks
from kbqa.checking.checks.literature.reading import read_literature
from kbqa.checking.checks.literature.versions import about_the_book
from kbqa.checking.checks.quotes import judge_quotes, works_without_text
from kbqa.checking.context import Essay, read_essay
from kbqa.checking.marks import plain_marks
from kbqa.checking.report import Finding, Mark, Report
from kbqa.checking.settling import distinct_findings, settled_marks
from kbqa.checking.subjects import likelier_subject, subject_of
from kbqa.checking.unknown_names import unknown_names
from kbqa.linking.curated.linker import linker_of
from kbqa.passages.quotes.library import Library
from kbqa.store.base import NO_BASE, Base
from kbqa.text.russian.analysis import analyse


class Checker:
    """It keeps no state between checks, so threads may share it.

    `library` holds the texts that quotes are sought in.
    """

    def __init__(self, history: Base, literature: Base = NO_BASE, library: Library | None = None) -> None:
        self.history, self.literature = history, literature
        self.library = Library.of([]) if library is None else library

    def check(self, text: str, topic: str = "", subject: str = "", task_text: str = "") -> Report:
        """With no `subject`, it is told from the text."""
        started = perf_counter()
        sentences = analyse(text)

        as_history = cache(lambda: read_essay(text, topic, linker_of(self.history), sentences, task_text))
        as_literature = cache(lambda: read_literature(text, topic, linker_of(self.literature), sentences, task_text))

        subject = subject or subject_of(sentences, task_text, topic) or likelier_subject(as_history(), as_literature())
        missing_texts: tuple[str, ...] = ()
        if subject == "history":
            essay = as_history()
            results = [*_judged(essay, HISTORY_CHECKS), *plain_marks(essay)]
            unknown = unknown_names(essay)
        else:
            essay = as_literature()
            results = list(about_the_book(_judged(essay, LITERATURE_CHECKS), essay))
            results = [result for result in results if not _names_a_namesake(result, as_history)]
            results += judge_quotes(essay, self.library, task_text, essay.about)
            results += literary_marks(essay)
            missing_texts = works_without_text(essay, self.library, essay.about)
            unknown = unknown_names(essay) if subject == "literature" else ()
        if subject == "russian":
            results += _outside_fiction(_judged(as_history(), BACKGROUND_CHECKS), essay)
        findings = distinct_findings(result for result in results if isinstance(result, Finding))
        marks = settled_marks([result for result in results if isinstance(result, Mark)], findings)
        return Report(
            subject, text, findings, marks, unknown, essay.base.revision, perf_counter() - started, missing_texts
        )


def _judged(essay: Essay, checks: Iterable[Check]) -> Iterator[Finding | Mark]:
    return (result for check in checks for result in check.judge(essay))


def _names_a_namesake(result: Finding | Mark, as_history: Callable[[], Essay]) -> bool:
    """«С. Н. Булгаков» is no slip for the novelist: history knows a philosopher of just that name."""
    if not isinstance(result, Finding) or result.type != "name":
        return False
    people = (m for passage in as_history().passages for m in passage.mentions if m.group == "person")
    return any(m.span == result.span and len(m.words) > 2 and m.sure and not m.typo for m in people)


def _outside_fiction(results: Iterable[Finding | Mark], essay: Essay) -> list[Finding | Mark]:
    """History has no say on a character, a writer or somebody in the set passage who shares a famous name."""
    fiction = [
        m.span for passage in essay.passages for m in passage.mentions if m.group in ("character", "person", "work")
    ]

    def is_fiction(result: Finding | Mark) -> bool:
        named_in_passage = result.span.of(essay.text).split()[-1][:-2] in f"{essay.topic} {essay.task_text}"
        is_name = isinstance(result, Finding) and result.type == "name"
        return any(result.span.overlaps(span) for span in fiction) or (
            is_name and (named_in_passage or result.verdict == "doubt")
        )

    return [result for result in results if not is_fiction(result)]
