"""Quotes that differ from their source, or are ascribed to another work or writer."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from kbqa.checking.checks.check import labels, verdict
from kbqa.checking.checks.misquotes import Comparison, Likeness, compare
from kbqa.checking.claims.quotes import Quote, quotes
from kbqa.checking.context import Essay
from kbqa.checking.report import Evidence, Finding, Mark, MarkVerdict
from kbqa.linking.personal_names import name_parts
from kbqa.passages.quotes.alignment import Alignment, alignments
from kbqa.passages.quotes.library import Library
from kbqa.store.base import Base
from kbqa.store.catalogue import catalogue_of, plain_title
from kbqa.store.document import Document
from kbqa.store.records import Entity

SET_PASSAGE = "Исходный текст задания"
MOST_QUOTED_WORDS = 3000  # An essay seldom has 100; the quotes after that stay unchecked.
_SENTENCE_NUMBER = re.compile(r"\(\s*[\dЗзОбl]{1,3}\s*\)")  # Scanned passages have letters for some digits.
_PIECES_APART = 1500
_FOUND_ANYWHERE = 4  # Fewer words are sought only in what the essay is about.
_OWN_WORDS = 5


class Shelves:
    """Which documents of a library hold each work and each writer."""

    def __init__(self, library: Library, base: Base) -> None:
        catalogue = catalogue_of(base)
        self.base = base
        self.works = [catalogue.work_of(heading) for heading in library.headings]
        self.with_text = catalogue.with_text(library.headings)
        self.writers = [
            base.values(work, "author") if work else catalogue.writers(heading.author)
            for work, heading in zip(self.works, library.headings, strict=True)
        ]
        self._documents: dict[Entity, set[int]] = defaultdict(set)
        for number, work in enumerate(self.works):
            for entity in (*self.writers[number], *([work, *base.wholes(work)] if work else ())):
                self._documents[entity].add(number)

    def may_be_translation(self, document: int) -> bool:
        """The pupil may have read another one. A Russian writer is told by the patronymic."""
        known = self.works[document] or self.writers[document]
        return bool(known) and not any(name_parts(writer).patronymics for writer in self.writers[document])

    def documents(self, *entities: Entity) -> set[int]:
        wholes = (whole for entity in entities for whole in (entity, *self.base.wholes(entity)))
        return {number for whole in wholes for number in self._documents.get(whole, ())}


@lru_cache(maxsize=2)
def shelves_of(library: Library, base: Base) -> Shelves:
    return Shelves(library, base)


@dataclass(frozen=True)
class Source:
    """Where a quote's pieces stand."""

    library: Library
    pieces: list[Alignment]
    comparison: Comparison

    @property
    def likeness(self) -> Likeness:
        return self.comparison.likeness

    @property
    def main(self) -> Alignment:
        return max(self.pieces, key=lambda piece: len(piece.shared))

    @property
    def rank(self) -> tuple[bool, float]:
        return self.likeness == Likeness.SAME, sum(piece.closeness[0] for piece in self.pieces)


def judge_quotes(
    essay: Essay, library: Library, task_text: str = "", about: Sequence[Entity] = ()
) -> Iterator[Finding | Mark]:
    """`about` are the works and writers that the topic names. A quote that is not found is unchecked, not wrong."""
    shelves = shelves_of(library, essay.base)
    set_passage = Library.of([Document("", SET_PASSAGE, _SENTENCE_NUMBER.sub("", task_text))])
    named = list(dict.fromkeys([*about, *(m.entity for passage in essay.passages for m in passage.mentions if m.sure)]))
    works = [
        work for entity in named for work in (entity, *essay.base.values(entity, "appears_in")) if work.group == "work"
    ]
    scopes = [shelves.documents(*works), shelves.documents(*(entity for entity in named if entity.group == "person"))]
    quoted_words = 0
    for quote in quotes(essay):
        if (quoted_words := quoted_words + quote.size) > MOST_QUOTED_WORDS:
            yield Mark(quote.span, "quote", None, "unchecked")
            continue
        found = [_locate(quote, set_passage, {0})]
        for scope in (*scopes, None) if quote.size >= _FOUND_ANYWHERE else scopes[:1]:
            if not any(source and source.likeness == Likeness.SAME for source in found):
                found.append(_locate(quote, library, scope, named=scope is scopes[0]))
        if source := max(filter(None, found), key=lambda source: source.rank, default=None):
            yield from _judged(essay, quote, source, shelves if source.library is library else None)
        elif quote.size > 2:
            yield Mark(quote.span, "quote", None, "unchecked")


def works_without_text(essay: Essay, library: Library, about: Sequence[Entity] = ()) -> tuple[str, ...]:
    """The labels of the works that the topic or the essay names and whose quotes cannot be checked yet."""
    quoted = [quote.span for quote in quotes(essay)]
    mentions = (mention for passage in essay.passages for mention in passage.mentions if mention.sure)
    named = [*about, *(m.entity for m in mentions if not any(span.contains(m.span) for span in quoted))]
    have = shelves_of(library, essay.base).with_text
    return tuple(work.label for work in dict.fromkeys(named) if work.group == "work" and work not in have)


def _locate(quote: Quote, library: Library, documents: set[int] | None, named: bool = True) -> Source | None:
    """The longest piece is sought first, and the others near it."""
    within = None if documents is None else [library.words_in(number) for number in documents]
    longest = max(quote.pieces, key=len)
    places = alignments(library, longest, within) if within != [] else []
    if not places:
        return None
    near = [library.around(places[0].position, _PIECES_APART, _PIECES_APART)]
    pieces = [
        found
        for piece in quote.pieces
        for found in (places if piece is longest else alignments(library, piece, near))[:1]
    ]
    searched = sum(map(len, within)) if within else len(library.positions)
    comparison = compare(quote.size, pieces, library, searched, named)
    return Source(library, pieces, comparison) if comparison.likeness else None


def _judged(essay: Essay, quote: Quote, source: Source, shelves: Shelves | None) -> Iterator[Finding | Mark]:
    work = shelves.works[source.main.document] if shelves else None
    heading = source.library.headings[source.main.document]
    title = plain_title(work.label) if work else heading.title.strip('«»"* ')
    author = labels(shelves.writers[source.main.document]) or heading.author if shelves else ""
    name = f"{author}, «{title}»".removeprefix(", ") if shelves else SET_PASSAGE
    credit = f"{name} ({heading.source})" if heading.source else name
    shown = dict.fromkeys(slip.piece for slip in source.comparison.slips) or [source.main]
    proof = tuple(Evidence(_in_one_line(piece.context()), credit) for piece in shown)
    finding = _misascribed(quote, source, shelves, name, proof) if shelves else None
    if not finding and source.comparison.is_worth_a_look and not _is_known_title(essay, quote):
        where = f"источником ({name})" if shelves else "исходным текстом"
        message = f"Цитата расходится с {where}: {source.comparison.in_words()}."
        wording = " … ".join(_in_one_line(piece.wording()) for piece in source.pieces)
        proved = source.comparison.proved and not (shelves and shelves.may_be_translation(source.main.document))
        finding = Finding(quote.span, "quote", verdict(proved), message, wording, proof)
    if finding:
        yield finding
    state: MarkVerdict = "unchecked" if finding or source.likeness == Likeness.NEAR else "confirmed"
    if finding and finding.verdict == "error":
        state = "contradicted"
    yield Mark(quote.span, "quote", work.id if work else None, state, evidence=proof)


def _is_known_title(essay: Essay, quote: Quote) -> bool:
    """«луч света в тёмном царстве» is right as it stands, whatever line it resembles."""
    return catalogue_of(essay.base).work_titled(quote.span.of(essay.text)) is not None


def _misascribed(
    quote: Quote, source: Source, shelves: Shelves, name: str, proof: tuple[Evidence, ...]
) -> Finding | None:
    """A work with no text here may itself quote those words, so only its writer can be proved wrong."""
    if sum(len(piece.shared) for piece in source.pieces) < _OWN_WORDS:
        return None
    work, writers = shelves.works[source.main.document], shelves.writers[source.main.document]
    for mention in quote.ascribed:
        if _locate(quote, source.library, shelves.documents(*mention.readings)):
            continue
        if mention.group == "work":
            other_writer = bool(writers) and set(writers).isdisjoint(shelves.base.values(mention.entity, "author"))
            if not work and not other_writer:
                continue  # The document may be this very work under another title.
            claim, proved = (
                f"не из произведения «{plain_title(mention.entity.label)}»",
                mention.entity in shelves.with_text,
            )
        elif writers and shelves.base.subjects(mention.entity, "author"):
            claim, proved = f"не того автора, который назван ({mention.entity.label})", len(quote.ascribed) == 1
        else:
            continue
        proved = proved and mention.sure and source.likeness == Likeness.SAME
        return Finding(quote.span, "quote", verdict(proved), f"Эти слова {claim}. Источник: {name}.", name, proof)
    return None


def _in_one_line(text: str) -> str:
    return " / ".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
