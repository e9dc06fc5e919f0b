"""The passages that may answer a question: words and vectors propose, and the cross-encoder has the last word."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from kbqa.answers import Question
from kbqa.neural.reranking import relevance
from kbqa.passages.current import current_passages
from kbqa.passages.index import PassageIndex
from kbqa.passages.lexical import among
from kbqa.passages.passage import Passage
from kbqa.passages.ranking import candidates
from kbqa.passages.weights import score

MOST_JUDGED = 10
_CHEAP_WEIGHT = 0.5
_RARE_LOGIT = 8.0  # A passage that would need more than this to come first is not read,
_UNREAD_LOGIT = -1.0  # and is taken to have this.
_OTHER_LANGUAGE = 4.0


def retrieve(question: Question, bases: Sequence[str], limit: int = 5) -> list[Passage]:
    """The best first."""
    return retrieve_from(question, [current_passages(base) for base in bases], limit)


def retrieve_from(question: Question, indexes: Sequence[PassageIndex], limit: int = 5) -> list[Passage]:
    """The cross-encoder reads in the cheap stage's order, and stops when the best so far can hardly be beaten."""
    scored, best = [], -math.inf
    for passage in shortlist(question, indexes, max(limit, MOST_JUDGED)):
        handicap, logit = _CHEAP_WEIGHT * passage.score, _UNREAD_LOGIT
        if handicap + _RARE_LOGIT > best:
            logit = float(relevance([(question.text, passage.in_context)])[0])
        scored.append(replace(passage, score=logit + handicap))
        best = max(best, logit + handicap)
    return sorted(scored, key=lambda passage: -passage.score)[:limit]


def shortlist(question: Question, indexes: Sequence[PassageIndex], limit: int) -> list[Passage]:
    """The cheap stage alone, in a few milliseconds. Here the best passage scores 0, and the others less."""
    filled = tuple(index for index in indexes if len(index.words))
    return _ranked(question.text, question.language, tuple(question.documents), filled)[:limit]


@lru_cache(maxsize=4)  # The graph looks at a question's passages, and then the reader does; a few threads ask at once.
def _ranked(text: str, language: str, documents: tuple[str, ...], indexes: tuple[PassageIndex, ...]) -> list[Passage]:
    within = among("document", documents) if documents else None
    found = candidates(text, indexes, within)
    foreign = np.array([each.passage.language != language for each in found])
    scores = np.array([score("cheap", each.features) for each in found]) - _OTHER_LANGUAGE * foreign
    best = np.argsort(-scores, kind="stable")
    return [replace(found[at].passage, score=float(scores[at] - scores[best[0]])) for at in best]
