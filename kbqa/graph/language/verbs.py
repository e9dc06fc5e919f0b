"""A question's verbs: they say which relation is asked, and a query that passes one over answers something else."""

import re

from kbqa.graph.language.phrases import Mask, bits, first_of, mask_of, union
from kbqa.graph.language.wording import Wording
from kbqa.text import chinese, english
from kbqa.text.russian.morphology import normalised, parses
from kbqa.text.span import Span

_RUSSIAN_VERBS = ("VERB", "INFN", "PRTS")
_OF_THE_SPEAKERS = frozenset(("impr", "1per", "2per"))  # «Укажите автора», «не помню».
_RELATIVE = re.compile(r", (?:\w+ )?котор|\w, (?:\w+ ){0,3}(?:which|whose)\b")
_LEAD_IN = re.compile(r"[,:.!?—] (?:\w+ )?$|^[Ii]\b")


def verbs_in(wording: Wording, names: Mask) -> Mask:
    """Those of the main clause, outside the `names`, and less those that only frame the question."""
    framing = union(wording.marked(table) for table in ("asking", "idle", "operators", "verbs"))
    framing |= _asides(wording, names)
    own = wording.content & _main_clause(wording) & ~(names | wording.capitals | wording.quoted | framing)
    return sum(word for word in wording.word_masks.values() if word & own == word and _is_a_verb(wording, word, names))


def _main_clause(wording: Wording) -> Mask:
    relative = _RELATIVE.search(wording.text)
    return wording.mask(Span(0, relative.start())) if relative else -1


def _asides(wording: Wording, names: Mask) -> Mask:
    """What stands before or after the question and names nothing: "I forgot when…", «Когда…? Я забыл»."""
    asides, text = [], wording.text
    if (asking := wording.asking(names)) and _LEAD_IN.search(text[: wording.span(asking.mask).start]):
        asides.append((1 << first_of(asking.mask)) - 1)
    if asking and (end := text.find("?", wording.span(asking.mask).end)) > 0:
        asides.append(wording.mask(Span(end, len(text))))
    openings = mask_of(at for at, unit in enumerate(wording.units) if text[: unit.span.start].endswith("? "))
    return union(each for each in asides if not each & (names | wording.capitals & ~openings | wording.quoted))


def _is_a_verb(wording: Wording, word: Mask, names: Mask) -> bool:
    units, at = wording.units, first_of(word)
    text = "".join(units[place].text for place in bits(word))
    if units[at].is_han:
        return chinese.is_verb(text)
    if not text.isascii():
        likeliest = parses(normalised(text))[0]
        return likeliest.pos in _RUSSIAN_VERBS and likeliest.tags.isdisjoint(_OF_THE_SPEAKERS)
    if english.is_past(text):
        return True
    # The present tense is told by its place: "who publishes X", "did X marry".
    earlier = [unit.key for unit in units[:at]]
    subject = names | wording.capitals
    after_do = "do" in earlier and not wording.content & ~subject & (1 << at) - (2 << earlier.index("do"))
    return earlier[-1:] == ["who"] or (after_do and bool(subject << 1 & word))
