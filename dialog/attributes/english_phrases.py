"""English word classes and phrases. With no tagger, a phrase ends at the first word of a closed class."""

import re
from itertools import takewhile

from dialog.attributes.lexicon import table, word_lists
from kbqa.text.english import STOP_WORDS
from kbqa.text.languages import key_and_stop

Words = list[str]

WORDS = word_lists("english")
KEYS = {kind: {key_and_stop(word)[0] for word in words} for kind, words in WORDS.items()}
PREDICATES = [
    (re.compile(rf"(?:{cue})(?: |(?<!.))", re.I), relation, reader)
    for cue, relation, reader in table("english")["predicates"]
]
_FIRST_PERSON = {"is": "am", "are": "am", "has": "have", "does": "do", "goes": "go", "teaches": "teach"}
_FIRST_PERSON |= {"studies": "study", "were": "was", "was": "was"}
AUXILIARIES = {"am", "have", "do", "did", "can", "could", "would", "was"}
_CLOSED = STOP_WORDS | WORDS["ends"] | (WORDS["adverbs"] - {"super", "pretty"})
_WITHIN_A_PHRASE = WORDS["prepositions"] | WORDS["determiners"] | {"it", "them", "here", "there", "while"}
_LONGEST = 10


def is_among(word: str, *kinds: str) -> bool:
    key = key_and_stop(word)[0]
    return not word.lower().endswith("ing") and any(key in KEYS[kind] for kind in kinds)


def is_content(word: str) -> bool:
    return (word[0].isalnum() or word[0] == "«") and word.lower() not in _CLOSED


def is_gerund(word: str) -> bool:
    return word.lower().endswith("ing") and len(word) > 4 and word.lower() not in WORDS["vague"]


def noun_phrase(words: Words) -> tuple[Words, Words]:
    """The phrase without its determiners, and the words after it."""
    start = len(list(takewhile(lambda word: word.lower() in WORDS["determiners"] | WORDS["adverbs"], words)))
    end = start
    while end < len(words) and end - start < _LONGEST:
        following = next((word for word in words[end + 1 : end + 3] if word != "the"), ".")
        is_link = end > start and (words[end] in ("of", "by", "about") or (words[end] == "the" and following.istitle()))
        if not (
            is_content(words[end]) or (is_link and is_content(following)) or words[end - 1 : end + 1] == ["of", "the"]
        ):
            break
        end += 1
    is_title = 0 < start < end and words[start - 1] in ("The", "A") and words[start].istitle()
    return words[start - is_title : end], words[end:]


def verb_phrase(words: Words) -> tuple[Words, Words]:
    """A verb with its objects: "walking in the woods"."""
    end = seen = 1
    for at, word in enumerate(words[1:_LONGEST], 2):
        if is_content(word):
            end = at
        elif word.lower() not in _WITHIN_A_PHRASE:
            break
        seen = at
    while end > 1 and words[end - 1].lower() in WORDS["vague"] | WORDS["times"] and words[end - 1] != "things":
        end = max((at for at in range(1, end) if is_content(words[at - 1])), default=1)
    return words[:end], words[seen:]


def verb_group(words: Words, is_third_person: bool) -> tuple[Words, bool]:
    """The words without the adverbs and the negation among their first verbs."""
    kept: Words = []
    is_negated = False
    for at, written in enumerate(words):
        word = _FIRST_PERSON.get(written.lower(), written.lower())
        if word in ("not", "never"):
            is_negated = True
        elif word in AUXILIARIES:
            kept.append(word)
        elif word not in WORDS["adverbs"]:
            verb = word.removesuffix("s") if is_third_person else word
            return [*kept, written if kept else verb, *words[at + 1 :]], is_negated
    return kept, is_negated


def starts_a_predicate(words: Words) -> bool:
    verbs, _ = verb_group(words, is_third_person=False)
    return any((match := cue.match(" ".join(verbs))) and match[0] for cue, _, _ in PREDICATES)
