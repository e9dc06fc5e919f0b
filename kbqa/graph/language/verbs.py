"""A question's verbs: they say which relation is asked, and a query that passes one over answers something else."""

import re

from kbqa.graph.language.phrases import Mask, bits, first_of, union
from kbqa.graph.language.wording import Wording
from kbqa.text import chinese, english
from kbqa.text.russian.morphology import normalised, parses
from kbqa.text.span import Span

_RUSSIAN_VERBS = ("VERB", "INFN", "PRTS")
_RELATIVE = re.compile(r", (?:\w+ )?котор|\w, (?:\w+ ){0,3}(?:which|whose)\b")


def verbs_in(wording: Wording, names: Mask) -> Mask:
    """Those of the main clause, outside the `names`, and less those that only frame the question."""
    framing = union(wording.marked(table) for table in ("asking", "idle", "operators", "verbs"))
    own = wording.content & _main_clause(wording) & ~(names | wording.capitals | wording.quoted | framing)
    return sum(word for word in wording.word_masks.values() if word & own == word and _is_a_verb(wording, word, names))


def _main_clause(wording: Wording) -> Mask:
    relative = _RELATIVE.search(wording.text)
    return wording.mask(Span(0, relative.start())) if relative else -1


def _is_a_verb(wording: Wording, word: Mask, names: Mask) -> bool:
    units, at = wording.units, first_of(word)
    text = "".join(units[place].text for place in bits(word))
    if units[at].is_han:
        return chinese.is_verb(text)
    if not text.isascii():
        return parses(normalised(text))[0].pos in _RUSSIAN_VERBS
    if english.is_past(text):
        return True
    # The present tense is told by its place: "who publishes X", "did X marry".
    earlier = [unit.key for unit in units[:at]]
    subject = names | wording.capitals
    after_do = "do" in earlier and not wording.content & ~subject & (1 << at) - (2 << earlier.index("do"))
    return earlier[-1:] == ["who"] or (after_do and bool(subject << 1 & word))
