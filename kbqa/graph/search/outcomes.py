"""Scores a finished query graph by how its answer suits the question."""

from kbqa.graph.language.phrases import Mask
from kbqa.graph.queries import (
    Check,
    Count,
    Duration,
    Extreme,
    Given,
    Goal,
    parts,
)
from kbqa.graph.ranking.model import Features
from kbqa.graph.search.candidates import Candidate, Outcome
from kbqa.graph.search.scene import Scene
from kbqa.store.rdf.graph import Term

_THINGS = ("person", "place", "work", "event", "group", "?")

# For each question word, the kinds of answer that suit it, and those that it allows.
_EXPECTED = {
    "person": (("person",), ("place", "group", "?", "text")),
    "owner": (("person",), ("place", "group", "?", "text")),
    "time": (("time",), ("?", "text", "number")),
    "place": (("place",), ("group", "work", "?", "text")),
    "amount": (("number", "count", "duration"), ("text", "?")),
    "reason": (("event", "text"), ("?",)),
    "thing": ((), ("work", "event", "place", "group", "?", "text", "description", "person", "number")),
    "which": ((), (*_THINGS, "text", "number", "time", "description", "duration")),
    "list": ((), (*_THINGS, "text", "number", "time")),
    "manner": ((), (*_THINGS, "text", "number", "duration")),
    "none": ((), (*_THINGS, "text", "number", "time", "description", "duration", "yes_no")),
}


def outcome_of(
    scene: Scene,
    candidate: Candidate,
    goal: Goal,
    answers: tuple[Term, ...],
    kind: str,
    features: Features,
    mask: Mask = 0,
) -> Outcome:
    suiting, allowed = _EXPECTED[scene.wish]
    if scene.is_a_check and (kind == "yes_no" or scene.wish == "none"):
        suiting, allowed = ("yes_no",), ("text",)
    elif scene.wording.cued("operators", "duration", used=scene.names):
        suiting, allowed = ("duration", "number"), ("text", "count", "?")
    elif kind == "description":
        allowed = (kind,)
    echoed = candidate.echoed | (scene.focus if features.get("focus_fits") else 0)
    if kind in _THINGS:
        echoed |= scene.described(answers[0])
    features = {
        **features,
        **scene.left_over(candidate.used | mask, echoed)[0],
        "kind_agrees": kind in suiting,
        "kind_clashes": kind not in suiting and kind not in allowed,
        f"asks:{scene.wish}:{kind}": 1.0,
        "shape": scene.shapes[shape_of(goal)],
        **scene.ending(candidate, goal),
    }
    score = candidate.score + scene.model.score(features)
    used = candidate.used | mask | echoed
    return Outcome(goal, answers, (*candidate.features, features), score, candidate.topics, used, candidate.guessed)


def shape_of(goal: Goal) -> str:
    if shape := {Count: "count", Check: "yes_no", Duration: "duration"}.get(type(goal)):
        return shape
    orders = [part for part in parts(goal) if isinstance(part, Extreme)]
    return (
        "comparison"
        if any(isinstance(each.source, Given) for each in orders)
        else "superlative"
        if orders
        else "select"
    )
