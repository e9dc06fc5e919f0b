"""Lays a quoted passage over the place in a library that it most resembles, word by word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import Match, SequenceMatcher
from functools import cached_property
from itertools import pairwise

from kbqa.passages.quotes.library import Library
from kbqa.passages.quotes.variants import are_variants, spelt_together
from kbqa.passages.quotes.words import Word, words_of
from kbqa.text.span import Span

_SLACK = 40
_CONTEXT = 12
_PLACES = 4
_WORDS_A_LINE = 7


@dataclass(frozen=True)
class Difference:
    """Positions among the quoted words and among the source's. Either may be empty."""

    quoted: range
    original: range


@dataclass(frozen=True, eq=False)
class Alignment:
    """`text` is an excerpt of the document and `source` its words, of which the passage stands for those in `covered`.

    Another form or spelling of the same word is not among the `differences`.
    """

    document: int
    position: int
    quoted: Sequence[Word]
    text: str
    source: Sequence[Word]
    covered: range
    differences: tuple[Difference, ...]

    @cached_property
    def shared(self) -> list[Word]:
        differing = {at for difference in self.differences for at in difference.quoted}
        return [word for at, word in enumerate(self.quoted) if at not in differing]

    @cached_property
    def verbatim(self) -> int:
        """How many of the shared words also have the source's form."""
        forms = {self.source[at].form for at in self.covered}
        return sum(word.form in forms for word in self.shared)

    @property
    def closeness(self) -> tuple[float, int]:
        return len(self.shared) - len(self.differences) / 2, self.verbatim

    @cached_property
    def is_verse(self) -> bool:
        lines = [line for line in self.text.splitlines() if line.strip()]
        run_on = sum(
            not above.rstrip().endswith(tuple(".!?…:)")) and below.lstrip()[0].isupper()
            for above, below in pairwise(lines)
        )
        return len(self.source) <= _WORDS_A_LINE * len(lines) and run_on >= max(1, len(lines) / 4)

    def wording(self, words: range | None = None) -> str:
        words = self.covered if words is None else words
        return self.source[words[0]].span.joined(self.source[words[-1]].span).of(self.text) if words else ""

    def context(self) -> str:
        first, after = max(self.covered.start - _CONTEXT, 0), self.covered.stop + _CONTEXT
        end = self.source[after - 1].span.end if after < len(self.source) else len(self.text)
        return (
            "…" * (first > 0)
            + Span(self.source[first].span.start, end).of(self.text).strip()
            + "…" * (end < len(self.text))
        )


def alignments(library: Library, quoted: Sequence[Word], within: Sequence[range] | None = None) -> list[Alignment]:
    """The likeliest places, closest first."""
    places = library.likely_places([word.key for word in quoted], _PLACES, within)
    return sorted((_align(library, quoted, place) for place in places), key=lambda a: a.closeness, reverse=True)


def _align(library: Library, quoted: Sequence[Word], place: int) -> Alignment:
    reach = len(quoted) + min(_SLACK, 2 * len(quoted))
    window = library.around(place, reach + _CONTEXT, reach + _CONTEXT)
    text = library.read(window)
    source = words_of(text)
    blocks = _matching_blocks(quoted, source, place - window.start)
    first, last = blocks[0], blocks[-1]
    covered = range(max(first.b - first.a, 0), min(last.b + len(quoted) - last.a, len(source)))
    edges = [Match(0, covered.start, 0), *blocks, Match(len(quoted), covered.stop, 0)]
    gaps = (Difference(range(a.a + a.size, b.a), range(a.b + a.size, b.b)) for a, b in pairwise(edges))
    differences = tuple(real for gap in gaps for real in _without_variants(gap, quoted, source))
    return Alignment(library.document_at(place), place, quoted, text, source, covered, differences)


def _matching_blocks(quoted: Sequence[Word], source: Sequence[Word], place: int) -> list[Match]:
    """The runs of equal words. It grows outward from `place`, so that a word repeated nearby does not mislead it."""
    ours, theirs = [word.key for word in quoted], [word.key for word in source]
    matcher = SequenceMatcher(None, ours, theirs, autojunk=False)

    def agreement(at: int) -> int:
        return sum(0 <= place - at + i < len(theirs) and key == theirs[place - at + i] for i, key in enumerate(ours))

    at = max((at for at, key in enumerate(ours) if key == theirs[place]), key=agreement)

    def between(low: int, high: int, source_low: int, source_high: int, shift: int) -> list[Match]:
        near = max(source_low, low + shift), min(source_high, high + shift)
        straight = matcher.find_longest_match(low, high, near[0], max(near))
        block = matcher.find_longest_match(low, high, source_low, source_high)
        if block.size <= straight.size or abs(block.b - block.a - shift) > _farthest(block.size):
            block = straight
        if not block.size:
            block = matcher.find_longest_match(low, high, max(source_low, near[0] - 2), min(source_high, max(near) + 2))
        if not block.size:
            return []
        return [
            *between(low, block.a, source_low, block.b, block.b - block.a),
            block,
            *between(block.a + block.size, high, block.b + block.size, source_high, block.b - block.a),
        ]

    return between(0, len(ours), 0, len(theirs), place - at) or [Match(at, place, 1)]


def _farthest(size: int) -> int:
    """How many words may be left out before a run of this size for it still to be the quote's, and no accident."""
    return 2 if size == 1 else 8 if size == 2 else 2 * _SLACK


def _without_variants(gap: Difference, quoted: Sequence[Word], source: Sequence[Word]) -> Iterator[Difference]:
    ours, theirs = gap.quoted, gap.original
    for edge, rest in ((0, slice(1, None)), (-1, slice(None, -1))):
        while ours and theirs and are_variants(quoted[ours[edge]].form, source[theirs[edge]].form):
            ours, theirs = ours[rest], theirs[rest]
    if not ours and not theirs:
        return
    for before, after in ((0, 0), (1, 0), (0, 1)):  # «не смотря» and «несмотря» may have matched in part.
        mine = quoted[max(ours.start - before, 0) : ours.stop + after]
        for more_before, more_after in ((0, 0), (-1, 0), (0, -1), (1, 0), (0, 1)):
            at_edge = (more_before and ours.start == 0) or (more_after and ours.stop == len(quoted))
            if at_edge or not (more_before or more_after):
                original = source[max(theirs.start - before - more_before, 0) : theirs.stop + after + more_after]
                if spelt_together([word.form for word in mine], [word.form for word in original]):
                    return
    if len(ours) == len(theirs) > 2:
        for at in range(1, len(ours) - 1):
            if are_variants(quoted[ours[at]].form, source[theirs[at]].form):
                yield Difference(ours[:at], theirs[:at])
                yield from _without_variants(Difference(ours[at + 1 :], theirs[at + 1 :]), quoted, source)
                return
    yield Difference(ours, theirs)
