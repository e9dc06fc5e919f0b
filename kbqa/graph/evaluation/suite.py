"""`./run evaluate graph`: how often the first answer is right, with Svod doing its own linking."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

from kbqa.answers import Question
from kbqa.asking import LEAST_CONFIDENCE, snippets_for
from kbqa.evaluation.datasets import Datasets
from kbqa.evaluation.results import Figure, percent
from kbqa.graph.answering import confidence_in, replied
from kbqa.graph.evaluation.sets import BUILT_IN, Case, cases_of, graph_of
from kbqa.graph.ranking.contests import is_right
from kbqa.graph.ranking.model import Model, general_model
from kbqa.graph.ranking.shapes import SHAPES, log_chances
from kbqa.graph.ranking.teaching import taught
from kbqa.graph.search.beam import search
from kbqa.graph.training.shapes import rows_of, shape_of_query
from kbqa.graph.understanding import reading_of
from kbqa.passages.evaluation.sets import cache_of, documents_of
from kbqa.passages.index import index_of
from kbqa.store.rdf.graph import Graph

# Targets without examples, and with the dev half as examples.
_TARGETS: dict[str, tuple[float | None, float | None]] = {
    BUILT_IN: (90, None),
    **dict.fromkeys(("metaqa", "pathquestion", "worldcup2014"), (70, 98)),
    "geoquery": (45, 70),
    "nlpcc2016": (88, None),
    **dict.fromkeys(("rubq", "wikiwebquestions"), (75, None)),
}
_SHAPE_SETS = ("lcquad1", "lcquad2")


@dataclass(frozen=True)
class Result:
    """`is_right` judges the best guess; `is_given` says that Svod is sure enough to give it."""

    set: str
    question: str
    is_answerable: bool
    is_given: bool
    is_right: bool
    confidence: float
    sentence: str
    seconds: float
    is_case = True


def run(data: Datasets) -> Iterator[Figure | Result]:
    names = [
        Path(each).name for each in data.chosen([BUILT_IN, *(f"kbqa/{each}" for each in [*_TARGETS, *_SHAPE_SETS][1:])])
    ]
    with cache_of(data) as folder:
        for name in names if data.only else dict.fromkeys([BUILT_IN, *names]):
            yield from _shapes(name, data) if name in _SHAPE_SETS else answering(name, data, folder / "graphs")


def answering(name: str, data: Datasets, folder: Path) -> Iterator[Figure | Result]:
    graph, cases = graph_of(name, data, folder), cases_of(name, data)
    untaught_target, taught_target = _TARGETS[name]
    yield from figures(name, results(name, graph, cases, general_model()), untaught_target)
    if name == "rubq" and data.cache:
        yield from _helped_by_text(graph, [each for each in cases if each.language == "ru"], data, data.cache / name)
    if taught_target and data.part == "held-out":
        examples, started = (
            [each.taught for each in cases_of(name, replace(data, part="dev", limit=None))],
            time.perf_counter(),
        )
        model, name = taught(graph, examples), f"{name}, with examples"
        yield Figure(name, "seconds to learn", round(time.perf_counter() - started), len(examples))
        yield from figures(name, results(name, graph, cases, model), taught_target)


def _helped_by_text(graph: Graph, cases: Sequence[Case], data: Datasets, folder: Path) -> Iterator[Figure]:
    """Only with `--cache`: the articles take minutes to index."""
    index = index_of("rubq", documents_of(data, "text/rubq"), folder)
    for name, passages in (("alone", None), ("with the articles", lambda question: snippets_for(question, [index]))):
        rows = figures(f"rubq in Russian, {name}", results("rubq", graph, cases, general_model(), passages), None)
        yield from (row for row in rows if isinstance(row, Figure))


def results(
    name: str,
    graph: Graph,
    cases: Sequence[Case],
    model: Model,
    passages: Callable[[Question], Sequence[str]] | None = None,
) -> list[Result]:
    found = []
    for case in cases:
        started, question = time.perf_counter(), Question(case.example.question, case.language)
        scene = reading_of(question, graph, passages(question) if passages else ()).scene(model)
        outcomes, answer, fits = search(scene), None, False
        if outcomes and (best := outcomes[0]).answers:
            answer = replied(scene, best, confidence_in(scene, outcomes) or 0.0)
            fits = is_right(scene, best, case.example.answers)
        confidence, sentence = (answer.confidence, answer.sentence) if answer else (0.0, "")
        seconds, is_given = round(time.perf_counter() - started, 4), confidence >= LEAST_CONFIDENCE
        found.append(
            Result(name, question.text, bool(case.example.answers), is_given, fits, confidence, sentence, seconds)
        )
    return found


def figures(name: str, found: Sequence[Result], target: float | None) -> Iterator[Figure | Result]:
    yield from (
        each
        for each in found
        if (each.is_given and each.is_right) != each.is_answerable or each.is_given > each.is_right
    )
    known = [each for each in found if each.is_answerable]
    yield Figure(name, "right", percent(each.is_given and each.is_right for each in known), len(known), target)
    yield Figure(
        name,
        "wrong",
        percent(each.is_given and not each.is_right for each in known),
        len(known),
        3 if name == BUILT_IN else None,
    )
    yield Figure(name, "right if it never refused", percent(each.is_right for each in known), len(known))
    if unknown := [each for each in found if not each.is_answerable]:
        yield Figure(
            name,
            "unanswerable, refused",
            percent(not each.is_given for each in unknown),
            len(unknown),
            70 if name == "rubq" else None,
        )
    if given := [each for each in found if each.is_given]:
        yield Figure(name, "mean confidence of answers given", percent(each.confidence for each in given), len(given))
    yield Figure(name, "median ms", round(1000 * median(each.seconds for each in found)), len(found))


def _shapes(name: str, data: Datasets) -> Iterator[Figure]:
    """The queries show four shapes, so a comparison counts as a superlative and a duration as a plain question."""
    records = [each for each in data.records(f"kbqa/{name}", "train") if each["question"]]
    coarse = {"comparison": "superlative", "duration": "select"}
    guesses = [
        max(SHAPES, key=log_chances(row).__getitem__) for row in rows_of((each["question"], "en") for each in records)
    ]
    shapes = [shape_of_query(each["query"]) for each in records]
    yield Figure(
        name,
        "shape right",
        percent(coarse.get(guess, guess) == shape for guess, shape in zip(guesses, shapes, strict=True)),
        len(records),
    )
    yield Figure(name, "share of the commonest shape", percent(shape == "select" for shape in shapes), len(records))
