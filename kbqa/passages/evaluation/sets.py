"""The public sets as documents and questions, and what counts as finding the answer."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path
from tempfile import TemporaryDirectory

from kbqa.answers import Question
from kbqa.evaluation.datasets import Datasets, Record
from kbqa.passages.passage import Passage
from kbqa.store.document import FAQ, Document
from kbqa.text.languages import content_keys

_INITIAL = re.compile("[a-zа-я]")
_SAME_PARAGRAPH = 0.5


@dataclass(frozen=True)
class Case:
    """`paragraph` are the keys of the paragraph that people marked as answering it, if the set has one."""

    question: Question
    documents: frozenset[str]
    answers: tuple[frozenset[str], ...]
    paragraph: frozenset[str]

    def is_answered_by(self, passage: Passage) -> bool:
        """It has every word of an answer, by lemma. Initials and «г.» are not words."""
        keys = set(content_keys(f"{passage.title} {passage.text}"))
        return any(answer <= keys for answer in self.answers)

    def is_marked(self, passage: Passage) -> bool:
        """It holds half of the marked paragraph's words, or that holds half of its own."""
        if passage.document not in self.documents or not (keys := set(content_keys(passage.text))):
            return False
        return len(keys & self.paragraph) >= _SAME_PARAGRAPH * max(1, min(len(keys), len(self.paragraph)))


def case_of(record: Record) -> Case:
    answers = (frozenset(filterfalse(_INITIAL.fullmatch, content_keys(answer))) for answer in record["answers"])
    paragraph = frozenset(content_keys(record.get("paragraph") or ""))
    question = Question(record["question"], record["lang"])
    return Case(question, frozenset(record["documents"]), tuple(filter(None, answers)), paragraph)


def documents_of(data: Datasets, name: str) -> list[Document]:
    records = data.whole().records(name, "documents")
    return [Document(each["id"], each["title"], _lines(each["text"]), language=each["lang"]) for each in records]


def pairs_of(data: Datasets, name: str) -> list[Document]:
    records = data.whole().records(name, "faq")
    return [Document(each["id"], _lines(each["question"]), _lines(each["answer"]), kind=FAQ) for each in records]


@contextmanager
def cache_of(data: Datasets) -> Iterator[Path]:
    with TemporaryDirectory(prefix="svod-retrieval-") as temporary:
        yield data.cache or Path(temporary)


def _lines(text: str) -> str:
    """As an import leaves it."""
    return "\n".join(" ".join(words) for line in text.splitlines() if (words := line.split()))
