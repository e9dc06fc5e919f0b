"""A query graph under construction."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from kbqa.graph.language.phrases import Mask
from kbqa.graph.queries import Goal, Link, Query
from kbqa.graph.ranking.model import Features
from kbqa.store.rdf.graph import Step, Term


class Candidate(NamedTuple):
    """`used` words are spent on its parts, `echoed` ones repeat a part, and `last` are those of its outermost step.

    `link` is the last step as seen from its values. `topics` are its entities, each with its words. `guessed` words
    were taken for a relation that they are not known to name.
    """

    query: Query
    used: Mask
    features: tuple[Features, ...]
    score: float
    topics: tuple[tuple[Mask, str], ...] = ()
    echoed: Mask = 0
    last: Mask = 0
    link: Link | None = None
    step: Step | None = None
    hops: int = 0
    is_class: bool = False
    is_named: bool = False
    guessed: Mask = 0

    def but(self, **changes: Any) -> "Candidate":
        return self._replace(**changes)

    @property
    def reach(self) -> Mask:
        """The words that the next step is attached to."""
        return self.used or 1


def merged(candidate: Candidate, other: Candidate) -> Candidate:
    return candidate.but(
        used=candidate.used | other.used,
        echoed=candidate.echoed | other.echoed,
        guessed=candidate.guessed | other.guessed,
        features=candidate.features + other.features,
        score=candidate.score + other.score,
        topics=candidate.topics + other.topics,
    )


@dataclass(frozen=True)
class Outcome:
    """A finished query graph. A check's `answers` are empty unless it is proved either way.

    `used` are the words that it accounts for, some of them only `guessed`.
    """

    goal: Goal
    answers: tuple[Term, ...]
    features: tuple[Features, ...]
    score: float
    topics: tuple[tuple[Mask, str], ...]
    used: Mask = 0
    guessed: Mask = 0

    def totals(self) -> Features:
        totals: Features = {}
        for features in self.features:
            for name, value in features.items():
                if value:
                    totals[name] = totals.get(name, 0.0) + value
        return totals
