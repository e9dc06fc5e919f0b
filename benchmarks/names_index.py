"""Builds the names index of a million made-up entities, or of `--limit` of them, and spots names in questions."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.comparing import apart
from benchmarks.usage import peak_mb
from kbqa.evaluation.datasets import Datasets
from kbqa.evaluation.results import Figure, percent
from kbqa.linking.names.index import Named, NamesIndex, write_index
from kbqa.linking.names.spotting import Spotter, gathered
from kbqa.store.rdf.graph import Card

ENTITIES, QUESTIONS = 1_000_000, 300
_SYLLABLES = [
    (consonant[0] + vowel[0], consonant[1] + vowel[1])
    for consonant in zip("bvgdzklmnprst", "бвгдзклмнпрст", strict=True)
    for vowel in zip("aeiou", "аеиоу", strict=True)
]


def run(data: Datasets) -> list[Figure]:
    """In a process of its own, so that the peak of memory is this job's."""
    return apart(_figures, data.limit or ENTITIES)


def _figures(count: int) -> list[Figure]:
    with TemporaryDirectory(prefix="svod-names-", ignore_cleanup_errors=True) as folder:
        path, started = Path(folder, "names.sqlite3"), process_time()
        write_index(path, map(_entity, range(count)))
        building, size = process_time() - started, path.stat().st_size
        times, found = zip(*_asked(Spotter(NamesIndex(path)), count), strict=True)
    return [
        Figure("names index", "CPU seconds to build", round(building), count),
        Figure("names index", "MB on disk", round(size / 1e6), count),
        Figure("names index", "peak MB of memory", peak_mb(), count, 1000),
        Figure("names index", "CPU ms a question, median", round(1000 * median(times), 1), QUESTIONS),
        Figure("names index", "questions whose entity is spotted", percent(found), QUESTIONS),
    ]


def _asked(spotter: Spotter, count: int) -> Iterator[tuple[float, bool]]:
    for number in Random(0).choices(range(count), k=QUESTIONS):
        card, started = _entity(number).card, process_time()
        question = f"где родился {card.label('ru')}" if number % 2 else f"where was {card.label('en')} born"
        spots = gathered(question.lower(), spotter.find(question.lower()))
        yield process_time() - started, any(each.entity == card.iri for spot in spots for each in spot.candidates)


def _entity(number: int) -> Named:
    """Half are people. Each has a label in two languages, and shares its first word with hundreds of others."""
    random = Random(number)
    first, last = random.choices(_SYLLABLES, k=2), random.choices(_SYLLABLES, k=random.randint(3, 4))
    en, ru = (" ".join("".join(each[at] for each in word).title() for word in (first, last)) for at in (0, 1))
    card = Card(f"urn:example:{number}", "", {"en": [f"{en}n"], "ru": [f"{ru}н"]}, popularity=random.randrange(50))
    return Named(card, random.choice(("per", "org")))
