"""DailyDialog and Topical-Chat as exchanges of one turn and its reply."""

import re
from collections.abc import Iterator
from itertools import pairwise

from kbqa.evaluation.datasets import Datasets, Record
from kbqa.neural.generation.records import Control, Exchange, Request, Sentiment
from kbqa.text.languages import content_keys, sentences

DAILY_DIALOG, TOPICAL_CHAT = "dialog/dailydialog", "dialog/topical_chat"
LONGEST_FACT = 170

# Surprise and curiosity are neither good nor bad: they have no sentiment here.
_SENTIMENTS: dict[str, Sentiment] = {
    "neutral": "neutral",
    "happiness": "positive",
    "happy": "positive",
    **dict.fromkeys(("anger", "disgust", "fear", "sadness", "angry", "disgusted", "fearful", "sad"), "negative"),
}
_REPAIRS = (
    (re.compile(r" ?[’'] (?=(?:s|t|m|d|re|ve|ll)\b)|’"), "'"),
    (re.compile(r" (?=[.,!?;:%)])|(?<=[($]) "), ""),
    (re.compile(r"(?<=[a-z][.!?])(?=[A-Z])"), " "),
)


def daily_exchanges(data: Datasets, file: str) -> list[Exchange]:
    """The replies that have both an act and a sentiment."""
    return [
        Exchange(Request(tidied(said["text"]), Control(reply["act"], sentiment)), tidied(reply["text"]))
        for said, reply in _turn_pairs(data, DAILY_DIALOG, file)
        if (sentiment := _SENTIMENTS.get(reply["emotion"]))
    ]


def topical_exchanges(data: Datasets, file: str) -> Iterator[Exchange]:
    """The fact is the sentence, of those the speaker read, that is most like the reply. The set has no acts."""
    facts: dict[str, dict[str, set[str]]] = {}
    for said, reply in _turn_pairs(data, TOPICAL_CHAT, file):
        read: dict[str, set[str]] = {}
        for text in reply["knowledge"]:
            if text not in facts:
                facts[text] = {fact: content(fact) for fact in sentences_of(text) if _is_plain(fact)}
            read |= facts[text]
        if read:
            used = content(reply["text"])
            _, fact = max((len(keys & used), fact) for fact, keys in read.items())
            control = Control(None, _SENTIMENTS.get(reply["emotion"]))
            yield Exchange(Request(said["text"], control, fact), reply["text"])


def tidied(text: str) -> str:
    """DailyDialog puts spaces before punctuation, and a model would learn to."""
    for pattern, mended in _REPAIRS:
        text = pattern.sub(mended, text)
    return text.strip()


def sentences_of(text: str) -> list[str]:
    return [span.of(text) for span in sentences(text, "en")]


def content(text: str) -> set[str]:
    return set(content_keys(text))


def _is_plain(fact: str) -> bool:
    return 25 <= len(fact) <= LONGEST_FACT and fact.isascii() and fact[0].isupper() and fact.endswith(".")


def _turn_pairs(data: Datasets, name: str, file: str) -> Iterator[tuple[Record, Record]]:
    return (pair for record in data.records(name, file) for pair in pairwise(record["turns"]))
