"""Tells another form or spelling of a word from another word."""

import re
from functools import lru_cache

from rapidfuzz.distance import OSA

from kbqa.text.russian.morphology import is_known, parses

_SAME_WORDS = [
    frozenset(words.split("/"))
    for words in [
        "б/бы",
        "ж/же",
        "ль/ли",
        "уж/уже",
        "иль/или",
        "чтоб/чтобы",
        "хоть/хотя",
        "пред/перед/передо",
        "меж/между",
        "средь/среди",
        "коль/коли",
        "чрез/через",
        "не/ни",
        "о/об/обо",
    ]
]
_PERSONS = frozenset(
    ["я", "ты", "он", "она", "оно", "мы", "вы", "они", "себя", "мой", "твой", "свой", "наш", "ваш", "его", "ее", "их"]
)
# What a pupil or an edition spells by ear.
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("[ьи](?=[еяюий])|[ьъ]", ""),
        ("[ао]", "а"),
        ("[еиэя]", "е"),
        (r"(.)\1", r"\1"),
        ("з", "с"),
        ("^ед", "ет"),
    )
]
_LONG_WORD = 7


@lru_cache(maxsize=20_000)
def are_variants(one: str, other: str) -> bool:
    """The same word inflected, mistyped or spelt otherwise, or a pronoun changed to fit the sentence."""
    if one == other or any({one, other} <= same for same in _SAME_WORDS):
        return True
    ours, theirs = ({parse.lemma for parse in parses(word)} for word in (one, other))
    if ours & theirs or (ours & _PERSONS and theirs & _PERSONS):
        return True
    if not (is_known(one) and is_known(other)):
        if not is_known(other) and (other.startswith(one) or other.endswith(one)):
            return True  # The edition lost a space.
        return OSA.distance(one, other) <= 1 + (min(len(one), len(other)) > 3) + (len(other) > _LONG_WORD + 2)
    if min(len(one), len(other)) >= _LONG_WORD and OSA.distance(one, other) == 1:
        return True
    return len(one) > 3 and any(_by_ear(a) == _by_ear(b) for a in (one, *ours) for b in (other, *theirs))


def spelt_together(ours: list[str], theirs: list[str]) -> bool:
    """Whether they differ only in where the spaces and hyphens are."""
    return len(ours) != len(theirs) and _by_ear("".join(ours)) == _by_ear("".join(theirs))


def _by_ear(word: str) -> str:
    for pattern, sound in _SOUNDS:
        word = pattern.sub(sound, word)
    return word
