"""Answers a question from documents: finds passages, and reads them for the kind of answer that it wants."""

from collections.abc import Sequence
from dataclasses import replace

from kbqa.answers import Answer, Item, Question
from kbqa.passages.current import current_passages
from kbqa.passages.facts import MOST_PASSAGES, facts_among
from kbqa.passages.index import PassageIndex
from kbqa.passages.lexical import among
from kbqa.passages.passage import Passage
from kbqa.passages.reading.intents import Intent, intent_of, is_factual
from kbqa.passages.reading.long import explanation, listed, opening_of, section_for
from kbqa.passages.reading.short import short_answer
from kbqa.passages.reading.yes_no import yes_or_no
from kbqa.passages.retrieval import retrieve_from, shortlist
from kbqa.text.languages import content_keys, words

MOST_READ = 4
_MOST_TITLES = 30
_LIKELY = 0.5
_OWN_ARTICLE, _NAMESAKES_ARTICLE = 0.9, 0.7  # Not fitted: no public set asks for an article.


def answer_from_text(question: Question, bases: Sequence[str]) -> Answer | None:
    """The best guess, however unlikely. None for what is not a factual question, or if no passage shares a word or a
    meaning with it. No model loads if the bases have no documents."""
    return answer_in(question, [current_passages(base) for base in bases])


def answer_in(question: Question, indexes: Sequence[PassageIndex]) -> Answer | None:
    indexes = [index for index in indexes if len(index.words)]
    if not indexes or not (question.documents or is_factual(question.text)):
        return None
    intent = intent_of(question.text)
    question = replace(question, text=intent.text)
    if intent.want == "about" and (opening := _opening(intent.subject, question, indexes)):
        return opening
    passages = retrieve_from(question, indexes, MOST_READ)
    answer = _read(intent, question, passages, indexes) if passages else None
    return answer and replace(answer, confidence=round(answer.confidence, 3))


def _read(
    intent: Intent, question: Question, passages: list[Passage], indexes: Sequence[PassageIndex]
) -> Answer | None:
    text, want = intent.text, intent.want
    if want == "yes_no":
        return yes_or_no(text, passages)
    if want in ("steps", "list") and (found := listed(text, passages, lambda passage: _document(passage, indexes))):
        return found
    if want != "short" and (found := section_for(text, passages, wants_cause=want == "why")):
        return found
    short = short_answer(text, passages, wants_list=want == "list")
    if want in ("short", "list") or (short and short.confidence >= _LIKELY):
        return short
    if want == "definition":
        return _opening(intent.subject, question, indexes) or short
    return explanation(text, passages[0], wants_cause=want == "why")


def _opening(subject: str, question: Question, indexes: Sequence[PassageIndex]) -> Answer | None:
    """Of the article that bears the subject's name or a fuller one, or that is tied to what the talk is about."""
    wanted = set(content_keys(subject))
    if not wanted and question.about:
        return opening_of(facts_among(Item("", question.about[0]), indexes, question.language), _OWN_ARTICLE)
    named = [] if question.documents else facts_among(Item(subject), indexes, question.language)
    if named:
        return opening_of(named, _OWN_ARTICLE)
    for passage in shortlist(replace(question, text=subject), indexes, _MOST_TITLES):
        title = [word for word in words(passage.title.partition("(")[0]) if not word.is_stop]
        # «Пушкин» is «Александр Сергеевич Пушкин», but not «Дуэль и смерть Пушкина».
        is_fuller = all(word.key in wanted or not word.text.islower() for word in title)
        if wanted and wanted <= {word.key for word in title} and is_fuller:
            return opening_of(_document(passage, indexes), _NAMESAKES_ARTICLE)
    return None


def _document(passage: Passage, indexes: Sequence[PassageIndex]) -> list[Passage]:
    """All passages of its document, in order."""
    index = next(index for index in indexes if index.words.base == passage.base)
    entries = index.words.search((), 10 * MOST_PASSAGES, among("document", [passage.document]))
    return sorted((entry.passage for entry in entries), key=lambda each: each.number)
