"""Measures the reading of user attributes: on our own sentences, and on two public sets made from PersonaChat."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from dialog.attributes.extraction import attributes_in
from dialog.evaluation.own import own_records
from kbqa.evaluation.datasets import Datasets, Record
from kbqa.evaluation.results import Figure, percent
from kbqa.text.languages import content_keys, keys

PUBLIC = ("dialog/genre", "dialog/personaext")


@dataclass(frozen=True)
class Miss:
    text: str
    expected: str
    found: str
    is_case: ClassVar[bool] = True


def run(datasets: Datasets) -> Iterator[Figure | Miss]:
    for name in datasets.chosen(("own", *PUBLIC)) if datasets.only else ("own", *datasets.chosen(PUBLIC)):
        yield from _own(datasets) if name == "own" else _public(Path(name).name, datasets.records(name))


def _own(datasets: Datasets) -> Iterator[Figure | Miss]:
    """A triple is right if its three parts are, letter for letter but for capitals and «ё»."""
    cases = []
    for record in own_records("attributes", datasets):
        expected = {_folded(triple) for triple in record["triples"]}
        found = {_folded(each.triple) for each in attributes_in(record["text"], record["lang"])}
        cases.append((record["lang"], len(expected & found), len(found), len(expected)))
        if found != expected:
            yield Miss(record["text"], "; ".join(expected - found), "; ".join(found - expected))
    for name, languages in (("own", ("ru", "en")), ("own, ru", ("ru",)), ("own, en", ("en",))):
        chosen = [case[1:] for case in cases if case[0] in languages]
        right, found_count, expected_count = (sum(case[at] for case in chosen) for at in range(3))
        for measure, share, target in (
            ("triple F1", 2 * right / max(found_count + expected_count, 1), 80),
            ("precision", right / max(found_count, 1), None),
            ("recall", right / max(expected_count, 1), None),
        ):
            yield Figure(name, measure, percent([share]), len(chosen), target)


def _public(name: str, records: list[Record]) -> Iterator[Figure | Miss]:
    """Only objects whose words are all in the sentence count. One is found if an object of ours holds all its words."""
    hits, extras, lengths = [], [], []
    for record in records:
        said = set(keys(record["text"]))
        labelled = [
            wanted for triple in record["triples"] if (wanted := set(content_keys(triple[2]))) and wanted <= said
        ]
        if not labelled:
            continue
        found = [each.object for each in attributes_in(record["text"], "en")]
        outcomes = [any(wanted.issubset(content_keys(each)) for each in found) for wanted in labelled]
        hits += outcomes
        extras.append(sum(not any(wanted.intersection(content_keys(each)) for wanted in labelled) for each in found))
        lengths += [len(each.split()) for each in found]
        if not all(outcomes):
            yield Miss(record["text"], "; ".join(triple[2] for triple in record["triples"]), "; ".join(found))
    yield Figure(name, "object found", percent(hits), len(hits), 75)
    yield Figure(name, "unlabelled objects a sentence", sum(extras) / max(len(extras), 1), len(extras))
    yield Figure(name, "words in an object", sum(lengths) / max(len(lengths), 1), len(lengths))


def _folded(triple: tuple[str, str, str]) -> str:
    return " | ".join(triple).lower().replace("ё", "е")
