"""Fits the weights that rank candidates and verify the winner.

python -m kbqa.linking.evaluation.fitting --data DIR
"""

import json
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from kbqa.evaluation.datasets import Datasets
from kbqa.evaluation.softmax import Decision, fit, yes_or_no
from kbqa.linking.choosing.choices import WEIGHTS, accepted, chance, choice_of, verifying, winner
from kbqa.linking.choosing.evidence import Features
from kbqa.linking.choosing.links import unlinked
from kbqa.linking.choosing.reading import Reading
from kbqa.linking.evaluation.cases import Case, nerel, wned
from kbqa.linking.evaluation.suite import slice_linker
from kbqa.linking.graph_linker import GraphLinker
from kbqa.linking.records import Candidate, Spot
from kbqa.text.span import Span

NEWS, ARTICLES, QUESTIONS = 120, 30, 400
_fit = partial(fit, shrinkage=0.6, digits=2)


@dataclass(frozen=True)
class Lesson:
    """`marked` has the right entities of some spans, and `anywhere` of the rest: None if nobody judged those."""

    reading: Reading
    marked: Mapping[Span, frozenset[str]]
    anywhere: frozenset[str] | None = frozenset()
    rivals: dict[Span, list[Features]] = field(default_factory=dict)

    def right(self, spot: Spot) -> frozenset[str] | None:
        if self.anywhere and self.reading.is_buried(spot.span):
            return frozenset()
        return self.marked.get(spot.span, self.anywhere)


def lessons(data: Datasets, linker: GraphLinker) -> Iterator[Lesson]:
    def lesson(case: Case, anywhere: frozenset[str] | None) -> Lesson:
        marked = {gold.span: gold.entities for gold in sorted(case.mentions, key=lambda gold: bool(gold.entities))}
        return Lesson(linker.read(case.text, case.language), marked, anywhere)

    training = replace(data, part="all")
    for number, case in enumerate(nerel(replace(training, limit=NEWS), linker, "train")):
        yield lesson(case if number % 8 else replace(case, text=case.text.lower()), frozenset())
    yield from (lesson(case, None) for case in wned(replace(data, part="dev", limit=ARTICLES), linker))
    for record in replace(training, limit=QUESTIONS).records("kbqa/wikiwebquestions", "train"):
        if record["entities"]:
            yield lesson(Case(record["question"], "en", ()), frozenset(record["entities"]))


def fitted(taught: Sequence[Lesson], linker: GraphLinker) -> dict[str, dict[str, float]]:
    ranking: list[Decision] = []
    for lesson in taught:
        for spot in (spot for spot in lesson.reading.spots if lesson.right(spot) is not None):
            rivals = [linker.evidence.for_candidate(lesson.reading, spot, each) for each in spot.candidates]
            lesson.rivals[spot.span] = rivals
            ranking.append((rivals, [each.entity in (lesson.right(spot) or ()) for each in spot.candidates]))
    rank = _fit(ranking)
    winners = [list(_winners(lesson, linker, rank)) for lesson in taught]
    verify = _fit([yes_or_no(features, is_right) for own in winners for *_, features, is_right in own])
    lacking = []
    for lesson, own in zip(taught, winners, strict=True):
        if lesson.marked and lesson.anywhere is not None:
            found = [choice_of(span, best, features, chance(features, verify)) for span, best, features, _ in own]
            for name, features in unlinked(lesson.reading, found, accepted(found)):
                if name.span in lesson.marked:
                    lacking.append(yes_or_no(features, not lesson.marked[name.span]))
    return {"rank": rank, "verify": verify, "lack": _fit(lacking)}


def _winners(lesson: Lesson, linker: GraphLinker, rank: Features) -> Iterator[tuple[Span, Candidate, Features, bool]]:
    for spot in lesson.reading.spots:
        if rivals := lesson.rivals.get(spot.span):
            at, share = winner(spot, rivals, rank)
            best = spot.candidates[at]
            features = verifying(rivals[at], linker.evidence.for_spot(lesson.reading, spot, best), share)
            yield spot.span, best, features, best.entity in (lesson.right(spot) or ())


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    data = Datasets(parser.parse_args().data)
    linker = slice_linker(data)
    weights = fitted(list(lessons(data, linker)), linker)
    WEIGHTS.write_text(json.dumps(weights, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
