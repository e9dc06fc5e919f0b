"""The documents to summarise, read once into sentences and arrays of terms."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from kbqa.summaries.terms import STOP, terms_and_length
from kbqa.text import languages
from kbqa.text.span import Span

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Material:
    """`document`, `spans`, `texts`, `terms` and `lengths` have an item for each sentence that holds a word.

    `tokens` are the numbers of all their terms in a row, and `owner` is each one's sentence.
    """

    language: str
    document: Ints
    spans: list[Span]
    texts: list[str]
    terms: list[list[str]]
    lengths: Ints
    numbers: dict[str, int]
    tokens: Ints
    owner: Ints

    def __len__(self) -> int:
        return len(self.spans)

    @cached_property
    def initials(self) -> NDArray[np.uint32]:
        """The code of each term's first character."""
        return np.array(list(self.numbers), dtype="U1").view(np.uint32)

    @cached_property
    def is_content(self) -> Floats:
        return (self.initials != ord(STOP)).astype(float)

    @cached_property
    def sizes(self) -> Floats:
        return np.bincount(self.owner).astype(float)

    @cached_property
    def bag(self) -> tuple[Ints, Ints]:
        """Sentences and their content terms, each pair once."""
        codes = (self.owner * len(self.numbers) + self.tokens)[self.is_content[self.tokens] > 0]
        return np.divmod(distinct(codes), len(self.numbers))

    @cached_property
    def spread(self) -> Floats:
        """In how many sentences each content term stands."""
        return np.bincount(self.bag[1], minlength=len(self.numbers)).astype(float)

    @cached_property
    def idf(self) -> Floats:
        return np.log((len(self) + 1) / (self.spread + 0.5)) * self.is_content

    @cached_property
    def pairs(self) -> tuple[Ints, Ints, Ints]:
        """Neighbouring terms: each pair's sentence, its number among the distinct pairs, and those pairs' codes."""
        inside = self.owner[1:] == self.owner[:-1]
        codes = (self.tokens[:-1] * len(self.numbers) + self.tokens[1:])[inside]
        known, numbers = np.unique(codes, return_inverse=True)
        return self.owner[1:][inside], numbers, known

    def marked(self, terms: Iterable[str]) -> Floats:
        """For each term, 1 if it is among these."""
        marks = np.zeros(len(self.numbers))
        marks[[self.numbers[term] for term in self.numbers.keys() & terms]] = 1
        return marks

    def sum_over_tokens(self, by_term: Floats) -> Floats:
        return np.bincount(self.owner, by_term[self.tokens])  # type: ignore[return-value]

    def sum_over_bag(self, by_term: Floats) -> Floats:
        return np.bincount(self.bag[0], by_term[self.bag[1]], len(self)).astype(float, copy=False)

    def sum_over_pairs(self, by_pair: Floats) -> Floats:
        return np.bincount(self.pairs[0], by_pair[self.pairs[1]], len(self)).astype(float, copy=False)


def distinct(codes: Ints) -> Ints:
    codes = np.sort(codes)
    return np.concatenate((codes[:1], codes[1:][codes[1:] != codes[:-1]]))


def read(documents: Sequence[str], language: str | None = None) -> Material:
    """With no `language`, each document is cut by the rules of its own."""
    places, spans, texts, terms, lengths = [], [], [], [], []
    for place, document in enumerate(documents):
        for span in languages.sentences(document, language):
            text = document[span.start : span.end]
            own, length = terms_and_length(text)
            if own:
                places.append(place)
                spans.append(span)
                texts.append(text)
                terms.append(own)
                lengths.append(length)
    sizes = list(map(len, terms))
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    tokens = np.fromiter(map(numbers.__getitem__, chain.from_iterable(terms)), np.intp, sum(sizes))
    return Material(
        language or languages.detect_language(" ".join(texts[:: len(texts) // 8 + 1])),
        np.array(places, dtype=np.intp),
        spans,
        texts,
        terms,
        np.array(lengths, dtype=np.intp),
        dict(numbers),
        tokens,
        np.arange(len(terms)).repeat(sizes),
    )
