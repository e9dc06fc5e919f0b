"""The chance that an answer is right: a logistic model for each kind, fitted by `./run evaluate reading-weights`."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rapidfuzz import fuzz, process

from kbqa.passages.contrasts import names_a_rival
from kbqa.passages.passage import Passage
from kbqa.passages.reading.guesses import Guess, Reading
from kbqa.passages.reading.intents import only_asks
from kbqa.passages.reading.opposites import NEGATION, opposites
from kbqa.passages.reading.windows import sentence_around
from kbqa.text.languages import Word, sentences, words

Signs = dict[str, float]

SHORT = {
    "bias": -1.53,
    "searched": -1.36,
    "relevance": 0.05,
    "searched_relevance": 0.11,
    "score": 0.16,
    "agreement": 2.15,
    "lacks_negation": -2.02,
    "has_opposite": -1.62,
    "lacks_name": -0.39,  # This and the next were fitted on XQuAD and SQuAD 2.0 alone, with those above fixed.
    "has_other_name": -0.95,
    "has_rival": -2.0,  # Set by hand: those sets have a dozen cases.
}
LONG = {"bias": -0.28, "relevance": 0.29, "in_passage": -0.13}
_ROOT = 5  # Letters that a noun shares with its adjective.
_MISSPELT = 75  # The likeness, of 100, of two spellings of a name.


def chance(signs: Signs, weights: Mapping[str, float]) -> float:
    logit = weights["bias"] + sum(weights[name] * sign for name, sign in signs.items())
    return 0.5 + math.tanh(logit / 2) / 2


def short_signs(question: str, guess: Guess, passages: Sequence[Passage]) -> Signs:
    """The reader is sure too easily when a question differs from the text in one word, so such words are counted."""
    best, searched = guess.best, len({passage.document for passage in passages}) > 1
    sentence = sentence_around(best.span, best.passage.text).of(best.passage.text) if best.span else best.passage.text
    rest, near = sentence.replace(best.text, " "), _lead_in(best)
    written = {word.text.lower() for word in words(sentence)}
    return {
        "searched": searched,
        "relevance": best.passage.score,
        "searched_relevance": searched * best.passage.score,
        "score": best.score,
        "agreement": guess.agreement,
        "lacks_negation": bool(NEGATION.search(question)) and not NEGATION.search(sentence),
        "has_opposite": any(
            word.text not in written and not written.isdisjoint(opposites().get(word.text, ()))
            for word in words(question)
        ),
        "lacks_name": lacks_name(question, _all_read_of(best.passage, passages)),
        "has_other_name": lacks_name(question, near) and lacks_name(rest, f"{question} {best.passage.title}"),
        "has_rival": names_a_rival(question, f"{rest} {re.sub('[0-9]', '', best.text)}", near),
    }


def long_signs(question: str, passage: Passage) -> Signs:
    return {"relevance": passage.score, "in_passage": covered(question, passage.in_context)}


def lacks_name(question: str, text: str) -> bool:
    """Whether the question has a name, a code or a number that the text does not. The text may spell out "EU"."""
    own = {word.key for word in words(text)}
    roots = {key[:_ROOT] for key in own}
    for word in _content(question):
        if any(map(str.isdigit, word.text)) and word.key.rstrip("s") not in {key.rstrip("s") for key in own}:
            return True
        is_a_name = word.start and word.text.istitle() and word.text.isalpha() and word.key[:_ROOT] not in roots
        if is_a_name and not process.extractOne(word.key, own, scorer=fuzz.ratio, score_cutoff=_MISSPELT):
            return True
    return False


def covered(question: str, text: str) -> float:
    """The share of the question's content words that the text has."""
    asked, roots = _content(question), _roots(text)
    return sum(word.key[:_ROOT] in roots for word in asked) / max(1, len(asked))


def _lead_in(reading: Reading) -> str:
    """The title, the answer's sentence and the one before it, which tells who «he» is."""
    passage, span = reading.passage, reading.span
    if span is None:
        return passage.in_context
    earlier = [each for each in sentences(passage.text) if each.end <= span.start][-1:]
    own = sentence_around(earlier[0].joined(span) if earlier else span, passage.text)
    return replace(passage, text=own.of(passage.text)).in_context


def _all_read_of(passage: Passage, passages: Sequence[Passage]) -> str:
    return " ".join(each.in_context for each in passages if each.document == passage.document)


def _content(text: str) -> list[Word]:
    return [word for word in words(text) if not word.is_stop and not only_asks(word.text)]


def _roots(text: str) -> set[str]:
    return {word.key[:_ROOT] for word in words(text)}
