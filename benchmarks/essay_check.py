"""The history check beside retrieval and an entailment model, on essays labelled clean with errors planted in them.

Both are scored by sentence. A flagged sentence is right if it holds a planted error, and wrong otherwise, even if the
pupil did slip there. Svod's doubts are not flags. The peer flags from the threshold with the best F1 on the dev part.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from random import Random

from benchmarks.comparing import Comparison, Side, apart, compared, timed
from essays.evaluation.datasets import essays_of
from essays.evaluation.planting import moved_years, swapped_monarchs
from kbqa.evaluation.datasets import Datasets
from kbqa.evaluation.results import percent
from kbqa.store.shipped import builtin_base
from kbqa.text.russian.sentences import split_sentences
from kbqa.text.russian.tokens import word_spans
from kbqa.text.span import Span

AIM = 20
_ESSAYS, _DEV_ESSAYS = 20, 10
_PLANTERS = (moved_years, moved_years, swapped_monarchs)
_TRIES = 10


@dataclass(frozen=True)
class Case:
    """`is_faulty` has an item for each of `sentences`."""

    text: str
    topic: str
    sentences: list[Span]
    is_faulty: list[bool]


def run(data: Datasets) -> Iterator[Comparison]:
    cases, dev = _cases(data, data.limit or _ESSAYS), _cases(replace(data, part="dev"), _DEV_ESSAYS)
    name = f"history, {sum(sum(case.is_faulty) for case in cases)} planted errors"
    return compared(name, len(cases), AIM, apart(_svod, dev, cases), apart(_peer, dev, cases))


def _cases(data: Datasets, count: int) -> list[Case]:
    essays = essays_of(replace(data, limit=None), "history", "profacti_labelled")
    clean = [essay for essay in essays if essay["has_fact_error"] is False][:count]
    return [_planted(essay["text"], essay["topic"], Random(essay["id"])) for essay in clean]


def _planted(text: str, topic: str, random: Random) -> Case:
    """Up to two moved years and a monarch's wrong number, each in a sentence of its own."""
    is_faulty = [False] * len(_sentences(text))
    for planter in _PLANTERS:
        for planted in planter(text, random, _TRIES):
            holds = [sentence.contains(planted.span) for sentence in _sentences(planted.text)]
            if len(holds) == len(is_faulty) and any(holds) and not is_faulty[at := holds.index(True)]:
                text, is_faulty[at] = planted.text, True
                break
    return Case(text, topic, _sentences(text), is_faulty)


def _sentences(text: str) -> list[Span]:
    return [words[0].joined(words[-1]) for words in split_sentences(text, word_spans(text))]


def _svod(dev: Sequence[Case], cases: Sequence[Case]) -> Side:
    from kbqa.checking.checker import Checker  # Only in Svod's process.

    checker = Checker(builtin_base("history"))

    def flags(case: Case) -> list[bool]:
        errors = [
            each.span for each in checker.check(case.text, case.topic, "history").findings if each.verdict == "error"
        ]
        return [any(map(sentence.overlaps, errors)) for sentence in case.sentences]

    flagged, ms = timed(flags, dev, cases)
    return Side(ms, _quality(list(chain(*flagged)), cases))


def _peer(dev: Sequence[Case], cases: Sequence[Case]) -> Side:
    from benchmarks.entailment_peer import EntailmentPeer  # Only in the peer's process.

    peer = EntailmentPeer(builtin_base("history"))

    def chances(case: Case) -> list[float]:
        return peer.contradictions([sentence.of(case.text) for sentence in case.sentences])

    known = list(chain(*map(chances, dev)))
    threshold = max(known, key=lambda least: _quality([chance >= least for chance in known], dev)["F1"])
    found, ms = timed(chances, (), cases)
    return Side(ms, _quality([chance >= threshold for chance in chain(*found)], cases))


def _quality(flags: Sequence[bool], cases: Sequence[Case]) -> dict[str, float]:
    pairs = list(zip(flags, chain(*(case.is_faulty for case in cases)), strict=True))
    flagged, caught = [is_faulty for flag, is_faulty in pairs if flag], [flag for flag, is_faulty in pairs if is_faulty]
    return {"precision": percent(flagged), "recall": percent(caught), "F1": percent(flagged + caught)}
