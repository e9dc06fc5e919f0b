"""Document questions beside Haystack, over all of XQuAD's paragraphs in the question's language."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import haystack_peer
from benchmarks.comparing import Comparison, Side, apart, compared, timed
from kbqa.answers import Question
from kbqa.evaluation.datasets import Datasets, Record
from kbqa.evaluation.results import percent
from kbqa.evaluation.scratch import scratch_store
from kbqa.neural.embedding import embed
from kbqa.passages.cutting import passages_of
from kbqa.passages.evaluation.sets import documents_of
from kbqa.passages.index import index_of
from kbqa.passages.passage import Passage
from kbqa.text.languages import LANGUAGES

AIM, SET = 2, "text/xquad"
_QUESTIONS = 45


def run(data: Datasets) -> Iterator[Comparison]:
    records = replace(data, limit=1 + (data.limit or _QUESTIONS)).records(SET)
    passages = [passage for document in documents_of(data, SET) for passage in passages_of("", document)]
    with TemporaryDirectory(prefix="svod-reader-") as folder:
        apart(haystack_peer.save_reader, Path(folder))
        peer = apart(_peer, passages, apart(embed, [each.text for each in passages]), Path(folder), records)
    return compared("xquad", len(records) - 1, AIM, apart(_svod, data, records), peer)


def _svod(data: Datasets, records: Sequence[Record]) -> Side:
    with scratch_store():
        from kbqa.passages.answering import answer_in  # These need Django set up.
        from kbqa.passages.reading.evaluation.sets import said

        documents = documents_of(data, SET)
        indexes = {str(own): index_of(own, [each for each in documents if each.language == own]) for own in LANGUAGES}
        return _side(lambda text, language: said(answer_in(Question(text, language), [indexes[language]])), records)


def _peer(passages: Sequence[Passage], vectors: np.ndarray, reader: Path, records: Sequence[Record]) -> Side:
    with scratch_store():
        from kbqa.passages.answering import MOST_READ

        return _side(haystack_peer.answerer(passages, vectors, reader, MOST_READ), records)


def _side(answer: Callable[[str, str], str], records: Sequence[Record]) -> Side:
    """The first record only loads the models."""
    from kbqa.passages.reading.evaluation.sets import squad_f1

    answers, ms = timed(lambda record: answer(record["question"], record["lang"]), records[:1], records[1:])
    return Side(
        ms, {"F1 of the best guess": percent(map(squad_f1, answers, (each["answers"] for each in records[1:])))}
    )
