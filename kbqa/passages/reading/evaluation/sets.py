"""The public sets as questions over an index, and how answers to them are scored."""

import string
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from kbqa.answers import Answer, Question
from kbqa.evaluation.datasets import Datasets, Record
from kbqa.passages.evaluation.sets import cache_of, case_of, documents_of
from kbqa.passages.index import PassageIndex, index_of
from kbqa.passages.reading.guesses import apart, f1
from kbqa.text.languages import content_keys

SEARCHED = "text/rubq"  # In every other set, a question comes with its passage.
_SPARE_WORDS = 3


@dataclass(frozen=True)
class Case:
    question: Question
    record: Record
    index: PassageIndex

    @property
    def answers(self) -> list[str]:
        return self.record["answers"]


@contextmanager
def cases_of(data: Datasets, name: str) -> Iterator[list[Case]]:
    records, documents = data.records(name), documents_of(data, name)
    with cache_of(data) as cache:
        if name == SEARCHED:
            index = index_of("rubq", documents, cache / "rubq")
            yield [Case(Question(each["question"], each["lang"]), each, index) for each in records]
        else:
            given = {id for each in records for id in each["documents"]}
            index = index_of("given", [each for each in documents if each.id in given], with_vectors=False)
            yield [
                Case(Question(each["question"], each["lang"], (*each["documents"],)), each, index) for each in records
            ]


def said(answer: Answer | None) -> str:
    """A list's items together."""
    return ", ".join(item.text for item in answer.answers) if answer else ""


def squad_words(text: str) -> list[str]:
    """As MLQA's script has it: no case, punctuation or English articles; Chinese by character. No lemmas."""
    kept = (c for c in text.lower() if c not in string.punctuation and not unicodedata.category(c).startswith("P"))
    return [word for word in apart("".join(kept)).split() if word not in ("a", "an", "the")]


def squad_f1(given: str | None, answers: Sequence[str]) -> float:
    """None is a refusal, which is right where there are no answers."""
    if given is None or not answers:
        return float(given is None and not answers)
    return max(f1(squad_words(given), squad_words(answer)) for answer in answers)


def is_right_by_lemma(given: str, record: Record) -> bool:
    """It has all the words of an answer and at most three more; or it is the end of a name, as a surname is."""
    own = set(content_keys(given))
    if any(answer <= own and len(own - answer) <= _SPARE_WORDS for answer in case_of(record).answers):
        return True
    return any(
        answer.istitle() and own <= set(content_keys(answer)) and own.issuperset(content_keys(answer)[-1:] or [""])
        for answer in record["answers"]
    )
