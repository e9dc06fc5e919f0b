"""Graph questions beside the thesis' way: a cross-encoder on every candidate path, with the same linker and graph."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from benchmarks.comparing import Comparison, Side, apart, compared, timed
from kbqa.answers import Question
from kbqa.evaluation.datasets import Datasets
from kbqa.evaluation.results import percent
from kbqa.evaluation.scratch import scratch_store
from kbqa.graph.answering import confidence_in, replied
from kbqa.graph.evaluation.sets import Case, cases_of, graph_of
from kbqa.graph.examples import fitting
from kbqa.graph.execution import Executor
from kbqa.graph.queries import Given, Join, Query
from kbqa.graph.ranking.model import general_model
from kbqa.graph.replies import in_order
from kbqa.graph.search.beam import search
from kbqa.graph.understanding import reading_of
from kbqa.linking.graph_linker import linker_for
from kbqa.neural.reranking import relevance
from kbqa.passages.evaluation.sets import cache_of
from kbqa.store.rdf.graph import Graph, Term

AIM = 5
_SETS = ("built-in", "rubq")
_QUESTIONS = 20
_TOPICS, _SECOND_HOP_FROM = 5, 20


def run(data: Datasets) -> Iterator[Comparison]:
    with cache_of(data) as folder:
        for name in data.only or _SETS:
            cases = [each for each in cases_of(name, replace(data, limit=None)) if each.example.answers]
            count = data.limit or _QUESTIONS
            stride = max(2, len(cases) // count)
            warming, cases = cases[1::stride][:count], cases[::stride][:count]
            apart(_build, name, data, folder)
            sides = (apart(_side, each, name, data, folder, warming, cases) for each in (_svod, _peer))
            yield from compared(name, len(cases), AIM, *sides)


def _build(name: str, data: Datasets, folder: Path) -> None:
    """The indexes that both sides open."""
    linker_for(graph_of(name, data, folder))


def _side(
    answer: Callable[[Question, Graph], Sequence[Term]],
    name: str,
    data: Datasets,
    folder: Path,
    warming: Sequence[Case],
    cases: Sequence[Case],
) -> Side:
    """Other questions warm the caches, as a day's use does. The cross-encoder has none, and one question loads it."""
    with scratch_store():
        graph = graph_of(name, data, folder)
        others, questions = ([Question(c.example.question, c.language) for c in part] for part in (warming, cases))
        for question in others:
            (_paths if answer is _peer else answer)(question, graph)
        found, ms = timed(lambda question: answer(question, graph), others[:1], questions)
        truths = (
            bool(terms and fitting(graph, terms[0], case.example.answers))
            for terms, case in zip(found, cases, strict=True)
        )
        return Side(ms, {"first answer right": percent(truths)})


def _svod(question: Question, graph: Graph) -> Sequence[Term]:
    scene = reading_of(question, graph).scene(general_model())
    outcomes = search(scene)
    if not outcomes or not (best := outcomes[0]).answers:
        return ()
    replied(scene, best, confidence_in(scene, outcomes) or 0.0)  # Timed too: users get the confidence and the sentence.
    return in_order(scene.executor, best.goal, best.answers)


def _peer(question: Question, graph: Graph) -> Sequence[Term]:
    if not (paths := _paths(question, graph)):
        return ()
    _, best = paths[int(relevance([(question.text, text) for text, _ in paths]).argmax())]
    return in_order(executor := Executor(graph), best, list(executor.run(best)))


def _paths(question: Question, graph: Graph) -> list[tuple[str, Query]]:
    """Those of one and two steps from the likeliest entities, each written out."""
    spots = linker_for(graph).spots(question.text, question.language)
    named = sorted(
        ((each, spot) for spot in spots for each in spot.candidates),
        key=lambda pair: -pair[0].prior - (pair[1].span.end - pair[1].span.start) / 20,
    )
    executor, language = Executor(graph), question.language
    paths: list[tuple[str, Query]] = []
    frontier: list[tuple[str, Query]] = [
        (graph.card(each.entity).label(language), Given((each.entity,))) for each, _ in named[:_TOPICS]
    ]
    for _ in range(2):
        frontier = [
            (f"{text}, {'~' * step.inverse}{graph.properties()[step.predicate].label(language)}", Join(query, (step,)))
            for text, query in frontier
            for step in {
                step: None
                for node in islice(executor.run(query), _SECOND_HOP_FROM)
                if isinstance(node, str)
                for step in graph.edges(node)
            }
        ]
        paths += frontier
    return paths
