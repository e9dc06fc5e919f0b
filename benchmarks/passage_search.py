"""The search of a million passage vectors beside FAISS's flat float index.

Real questions seek the paragraphs that people marked for them. A million passages would take hours to embed, so the
rest are drawn from a normal distribution with the mean and the covariance of real ones.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

import faiss
import numpy as np

from benchmarks.comparing import Comparison, Side, apart, compared, timed
from kbqa.evaluation.datasets import Datasets
from kbqa.evaluation.results import percent
from kbqa.neural.embedding import embed
from kbqa.passages.codes import CodeIndex, encoded
from kbqa.passages.cutting import passages_of
from kbqa.passages.evaluation.sets import case_of, documents_of
from kbqa.passages.vectors import opening_of

AIM, SET = 10, "text/rubq"
PASSAGES, FOUND = 1_000_000, 20
_UNASKED = 1000  # Real passages besides the marked ones.
_A_DOCUMENT = 1000


@dataclass(frozen=True)
class Real:
    """Vectors, and for each question the rows of `passages` that are its paragraph."""

    passages: np.ndarray
    questions: np.ndarray
    wanted: list[set[int]]


def run(data: Datasets) -> Iterator[Comparison]:
    real = apart(_real, data)
    return compared("rubq among a million", len(real.wanted), AIM, apart(_svod, real), apart(_peer, real))


def _real(data: Datasets) -> Real:
    passages = {document.id: list(passages_of("", document)) for document in documents_of(data, SET)}
    marked = {
        case.question.text: own
        for case in map(case_of, data.records(SET))
        if (own := [opening_of(each) for id in sorted(case.documents) for each in passages[id] if case.is_marked(each)])
    }
    unasked = Random(0).sample([each for own in passages.values() for each in own], _UNASKED)
    texts = list(dict.fromkeys([*(text for own in marked.values() for text in own), *map(opening_of, unasked)]))
    return Real(embed(texts), embed(list(marked)), [set(map(texts.index, own)) for own in marked.values()])


def _documents(real: np.ndarray) -> Iterator[np.ndarray]:
    """The real vectors, and then the drawn ones."""
    yield real
    random = np.random.default_rng(0)
    _, spreads, axes = np.linalg.svd(real - (mean := real.mean(0)), full_matrices=False)
    mixing = spreads[:, None] * axes / len(real) ** 0.5
    for start in range(len(real), PASSAGES, _A_DOCUMENT):
        drawn = mean + random.standard_normal((min(_A_DOCUMENT, PASSAGES - start), len(mixing)), np.float32) @ mixing
        yield drawn / np.linalg.norm(drawn, axis=1, keepdims=True)


def _svod(real: Real) -> Side:
    record = np.dtype([("number", "u4"), ("vector", "f2", real.passages.shape[1:])])
    rows = (np.rec.fromarrays([np.arange(len(own)), own], record) for own in _documents(real.passages))
    codes = CodeIndex().changed((), dict(enumerate(map(encoded, rows))))
    return _side(lambda question: [at for document, at in codes.search(question, FOUND) if not document], real)


def _peer(real: Real) -> Side:
    flat = faiss.IndexFlatIP(real.passages.shape[1])
    flat.codes.resize(PASSAGES * flat.code_size)  # Growing it would copy it, and double the peak.
    flat.reset()
    for vectors in _documents(real.passages):
        flat.add(vectors)
    return _side(lambda question: flat.search(question[None], FOUND)[1][0].tolist(), real)


def _side(search: Callable[[np.ndarray], Sequence[int]], real: Real) -> Side:
    found, ms = timed(search, [real.passages[0]], list(real.questions))
    recall = percent(not wanted.isdisjoint(own) for wanted, own in zip(real.wanted, found, strict=True))
    return Side(ms, {f"recall in the top {FOUND}": recall})
