"""Weighs how a quote differs from the place that it resembles.

Pupils abridge quotes and bend them to their own sentence, and examiners let that pass. What they mark is another word.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from math import log

from rapidfuzz.distance import OSA, LCSseq, Prefix

from kbqa.passages.quotes.alignment import Alignment, Difference
from kbqa.passages.quotes.library import Library
from kbqa.passages.quotes.words import Word
from kbqa.text.russian.morphology import is_known, parses, stem

_LIGHT = frozenset({"PREP", "CONJ", "PRCL", "INTJ", "NPRO"})
_VERBAL = frozenset({"VERB", "INFN", "PRTF", "GRND"})
_PREFIX = re.compile("^(?:ра[зс]|пр[иое]|пере|под|вы|от|по|за|на|до|[ув])(?=...)")
_MOST_SHOWN = 5
_SHARED_SHARE, _CLOSE_SHARE = 0.6, 0.7
_WORDS_A_SLIP, _WORDS_A_RETELLING = 6, 4
_LONGEST_SLIP = 3
# In nats: how much less likely than chance a resemblance must be, what a light word adds, and what the rest take away.
_TO_CONFIRM, _TO_QUESTION, _TO_PROVE = 2.0, 5.5, 7.0
_LIGHT_WORD, _A_DIFFERENCE, _AN_ELLIPSIS = 3.0, 2.0, 7.0
_UNNAMED = 4.0  # Near a work that the essay does not name, it is sooner a stock phrase, or from a text that is lacking.
_RAREST_IN_A_SHORT_TEXT = 20_000


class Likeness(IntEnum):
    NONE = 0
    NEAR = 1
    ABRIDGED = 2
    SAME = 3


@dataclass(frozen=True)
class Slip:
    """The pupil's words and the source's in their place. Either may be empty."""

    piece: Alignment
    difference: Difference

    @cached_property
    def ours(self) -> list[Word]:
        return [self.piece.quoted[at] for at in self.difference.quoted]

    @cached_property
    def theirs(self) -> list[Word]:
        return [self.piece.source[at] for at in self.difference.original]

    def __str__(self) -> str:
        ours = " ".join(word.text for word in self.ours)
        theirs = " ".join(self.piece.wording(self.difference.original).split())
        if ours and theirs:
            return f"«{ours}» вместо «{theirs}»"
        return f"лишнее «{ours}»" if ours else f"пропущено «{theirs}»"

    @property
    def is_worth_a_look(self) -> bool:
        """Examiners pass over a slip of the pen, a translated phrase, and prose that is only trimmed or glossed."""
        ours, theirs = ("".join(word.form for word in side) for side in (self.ours, self.theirs))
        if {ours, theirs} == {"", "не"}:
            return True
        mistyped = len(theirs) > 1 and OSA.distance(ours, theirs) <= 1 and not self.is_swap
        if mistyped or (theirs.isascii() and theirs.isalpha()):
            return False
        if self.piece.is_verse:
            return bool(theirs) or any(map(_is_weighty, self.ours))
        if self.is_kindred and parses(theirs)[0].pos in _VERBAL:  # Another aspect or voice, to fit the sentence.
            return False
        replaces = any(map(_is_weighty, self.theirs)) or (not self.theirs and len(self.ours) == 1)
        return replaces and any(map(_is_weighty, self.ours))

    @property
    def matters(self) -> bool:
        words = (*self.ours, *self.theirs)
        if any(word.form == "не" for word in words) and len(words) == 1:
            return True
        if not self.ours:
            short = len(self.theirs) <= _LONGEST_SLIP and len(self.piece.quoted) >= _WORDS_A_SLIP
            aside = all(
                self._gap_before(at).strip() for at in (self.difference.original.start, self.difference.original.stop)
            )
            return short and not aside and (self.piece.is_verse or any(map(_is_weighty, self.theirs)))
        if self.is_pupils_own:
            return False
        pronoun = any(len(side) == 1 and parses(side[0].form)[0].pos == "NPRO" for side in (self.ours, self.theirs))
        return self.piece.is_verse or (any(map(_is_weighty, words)) and not pronoun)  # «Гринёву» may stand for «мне».

    @property
    def is_pupils_own(self) -> bool:
        """A quote may open or close with the pupil's words, unless one takes a like word's place in the same phrase."""
        quoted, original = self.difference.quoted, self.difference.original
        if not quoted or (quoted.start > 0 and quoted.stop < len(self.piece.quoted)):
            return False
        joint = self._gap_before(original.stop if quoted.start == 0 else original.start)
        half_a_word = self._gap_before(original.start) == "-"
        # «Жизнь, — сказал он, — …»
        after_an_aside = re.search(",\\s*[—–-]", joint) is not None and not self.piece.is_verse
        return (
            half_a_word
            or after_an_aside
            or not (self.is_swap or self.is_kindred)
            or not set(joint).isdisjoint(".!?…:;»")
        )

    def _gap_before(self, at: int) -> str:
        source = self.piece.source
        return self.piece.text[source[at - 1].span.end : source[at].span.start] if 0 < at < len(source) else ""

    @property
    def is_swap(self) -> bool:
        """One full word for another that could stand in its place."""
        if not len(self.ours) == len(self.theirs) == 1:
            return False
        words = (*self.ours, *self.theirs)
        kinds = [{parse.pos.replace("PRTF", "ADJF") for parse in parses(word.form)} for word in words]
        return all(_is_weighty(word) and is_known(word.form) for word in words) and bool(kinds[0] & kinds[1])

    @property
    def is_kindred(self) -> bool:
        """«уголок» for «угол», «дала» for «отдала»: a word of the same root, or one that looks much the same."""
        if not len(self.ours) == len(self.theirs) == 1:
            return False
        ours, theirs = stem(self.ours[0].form), stem(self.theirs[0].form)
        if _PREFIX.sub("", ours) == _PREFIX.sub("", theirs):
            return True
        shorter, longer = sorted((len(ours), len(theirs)))
        in_common = LCSseq.similarity(ours, theirs)
        return Prefix.similarity(ours, theirs) >= 4 or (shorter > 2 and in_common >= max(0.7 * shorter, longer / 2))

    @property
    def is_another_word(self) -> bool:
        """Verse depends on the very word, so there a kindred one counts too."""
        mistyped = self.is_swap and OSA.distance(self.ours[0].form, self.theirs[0].form) == 1
        return self.is_swap and not mistyped and (self.piece.is_verse or not self.is_kindred)


@dataclass(frozen=True)
class Comparison:
    likeness: Likeness
    slips: tuple[Slip, ...]
    proved: bool

    @property
    def is_worth_a_look(self) -> bool:
        return any(slip.is_worth_a_look for slip in self.slips)

    def in_words(self) -> str:
        return "; ".join(map(str, self.slips[:_MOST_SHOWN])) + " и другие отличия" * (len(self.slips) > _MOST_SHOWN)


def compare(size: int, pieces: Sequence[Alignment], library: Library, searched: int, named: bool) -> Comparison:
    """`size` counts the quote's words, `searched` those it was sought among; `named`: the essay is about them."""
    every = [slip for piece in pieces for slip in _slips(piece)]
    slips = tuple(slip for slip in every if slip.matters)
    shared = [word for piece in pieces for word in piece.shared]
    kindred = [slip.theirs[0] for slip in every if slip.is_kindred]
    surprise = sum(_surprise(word, library) for word in (*shared, *kindred)) - log(searched)
    if every:
        surprise -= _AN_ELLIPSIS * (len(pieces) - 1) + (0 if named else _UNNAMED)
        surprise -= _A_DIFFERENCE * (len(every) + sum(len(piece.shared) - piece.verbatim for piece in pieces))
    exact = not every and len(shared) == size
    if len(shared) < _SHARED_SHARE * size or surprise < (_TO_CONFIRM if exact else _TO_QUESTION):
        return Comparison(Likeness.NONE, (), False)
    own = [slip for slip in every if slip.is_pupils_own]
    if not slips:
        in_own_words = any(_is_weighty(word) for slip in own for word in slip.ours)
        whole = sum(len(piece.quoted) for piece in pieces) == size and len(shared) > 2 and not in_own_words
        return Comparison(Likeness.SAME if exact else Likeness.ABRIDGED if whole else Likeness.NONE, (), False)
    loose = len(shared) + len(kindred) < max(3, _CLOSE_SHARE * size)
    retold = len(slips) > max(2, size // _WORDS_A_RETELLING)
    if retold or (loose and not (len(every) == 1 and every[0].is_swap)):
        return Comparison(Likeness.NONE, (), False)
    close = len(slips) + len(own) <= max(1, size // _WORDS_A_SLIP) and surprise >= _TO_PROVE
    return Comparison(Likeness.NEAR, slips, close and any(slip.is_another_word for slip in slips))


def _slips(piece: Alignment) -> Iterator[Slip]:
    """Words that only changed places are no slip."""
    slips = [Slip(piece, difference) for difference in piece.differences]
    moved = {word.key for slip in slips for word in slip.ours} & {word.key for slip in slips for word in slip.theirs}
    return (s for s in slips if piece.is_verse or not all(word.key in moved for word in (*s.ours, *s.theirs)))


def _surprise(word: Word, library: Library) -> float:
    if not _is_weighty(word):
        return _LIGHT_WORD
    return log((len(library.positions) + _RAREST_IN_A_SHORT_TEXT) / max(library.count(word.key), 1))


def _is_weighty(word: Word) -> bool:
    if len(word.form) < 3:
        return False
    parse = parses(word.form)[0]
    return parse.pos not in _LIGHT and "Apro" not in parse.tags and parse.lemma != "быть"
