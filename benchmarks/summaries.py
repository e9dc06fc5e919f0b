"""Summaries beside sumy's LexRank, of texts that neither has seen before. ROUGE is unstemmed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from benchmarks.comparing import Comparison, Side, apart, compared, timed
from kbqa.evaluation.datasets import Datasets, Record
from kbqa.summaries.suite import SETS, quality, summary_of

AIM = 10
_MOST_TEXTS = {"text/ru_science": 80, "text/qmsum": 10}  # LexRank takes seconds for a meeting.
_WARMING_TEXTS = 20
_BRIEF_MS, _RUNS = 1000, 5


def run(data: Datasets) -> Iterator[Comparison]:
    for name in data.chosen(SETS):
        if not (records := replace(data, limit=data.limit or _MOST_TEXTS.get(name)).records(name)):
            continue
        # Texts of the other part load the dictionaries and the commonest words, which a running worker has.
        warming = Datasets(data.folder, "held-out" if data.part == "dev" else "dev", _WARMING_TEXTS).records(name)
        shortest = min(warming, key=lambda record: sum(map(len, record["documents"])))
        svod, peer = _steady(summary_of, name, warming, records), _steady(_lexrank, name, [shortest], records)
        yield from compared(name.partition("/")[2], len(records), AIM, svod, peer)


def _steady(summarise: Callable[..., str], name: str, warming: Sequence[Record], records: Sequence[Record]) -> Side:
    """A brief run is at the mercy of whatever else the machine does, so it is repeated, and the median counts."""
    runs = [apart(_side, summarise, name, warming, records)]
    if runs[0].ms * len(records) < _BRIEF_MS:
        runs += [apart(_side, summarise, name, warming, records) for _ in range(_RUNS - 1)]
    return sorted(runs, key=lambda side: side.ms)[len(runs) // 2]


def _side(summarise: Callable[..., str], name: str, warming: Sequence[Record], records: Sequence[Record]) -> Side:
    summaries, ms = timed(partial(summarise, words=SETS[name]), warming, records)
    scores = quality(name, "", records, summaries)
    return Side(ms, {"ROUGE-2 recall": scores.rouge_2_recall, "ROUGE-2 F": scores.rouge_2_f})


def _lexrank(record: Record, words: int) -> str:
    from benchmarks.lexrank_peer import lexrank  # Only in the peer's process.

    return lexrank(record["documents"], record["lang"], words)
