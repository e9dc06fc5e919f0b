"""Fits the projection and the ranking weights: python -m kbqa.passages.evaluation.training --data DIR --cache DIR

Negatives are hard: what the retriever itself proposes, less what has the answer.
"""

import json
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from kbqa.evaluation.datasets import Datasets
from kbqa.evaluation.softmax import Decision, fit, yes_or_no
from kbqa.neural import settings
from kbqa.neural.embedding import embed
from kbqa.passages import projection, weights
from kbqa.passages.cutting import passages_of
from kbqa.passages.evaluation.sets import Case, case_of, documents_of, pairs_of
from kbqa.passages.faq_matching import best_of, judged
from kbqa.passages.index import faq_of, index_of, vectors_in
from kbqa.passages.passage import Passage
from kbqa.passages.ranking import candidates
from kbqa.store.document import Document
from kbqa.text.languages import content_keys

SAMPLES = {"text/tydi": 300, "text/squad_train": 500, "text/drcd": 400}
_QUESTIONS = 1200
_NEGATIVES = 5
_SMALL_FAQ = 10
_SHRINKAGE = 0.5


def sample_of(data: Datasets, name: str) -> tuple[list[Document], list[Case]]:
    records = [record for record in data.whole().records(name, "train") if record["answers"]]
    ids = set(list(dict.fromkeys(record["documents"][0] for record in records))[: SAMPLES[name]])
    cases = [case_of(record) for record in records if record["documents"][0] in ids][:_QUESTIONS]
    return [document for document in documents_of(data, name) if document.id in ids], cases


def fit_projection(data: Datasets, cache: Path) -> None:
    """Shrinks the directions in which a question differs from its own passage, and keeps the 256 in which it differs
    most from the wrong passages nearest to it."""
    seen, near, far = [], [], []
    for name in SAMPLES:
        documents, cases = sample_of(data, name)
        passages = [passage for document in documents for passage in passages_of("", document)]
        vectors = np.concatenate([rows["vector"] for _, rows in vectors_in(cache / "train", documents, prune=False)])
        questions = embed([case.question.text for case in cases])
        for case, question in zip(cases, questions, strict=True):
            own = [at for at, passage in enumerate(passages) if passage.document in case.documents]
            right = next((at for at in own if case.is_answered_by(passages[at])), own[0])
            nearest = np.argsort(-(vectors @ question))[: _NEGATIVES + 1]
            near.append(question - vectors[right])
            far += [question - vectors[at] for at in nearest if at != right]
        seen += [*questions, *vectors]
    within, between = (np.array(each).T @ np.array(each) / len(each) for each in (near, far))
    spreads, axes = np.linalg.eigh(within)
    whitening = axes * (spreads + _SHRINKAGE * spreads.mean()) ** -0.5
    telling = np.linalg.eigh(whitening.T @ between @ whitening)[1][:, -projection.BITS :]
    matrix = whitening @ telling @ projection.rotation(projection.BITS)  # Every bit then tells about as much.
    centre, matrix = np.mean(seen, axis=0).astype(np.float16), (matrix / abs(matrix).max()).astype(np.float16)
    np.savez(projection.SHIPPED, model=settings.EMBEDDING_MODEL, centre=centre, matrix=matrix)


def as_articles(documents: Sequence[Document], cases: Sequence[Case]) -> tuple[list[Document], list[Case]]:
    """Joins the paragraphs that share a title. Their questions are about any part, as those on a textbook are."""
    articles = defaultdict(list)
    for document in documents:
        articles[document.title].append(document)
    texts = {document.id: document.text for document in documents}
    joined = [replace(own[0], id=title, text="\n".join(each.text for each in own)) for title, own in articles.items()]
    titles = {document.id: document.title for document in documents}
    return joined, [
        replace(case, documents=frozenset({titles[id]}), paragraph=frozenset(content_keys(texts[id])))
        for case in cases
        for id in list(case.documents)[:1]
    ]


def fit_ranking(data: Datasets, cache: Path) -> None:
    """On rubq, whose questions the lead of an article answers so often, and on two sets that make up for that."""
    corpora = {"rubq": (documents_of(data, "text/rubq"), [case_of(each) for each in data.records("text/rubq")])}
    for name in ("squad_train", "drcd"):
        articles, cases = as_articles(*sample_of(data, f"text/{name}"))
        corpora[name] = (articles, cases[::6])
    choices: list[Decision] = []
    for name, (documents, cases) in corpora.items():
        index = index_of(name, documents, cache / name)
        for case in cases:
            found = candidates(case.question.text, [index])
            right = [_is_right(case, each.passage, is_paragraph_exact=name != "rubq") for each in found]
            choices.append(([each.features for each in found], right))
    _fit_and_save("cheap", choices, 0.1)


def _is_right(case: Case, passage: Passage, is_paragraph_exact: bool) -> bool:
    """The articles of rubq are a later revision than its marked paragraphs."""
    answers = passage.document in case.documents and case.is_answered_by(passage)
    return answers and case.is_marked(passage) if is_paragraph_exact else answers or case.is_marked(passage)


def fit_faq(data: Datasets) -> None:
    """Confidence also sees small FAQs, with and without the right pair, and questions on quite other things."""
    pairs, records = pairs_of(data, "text/covid_faq"), data.records("text/covid_faq")
    whole, random = faq_of("faq", pairs), Random(0)
    trials = [(judged(record["question"], [whole]), record["documents"]) for record in records]
    choices = [([p.features for p in found], [p.passage.document in gold for p in found]) for found, gold in trials]
    _fit_and_save("faq", choices, 0.05, ["cosine", "asked", "stored", "answered", "relevance"])
    for record in records:
        others = random.sample([pair for pair in pairs if pair.id not in record["documents"]], _SMALL_FAQ)
        for own in ([], [pair for pair in pairs if pair.id in record["documents"]]):
            trials.append((judged(record["question"], [faq_of("faq", others + own)]), record["documents"]))
    strangers = replace(data, part="all", limit=len(records) // 2).records("text/tydi", "train")
    trials += [(judged(record["question"], [whole]), []) for record in strangers]
    verdicts: list[Decision] = []
    for found, gold in trials:
        best, standing = best_of(found)
        verdicts.append(yes_or_no(standing, best.passage.document in gold))
    _fit_and_save("faq_confidence", verdicts, 0.02, ["cosine", "asked", "stored", "relevance", "share", "bias"])


def _fit_and_save(model: str, decisions: Sequence[Decision], shrinkage: float, names: Sequence[str] = ()) -> None:
    fitted = fit(decisions, shrinkage, 3, names)
    weights.FILE.write_text(json.dumps(json.loads(weights.FILE.read_text()) | {model: fitted}, indent=2) + "\n")
    weights.weights_of.cache_clear()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--cache", type=Path, required=True, metavar="DIR")
    options = parser.parse_args()
    data = Datasets(options.data, "dev")
    fit_projection(data, options.cache)
    fit_ranking(data, options.cache)
    fit_faq(data)


if __name__ == "__main__":
    main()
