"""Analyses a Russian text once: sentences, words, dates and clauses."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cache
from typing import Any

from threadpoolctl import threadpool_limits

from kbqa.text.russian.clauses import Clause, split_clauses, subjects
from kbqa.text.russian.dates import DateMention, read_dates
from kbqa.text.russian.sentences import split_sentences
from kbqa.text.russian.tokens import Token, make_token, word_spans
from kbqa.text.span import Span


@dataclass(frozen=True, eq=False)
class Sentence:
    """`paragraph` numbers the line that it stands on. `in_date` tells for each token whether a date covers it."""

    paragraph: int
    tokens: tuple[Token, ...]
    dates: tuple[DateMention, ...]
    in_date: tuple[bool, ...]
    clauses: tuple[Clause, ...]

    @property
    def span(self) -> Span:
        return self.span_of(range(len(self.tokens)))

    def span_of(self, words: range) -> Span:
        return Span(self.tokens[words[0]].span.start, self.tokens[words[-1]].span.end)

    def words_of(self, span: Span) -> range:
        first = bisect_right(self.tokens, span.start, key=lambda token: token.span.end)
        return range(first, bisect_left(self.tokens, span.end, first, key=lambda token: token.span.start))

    def clause_at(self, position: int) -> Clause:
        return next((clause for clause in reversed(self.clauses) if clause.words.start <= position), self.clauses[0])

    def subjects(self, clause: Clause) -> list[int]:
        return subjects(self.tokens, self.in_date, clause)

    def word(self, position: int) -> str:
        """The normalised word there; empty beyond either end."""
        return self.tokens[position].word if 0 <= position < len(self.tokens) else ""


@cache
def word_vectors() -> Any:
    """What natasha's taggers read of its `NewsEmbedding`, which spends 0.4 s and 200 MB on tables of similarity."""
    from natasha.data import NEWS_EMBEDDING  # Heavy imports.
    from navec import navec

    class Codes(navec.PQ):
        def precompute(self) -> None:
            pass

    # Its matrices are so small that BLAS threads only wait for each other, for three times as long on a busy machine.
    threadpool_limits(1, user_api="blas")
    with navec.Tar(NEWS_EMBEDDING) as tar:
        return navec.Navec(navec.Meta.from_file(tar.load(navec.META)), None, Codes.from_file(tar.load(navec.PQ_)))


@cache
def _tagger() -> Any:
    from natasha import NewsMorphTagger

    return NewsMorphTagger(word_vectors())


def analyse(text: str) -> list[Sentence]:
    groups = [words for words in split_sentences(text, word_spans(text)) if any(w.of(text).isalnum() for w in words)]
    dates = read_dates(text)
    date_starts = [date.span.start for date in dates]
    sentences, paragraph, previous_end = [], 0, 0
    for words, tags in zip(groups, _tags(text, groups), strict=True):
        paragraph += "\n" in text[previous_end : words[0].start]
        previous_end = words[-1].end
        tokens = tuple(make_token(text, span, *tag) for span, tag in zip(words, tags, strict=True))
        own = dates[bisect_left(date_starts, words[0].start) : bisect_left(date_starts, words[-1].end)]
        in_date = tuple(any(date.span.overlaps(token.span) for date in own) for token in tokens)
        sentences.append(Sentence(paragraph, tokens, tuple(own), in_date, tuple(split_clauses(tokens, in_date))))
    return sentences


def _tags(text: str, groups: list[list[Span]]) -> list[list[tuple[str, str]]]:
    """Each word's part of speech and case.

    Sentences go to the tagger by length, so that its batches hold little padding.
    """
    order = sorted(range(len(groups)), key=lambda number: len(groups[number]))
    markups = _tagger().map([[span.of(text) for span in groups[number]] for number in order])
    tagged = {
        number: [(token.pos, token.feats.get("Case", "")) for token in markup.tokens]
        for number, markup in zip(order, markups, strict=True)
    }
    return [tagged[number] for number in range(len(groups))]
