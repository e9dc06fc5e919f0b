"""Yes or no, with the sentence that gives the reason."""

from collections.abc import Sequence

from kbqa.answers import Answer, Item
from kbqa.neural.entailment import entailment
from kbqa.passages.cutting import size_of
from kbqa.passages.passage import Passage
from kbqa.passages.reading.confidence import Signs, chance, covered, lacks_name, long_signs
from kbqa.passages.reading.evidence import evidence_of, sentence_relevance
from kbqa.passages.reading.statements import statements_of
from kbqa.text.languages import detect_language, sentences
from kbqa.text.span import Span

PREMISE_SIZE = 500  # In letters.
YES = {"bias": -0.68, "for_yes": 0.09, "for_no": -0.13}
_TO_THE_POINT = {"bias": 2.0, "relevance": 0.4, "in_passage": 2.0, "lacks_name": -3.0}  # Set by hand.
_WORDS = {"ru": ("Нет. ", "Да. "), "en": ("No. ", "Yes. "), "zh": ("不是。", "是的。")}


def yes_or_no(question: str, passages: Sequence[Passage]) -> Answer | None:
    """A passage on something else proves nothing, so it lowers the confidence rather than saying no."""
    passage = max(passages, key=lambda each: _to_the_point(question, each))
    if not (grounds := grounds_in(question, passage)):
        return None
    yes = chance(yes_signs(question, passage, grounds), YES)
    confidence = max(yes, 1 - yes) * _to_the_point(question, passage)
    reason = grounds[int(sentence_relevance(question, passage, grounds).argmax())]
    sentence = _WORDS[detect_language(question)][yes >= 0.5] + reason.of(passage.text)
    answers = (Item("yes" if yes >= 0.5 else "no"),)
    return Answer("yes_no", "text", confidence, answers, sentence, evidence=(evidence_of(passage, [reason]),))


def grounds_in(question: str, passage: Passage) -> list[Span]:
    """The sentences with most of the question's words, the best first."""
    text, grounds = passage.text, list[Span]()
    for sentence in sorted(sentences(text), key=lambda each: -covered(question, each.of(text))):
        if not grounds or sum(size_of(each.of(text)) for each in (*grounds, sentence)) <= PREMISE_SIZE:
            grounds.append(sentence)
    return grounds


def yes_signs(question: str, passage: Passage, grounds: Sequence[Span]) -> Signs:
    premise = " ".join(sentence.of(passage.text) for sentence in sorted(grounds))
    premise = f"{passage.title}: {premise}" if passage.title else premise
    # The model agrees with whatever is on the topic; asking both ways cancels that.
    yes, no = entailment([(premise, statement) for statement in statements_of(question, passage.title)]).tolist()
    return {"for_yes": yes[0] - yes[2], "for_no": no[0] - no[2]}


def _to_the_point(question: str, passage: Passage) -> float:
    signs = {**long_signs(question, passage), "lacks_name": lacks_name(question, passage.in_context)}
    return chance(signs, _TO_THE_POINT)
