"""Answers in the text's own sentences and lines: an article's opening, an explanation, a list of steps."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from kbqa.answers import Answer, Item
from kbqa.passages.cutting import size_of
from kbqa.passages.passage import Passage
from kbqa.passages.reading.confidence import LONG, chance, covered, lacks_name, long_signs
from kbqa.passages.reading.enumerations import MarkedList, marked_lists
from kbqa.passages.reading.evidence import evidence_of, sentence_relevance
from kbqa.text.languages import sentences
from kbqa.text.span import Span

ANSWER_SIZE = 450  # In letters.
SECTION_SIZE = 800
MOST_JUDGED_SENTENCES = 8
_NEAR_BEST = 3.0
_CAUSE_BONUS = 3.0
_OF_ANOTHER = 0.5  # The passage does not name whom or what the question is about.
_UNEXPLAINED = 0.6  # The passage lacks a word of a «why», and gives no reason for anything.
_CAUSES_HEADING = re.compile(
    r"(?i)причин|предпосылк|\bcauses?\b|\breasons?\b|\borigins\b|\bbackground\b|原因|起因|背景"
)
_CAUSE = re.compile(
    r"(?i)\b(?:потому|так как|поскольку|из-за|чтобы|причин|вследствие|благодаря|поэтому|ради\b"
    r"|because|due to|in order to|so that|reason|caused|thanks to|as a result)|因为|由于|为了|所以|因此"
)
_LEANS_BACK = re.compile(
    r"(?i)(?:это|эт[аи]|поэтому|он[аи]?|его|е[её]|this|these|that|so|therefore|it|he|she|they)\b|因此|所以"
)


def opening_of(article: Sequence[Passage], confidence: float) -> Answer | None:
    """Its first sentences; after a short lead, also the first of each following passage."""
    if not article or not (lead := article[0]).text.strip():
        return None
    parts = [(lead, _extended(sentences(lead.text), lead.text, ANSWER_SIZE))]
    for passage in article[1:]:
        parts.append((passage, _extended(sentences(passage.text), passage.text, 0)))
        if sum(size_of(span.of(part.text)) for part, span in parts) > ANSWER_SIZE:
            return _told(parts[:-1], confidence)
    return _told(parts, confidence)


def section_for(question: str, passages: Sequence[Passage], wants_cause: bool) -> Answer | None:
    """A section is the answer if the question just names it: «итоги Северной войны», or «why» and «Причины»."""
    for passage in _near_best(passages):
        heading = "".join(passage.headings[-1:])
        if wants_cause and _CAUSES_HEADING.search(heading):
            fits = covered(passage.title, question) >= 0.5 and covered(question, passage.in_context) > 0.6
        else:
            is_named = covered(heading, question) == 1 and covered(heading, passage.title) < 1
            fits = is_named and covered(question, f"{passage.title} {heading}") == 1
        if fits:
            span = _extended(sentences(passage.text), passage.text, SECTION_SIZE)
            return _told([(passage, span)], _chance(question, passage))
    return None


def explanation(question: str, passage: Passage, wants_cause: bool = False) -> Answer | None:
    """The passage's most relevant sentence, with the one that it leans on and those that follow."""
    text, own = passage.text, sentences(passage.text)
    if not own:
        return None
    judged = sorted(own, key=lambda sentence: -covered(question, sentence.of(text)))[:MOST_JUDGED_SENTENCES]
    scores = sentence_relevance(question, passage, judged)
    scores += [_CAUSE_BONUS * (wants_cause and bool(_CAUSE.search(sentence.of(text)))) for sentence in judged]
    first = own.index(judged[int(scores.argmax())])
    first -= bool(first and _LEANS_BACK.match(text, own[first].start))
    span = _extended(own[first:], text, ANSWER_SIZE).joined(judged[int(scores.argmax())])
    is_beside_the_point = wants_cause and not _CAUSE.search(span.of(text)) and covered(question, passage.in_context) < 1
    return _told([(passage, span)], _chance(question, passage) * _UNEXPLAINED**is_beside_the_point)


def listed(
    question: str, passages: Sequence[Passage], document_of: Callable[[Passage], list[Passage]]
) -> Answer | None:
    """The marked list whose title, heading and leading line fit the question. It may run over several passages."""

    def fit(passage: Passage, found: MarkedList) -> float:
        return covered(question, f"{passage.title} {passage.heading} {found.lead.of(passage.text)}")

    lists = [(passage, found) for passage in _near_best(passages) for found in marked_lists(passage.text)]
    lists = [(passage, found) for passage, found in lists if len(found.items) > 1 and fit(passage, found) >= 0.5]
    if not lists:
        return None
    passage, found = max(lists, key=lambda pair: fit(*pair))
    parts = _whole_list(passage, found, document_of(passage))
    items = tuple(Item(item.of(part.text)) for part, own in parts for item in own.items)
    sentence = parts[0][1].lead.of(parts[0][0].text)
    return Answer(
        "list",
        "text",
        _chance(question, passage),
        items,
        sentence if sentence.endswith((":", "：")) else passage.heading or passage.title,
        evidence=tuple(evidence_of(part, own.items) for part, own in parts),
    )


def _whole_list(passage: Passage, found: MarkedList, document: list[Passage]) -> list[tuple[Passage, MarkedList]]:
    """Its parts in neighbouring passages of the section: the numbers go on, or the bullets do."""
    runs: list[list[tuple[Passage, MarkedList]]] = []
    for part in (part for part in document if part.headings == passage.headings):
        for own in marked_lists(part.text):
            if (run := next((run for run in reversed(runs) if _goes_on(*run[-1], part, own)), None)) is None:
                runs.append(run := [])
            run.append((part, own))
    wanted = (run for run in runs if any(part.number == passage.number and own == found for part, own in run))
    return next(wanted, [(passage, found)])


def _goes_on(passage: Passage, found: MarkedList, following: Passage, more: MarkedList) -> bool:
    if following.number == passage.number:
        return False
    if found.first_number is not None:
        return more.first_number == found.first_number + len(found.items)
    touch = found.items[-1].end == len(passage.text) and not more.lead.end and following.number == passage.number + 1
    return touch and more.first_number is None


def _chance(question: str, passage: Passage) -> float:
    return chance(long_signs(question, passage), LONG) * _OF_ANOTHER ** lacks_name(question, passage.in_context)


def _near_best(passages: Sequence[Passage]) -> list[Passage]:
    return [passage for passage in passages if passage.score >= passages[0].score - _NEAR_BEST]


def _extended(own: Sequence[Span], text: str, size: int) -> Span:
    """The first sentence, and as many after it as fit."""
    fitting = list(takewhile(lambda sentence: size_of(own[0].joined(sentence).of(text)) <= size, own))
    return own[0].joined((fitting or own[:1])[-1])


def _told(parts: Sequence[tuple[Passage, Span]], confidence: float) -> Answer:
    text = " ".join(span.of(passage.text) for passage, span in parts)
    evidence = tuple(evidence_of(passage, [span]) for passage, span in parts)
    return Answer("long", "text", confidence, (Item(text),), text, evidence=evidence)
