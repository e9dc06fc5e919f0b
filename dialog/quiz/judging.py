"""Whether an answer is right, in whatever form it comes: a surname, another case, a slip, a year in words."""

import re
from dataclasses import dataclass

from dialog.askable import Askable
from dialog.phrases import Phrases
from dialog.understanding.names import MISSPELT, is_same, outermost, readings
from dialog.understanding.naming import covers, marks_of, names_of
from kbqa.answers import Item
from kbqa.graph.replies import item_of
from kbqa.graph.search.mentions import SURE_MATCH
from kbqa.linking.graph_linker import linker_for
from kbqa.store.rdf.graph import Graph
from kbqa.store.rdf.literals import time_of
from kbqa.text import english_numbers
from kbqa.text.russian.morphology import normalised
from kbqa.text.russian.numbers import ROUND_NUMBERS, ordinal

_HEDGES = Phrases(
    r"\b(?:наверное?|кажется|вроде(?: бы)?|может(?: быть)?|возможно|думаю|по-моему|ответ|конечно|точно|был[аио]?"
    r"|maybe|perhaps|probably|think|guess|believe|answer|of course|not sure)\b"
)
_DENIED = Phrases(r"\b(?:не|not) [^,;]+?(?:[,;]|$| (?:а|but) )")
_ALTERNATIVES = Phrases(r" (?:или|либо|or) ")
_NEAR_BEST = 0.2


@dataclass(frozen=True)
class Verdict:
    """For a miss, what the answer was taken for: a `year`, or an `entity`."""

    is_right: bool
    year: int | None = None
    entity: Item | None = None


def verdict(answer: str, question: Askable, graph: Graph, language: str) -> Verdict:
    """Several guesses at once count only if all are right."""
    said = _DENIED.removed(_HEDGES.removed(answer))
    if years := {time.year for value in question.values if (time := time_of(value))}:
        given = _years(said, min(years))
        return Verdict(
            bool(given) and years.issuperset(given), next((year for year in given if year not in years), None)
        )
    guesses = [_by_name(guess, question, graph, language) for guess in _ALTERNATIVES.split(said)]
    return next((each for each in guesses if not each.is_right), guesses[0])


def _years(text: str, near: int) -> list[int]:
    """«в 812-м» and «в 41» leave out what goes without saying."""
    numbers = [int(each) for each in re.findall(r"(?<!\d)\d{3,4}(?!\d)", text)]
    short = re.findall(r"(?<!\d)\d\d(?!\d)", text)
    numbers = numbers or [int(each) for each in short[-1:]] or [number for number in [_spelt(text)] if number]
    return [near if number > 9 and str(near).endswith(str(number)) else number for number in numbers]


def _spelt(text: str) -> int:
    total = 0
    for word in map(normalised, re.findall(r"[^\W\d]+", text)):
        if word in ("hundred", "thousand"):
            total = total * 1000 if word == "thousand" else total // 1000 * 1000 + total % 1000 * 100
        elif number := english_numbers.CARDINALS.get(word):
            total = total * 100 + number if 10 <= total <= 20 else total + number  # "Eighteen twelve".
        elif not word.isascii():
            total += ROUND_NUMBERS.get(word) or ordinal(word) or 0
    return total


def _by_name(guess: str, question: Askable, graph: Graph, language: str) -> Verdict:
    marks = marks_of(guess)
    numerals = set(filter(str.isdigit, marks))
    values = [item_of(graph, value, language) for value in question.values]
    values = [value for value in values if covers(names_of(value, graph), numerals)]  # Пётр III is not Пётр I.
    if marks - numerals and any(covers(names_of(value, graph), marks) for value in values):
        return Verdict(True)
    spots = outermost([spot for spot in linker_for(graph).spots(guess, language) if not spot.is_common])
    for spot in spots:
        close = (each for each in spot.candidates if each.match >= max(spot.candidates[0].match - _NEAR_BEST, MISSPELT))
        if any(is_same(item_of(graph, each.entity, language), value) for each in close for value in values):
            return Verdict(True)
    sure = (spot for spot in spots if spot.candidates[0].match >= SURE_MATCH)
    taken = (each for spot in sure for each in readings(spot.candidates, graph, language))
    return Verdict(False, entity=next(taken, None))
