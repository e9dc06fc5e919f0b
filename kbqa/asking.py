"""One question over a base's graph, documents and FAQ."""

from collections.abc import Sequence
from dataclasses import replace

from kbqa.answers import Answer, Question
from kbqa.builtin import BASES
from kbqa.graph.answering import answer_from_graph
from kbqa.graph.language.coverage import covers
from kbqa.graph.learning import model_of
from kbqa.graph.patterns import rules_of
from kbqa.graph.ranking.confidence import VETOED
from kbqa.passages.answering import answer_from_text
from kbqa.passages.current import current_passages
from kbqa.passages.faq import answer_from_faq
from kbqa.passages.index import PassageIndex
from kbqa.passages.reading.intents import intent_of
from kbqa.passages.retrieval import shortlist
from kbqa.store.rdf.joining import joined
from kbqa.store.rdf.snapshots import current_graph
from kbqa.text.languages import words

LEAST_CONFIDENCE = 0.45  # Below it Svod says that it doesn't know.
SETTLED = 0.8  # Above it the slower sources are not consulted.
_UNLESS_EXPLAINED = 0.6  # An article that tells who or why is a better answer than the graph's few words.
_DENIAL = 0.7  # A reader also says "no" when its passage is merely silent.
_UNCOVERED = 0.55
_SNIPPETS = 5
_UNKNOWN = {"ru": "Свод не знает ответа.", "en": "Svod does not know.", "zh": "我不知道答案。"}


def ask(question: Question, bases: Sequence[str] = BASES) -> Answer:
    found: list[Answer] = []
    for source in (answer_from_text,) if question.documents else (answer_from_faq, _from_graph, _from_text):
        if answer := source(question, bases):
            if answer.kind == "none":  # A reader would answer a false premise as if it were true.
                return best_of([], question.language)
            found.append(answer)
            if answer.confidence >= SETTLED:
                break
    return best_of(found, question.language)


def best_of(found: Sequence[Answer], language: str) -> Answer:
    """Two sources seldom make the same mistake, so an answer that both give is wrong only if both are."""
    weighed, witnesses = [], [answer for answer in found if answer.confidence > VETOED]
    for answer in witnesses:
        for other in witnesses:
            if other.source != answer.source and _agree(answer, other):
                confidence = round(1 - (1 - answer.confidence) * (1 - other.confidence), 3)
                answer = replace(answer, confidence=confidence, evidence=(*answer.evidence, *other.evidence[:1]))
        weighed.append(answer)
    weighed = [each for each in weighed if each.confidence >= _DENIAL or not _is_an_unproved_denial(each)]
    best = max(weighed, key=lambda answer: answer.confidence, default=None)
    if best and best.confidence >= LEAST_CONFIDENCE:
        return best
    topics = next((answer.topics for answer in found if answer.topics), ())
    return Answer("none", None, 0.0, sentence=_UNKNOWN[language], topics=topics)


def snippets_for(question: Question, indexes: Sequence[PassageIndex]) -> list[str]:
    return (
        [passage.in_context for passage in shortlist(question, indexes, _SNIPPETS)]
        if any(len(each.words) for each in indexes)
        else []
    )


def warm_up() -> None:
    """Loads the models and the built-in bases' indexes, so that no user's question waits for them."""
    for text, language in (("Когда родился Пушкин?", "ru"), ("Why did Onegin leave the village?", "en")):
        ask(Question(text, language))


def _from_graph(question: Question, bases: Sequence[str]) -> Answer | None:
    graph = joined(map(current_graph, bases))
    if not graph.properties():
        return None
    intent = intent_of(question.text)  # Its text is what the reader searches for, so one search serves both.
    plain = replace(question, text=intent.text)
    passages = snippets_for(plain, [current_passages(base) for base in bases])
    model, rules = model_of(bases), rules_of(bases)
    for asked in (question,) if plain == question else (question, plain):  # Patterns and examples are of whole texts.
        answer = answer_from_graph(asked, graph, model, rules, passages)
        if answer and (answer.kind == "none" or answer.confidence >= LEAST_CONFIDENCE):
            break
    wants_words = intent.want == "why" or (answer and answer.evidence and not answer.evidence[0].edge)
    if answer and wants_words:
        return replace(answer, confidence=min(answer.confidence, _UNLESS_EXPLAINED))
    return answer


def _from_text(question: Question, bases: Sequence[str]) -> Answer | None:
    """The built-in articles are outlines that lack most details, and a reader still finds some span in them."""
    answer = answer_from_text(question, bases)
    if not answer or answer.evidence[0].base not in BASES:
        return answer
    intent = intent_of(question.text)
    if answer.kind == "long" and intent.want != "why":
        return answer
    passage = " ".join(f"{each.heading} {each.text}" for each in answer.evidence)
    if covers(passage, intent.text, question.language, answer.sentence * (answer.kind == "short")):
        return answer
    return replace(answer, confidence=round(answer.confidence * _UNCOVERED, 3))


def _is_an_unproved_denial(answer: Answer) -> bool:
    return answer.source == "text" and answer.kind == "yes_no" and answer.answers[0].text == "no"


def _agree(one: Answer, other: Answer) -> bool:
    """The words of one first answer are among those of the other: «Толстым» and «Лев Николаевич Толстой»."""
    if "long" in (one.kind, other.kind) or not (one.answers and other.answers):
        return False
    shorter, longer = sorted((_keys(each.answers[0].text) for each in (one, other)), key=len)
    is_a_bare_number = all(key.isdigit() and len(key) < 3 for key in shorter)
    return shorter == longer if is_a_bare_number else shorter <= longer


def _keys(text: str) -> set[str]:
    """The "I" of Peter I is no stop word, and neither is an answer "no"."""
    return {word.key for word in words(text) if not word.is_stop or word.text in ("I", "no")}
