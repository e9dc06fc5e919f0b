"""Answers a question from a graph: by the admins' patterns if one fits, or else by the best query graph."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from kbqa.answers import Answer, Item, Question
from kbqa.graph.grammar.matching import matched
from kbqa.graph.grammar.rules import Rule
from kbqa.graph.queries import outline_of
from kbqa.graph.ranking.confidence import chance, doubts
from kbqa.graph.ranking.model import Model, general_model
from kbqa.graph.replies import item_of, reply
from kbqa.graph.search.beam import search
from kbqa.graph.search.candidates import Outcome
from kbqa.graph.search.claims import NO
from kbqa.graph.search.mentions import A_SURNAME
from kbqa.graph.search.scene import Scene
from kbqa.graph.understanding import reading_of
from kbqa.passages.reading.intents import intent_of
from kbqa.store.rdf.graph import Graph

_BY_A_PATTERN = 0.99
_AS_LIKELY = 0.35
_SURE = 0.7


def answer_from_graph(
    question: Question,
    graph: Graph,
    model: Model | None = None,
    rules: Sequence[Rule] = (),
    passages: Sequence[str] = (),
) -> Answer | None:
    """The best guess, however unsure. None if there is none, or if a yes-or-no claim is proved neither way.

    An answer of the kind "none" means that the graph contradicts what the question takes for granted.
    """
    scene = reading_of(question, graph, passages).scene(model or general_model())
    if (by_rule := matched(scene, rules)) is not None:
        return replied(scene, by_rule, _BY_A_PATTERN)
    outcomes = search(scene)
    if not outcomes:
        return None
    if (confidence := confidence_in(scene, outcomes)) is None:
        return Answer("none", "graph", 0.0)
    answer = replied(scene, outcomes[0], confidence)
    return answer and replace(answer, namesakes=_namesakes(scene, outcomes))


def confidence_in(scene: Scene, outcomes: Sequence[Outcome]) -> float | None:
    """Of the first of them. None if the question rests on a false premise."""
    features = doubts(scene, outcomes)
    return None if features["false_premise"] or _denies_the_premise(scene) else chance(scene.model.confidence, features)


def replied(scene: Scene, outcome: Outcome, confidence: float = _BY_A_PATTERN) -> Answer | None:
    if not outcome.answers:
        return None
    topics = [iri for _, iri in outcome.topics]
    return reply(scene.executor, outcome.goal, outcome.answers, scene.wording.language, confidence, topics)


def _denies_the_premise(scene: Scene) -> bool:
    """«Почему Россия выиграла Крымскую войну?» takes for granted a yes to «Россия выиграла Крымскую войну?»"""
    wording = scene.wording
    if not (scene.asking and scene.wish in ("reason", "time", "place") and scene.verbs) or scene.executor.is_remote:
        return False
    named = [each.mask for each in scene.mentions if not each.is_class and each.match >= A_SURNAME]
    if all(one & other for one, other in combinations(named, 2)):
        return False  # A claim takes two.
    asking = wording.span(scene.asking.mask)
    rest = wording.text[: asking.start] * (wording.language == "zh") + wording.text[asking.end :]
    claim = rest.strip(" ?？") + ("吗？" if wording.language == "zh" else "?")
    if intent_of(claim).want != "yes_no":
        return False
    answer = answer_from_graph(Question(claim, wording.language), scene.graph, scene.model)
    return answer is not None and answer.confidence >= _SURE and answer.answers[:1] == (Item(NO.text),)


def _namesakes(scene: Scene, outcomes: Sequence[Outcome]) -> tuple[Item, ...]:
    best, found = outcomes[0], {}
    for other in outcomes[1:] if len(best.topics) == 1 else ():
        if other.score < best.score - _AS_LIKELY:
            break
        if len(other.topics) == 1 and outline_of(other.goal) == outline_of(best.goal):
            [(mask, iri)] = other.topics
            item = item_of(scene.graph, iri, scene.wording.language)
            is_the_same = item.text == item_of(scene.graph, best.topics[0][1], scene.wording.language).text
            if mask == best.topics[0][0] and not is_the_same and other.answers[:1] != best.answers[:1]:
                found[iri] = item
    return tuple(found.values())
