"""Sentences that are not about the book as the base knows it: a film, a draft, the set passage, life."""

from collections.abc import Iterable, Iterator

from kbqa.checking.checks.literature.people import shares_first_name
from kbqa.checking.checks.names import is_pupils_own
from kbqa.checking.context import Essay, Passage
from kbqa.checking.report import Finding, Mark
from kbqa.text.russian.morphology import normalised, stem
from kbqa.text.russian.tokens import vocabulary, word_spans

_ADAPTATION = vocabulary(
    "фильм кинофильм экранизация сериал мультфильм опера балет мюзикл спектакль инсценировка инсценировать режиссер "
    "голливудский"
)
_DRAFT = vocabulary("черновик черновой редакция первоначально первоначальный")
_READING = vocabulary("проходить изучать прочитать прочесть перечитать")
_STAGE = vocabulary("театр")
_NOT_BY_BLOOD = vocabulary("посаженый посаженный крестный названый приемный духовный второй литературный сводный")
_ANOTHER_VERSION = {
    "year": _ADAPTATION | _READING,
    "kinship": _ADAPTATION | _NOT_BY_BLOOD,
    "author": _ADAPTATION,
    "genre": _ADAPTATION | _DRAFT | _STAGE,
    "plot": _ADAPTATION | _DRAFT,
    "setting": _ADAPTATION | _DRAFT,
    "character": _ADAPTATION | _DRAFT,
}
_ON_CHARACTERS = ("plot", "character", "kinship")


def about_the_book(results: Iterable[Finding | Mark], essay: Essay) -> Iterator[Finding | Mark]:
    """Drops the findings that the base has no say on, with the marks that repeat them."""
    results = list(results)
    words = (span.of(essay.task_text) for span in word_spans(essay.task_text))
    given = {stem(normalised(word)) for word in words if word.istitle()}
    excused = [result for result in results if isinstance(result, Finding) and _is_excused(essay, result, given)]
    for result in results:
        if isinstance(result, Finding):
            if result not in excused:
                yield result
        elif not any(result.span.overlaps(finding.span) for finding in excused):
            yield result


def _is_excused(essay: Essay, finding: Finding, given: set[str]) -> bool:
    if finding.type not in _ANOTHER_VERSION:
        return False
    passage = next(p for p in essay.passages if finding.span.start < p.sentence.tokens[-1].span.end)
    if any(token.means(_ANOTHER_VERSION[finding.type]) for token in passage.sentence.tokens):
        return True
    if finding.type == "year" and _has_a_maker_unknown(passage):
        return True
    characters = [m for m in passage.mentions if m.group == "character"]
    if finding.type == "kinship" and any(shares_first_name(essay.base, m) for m in characters):
        return True
    from_life = any(map(is_pupils_own, characters))
    return finding.type in _ON_CHARACTERS and (from_life or _retells_set_passage(passage, given))


def _has_a_maker_unknown(passage: Passage) -> bool:
    """«Чайковский написал „Евгения Онегина“»: somebody who is no writer made another work of that name."""
    sentence = passage.sentence
    named = {at for mention in passage.mentions for at in mention.words}
    clauses = (mention.clause for mention in passage.mentions if mention.group == "work")
    doers = (sentence.tokens[at] for clause in clauses for at in sentence.subjects(clause) if at not in named)
    return any(token.capital and token.has("Surn") for token in doers)


def _retells_set_passage(passage: Passage, given: set[str]) -> bool:
    """It names no work, and the set passage has somebody of the same name as its character."""
    if any(m.group == "work" for m in passage.mentions):
        return False
    names = (passage.sentence.tokens[m.words[-1]] for m in passage.mentions if m.group == "character")
    return any(name.capital and stem(name.word) in given for name in names)
