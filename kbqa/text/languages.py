"""Words and sentences of Russian, English and Chinese text, behind one door."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from kbqa.text import chinese, english
from kbqa.text.chinese import HAN
from kbqa.text.russian import keys as russian
from kbqa.text.russian import sentences as russian_sentences
from kbqa.text.span import Span

Language = Literal["ru", "en", "zh"]
LANGUAGES: tuple[Language, ...] = ("ru", "en", "zh")
LONGEST_SENTENCE = 1200
LONGEST_WORD = 64

_MARKS = "\u0300-\u036f\u00ad\u200b-\u200d"
_LETTERS = rf"[^\W\d_{HAN}]{{1,{LONGEST_WORD}}}+(?:[{_MARKS}]+[^\W\d_{HAN}]{{0,{LONGEST_WORD}}}+){{0,8}}"
_CLITIC = r"['’](?i:s|d|ll|m|re|ve)\b"
# «B2» and «19th» are words; «1812г» and «Tolstoy's» are two each.
_WORD = re.compile(
    rf"{_LETTERS}(?:(?!{_CLITIC})['’]{_LETTERS})?(?:(?<=[A-Za-z])\d+)?"
    rf"|\d{{1,{LONGEST_WORD}}}(?:(?:st|nd|rd|th|s)\b)?|[{HAN}]+|(?<=[\w.]){_CLITIC}"
)
_HAN_RUN = re.compile(f"[{HAN}]+")
_CYRILLIC_WORD = re.compile("[\u0400-\u04ff]+")
_LATIN_WORD = re.compile("[A-Za-z\u00c0-\u024f]+")
QUOTED = re.compile('[«“"《][^«»“”"《》]{1,200}[»”"》]')
_CLOSING = "\"'»”’)\\]」』）》"
_POSSIBLE_END = re.compile(
    r"[.!?…。！？\n](?:(?<=\n)(?!(?<=[a-zа-я, -]\n)[a-zа-я])"  # A break between small letters is only a wrap.
    rf"|(?<=[。！？])[。！？{_CLOSING}]*+|(?<!\n)[.!?…{_CLOSING}]{{0,8}}+(?=[\sA-ZА-ЯЁ{HAN}]))(\s*)"
)
# Most ends need no rules: a long word, a stop and a capital.
_PLAIN_END = re.compile(
    rf"(?:(?<=[a-zа-я]{{5}})|(?<=[а-я]{{4}})|(?<=[\])%]))\.[{_CLOSING}]?\s+['\"“«]?[A-ZА-Я]|(?<= )\. "
)


class Word(NamedTuple):
    """`key` is the same in any case, inflection and script, and with or without diacritics."""

    start: int
    end: int
    text: str
    key: str
    is_stop: bool

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


def detect_language(text: str) -> Language:
    """The language of the frame: function words and the opening count most, names and quoted titles least."""
    sample = text if len(text) < 1500 else text[:500] + text[len(text) // 2 :][:500] + text[-500:]
    if sample.isascii():
        return "en"
    unquoted = QUOTED.sub(" ", sample)
    sample = unquoted if _WORD.search(unquoted) else sample
    latin = _LATIN_WORD.findall(sample)
    opening = match[0].lower() if (match := _WORD.search(sample)) else ""
    votes: dict[Language, float] = {
        "en": sum(1 if word in english.STOP_WORDS else 0.5 if word.islower() else 0.1 for word in latin),
        "ru": sum(1 if word.islower() else 0.6 for word in _CYRILLIC_WORD.findall(sample)),
        "zh": sum(len(run) / 2 + (not chinese.STOP_WORDS.isdisjoint(run)) for run in _HAN_RUN.findall(sample)),
    }
    votes["en"] += 1.5 * (opening in english.STOP_WORDS)
    if _CYRILLIC_WORD.match(opening):
        votes["ru"] += 2
    return max(votes, key=votes.__getitem__)


def words(text: str, language: str | None = None) -> list[Word]:
    """No punctuation; compounds come apart at hyphens. Each word is read by its own script, whatever the language."""
    found = []
    is_mixed = has_han(text)
    for match in _WORD.finditer(text):
        written = match[0]
        if is_mixed and _HAN_RUN.match(written):
            start = match.start()
            for key in chinese.cut(written):
                end = start + len(key)
                found.append(Word(start, end, text[start:end], key, key in chinese.STOP_WORDS))
                start = end
        else:
            found.append(Word(*match.span(), written, *key_and_stop(written)))
    return found


def keys(text: str) -> list[str]:
    """The keys of `words`, stop words included."""
    return [key for key, _ in keys_and_stops(text)]


def content_keys(text: str) -> list[str]:
    """The keys of the `words` that are not stop words."""
    return [word.key for word in words(text) if not word.is_stop]


def keys_and_stops(text: str) -> list[tuple[str, bool]]:
    """`words` without their places, in half the time."""
    if not has_han(text):
        word = text.lstrip("(«“‘\"'").rstrip(".,:;!?)»”’\"'")
        if word.isalpha() and len(word) <= LONGEST_WORD:
            return [key_and_stop(word)]
        return list(map(key_and_stop, _WORD.findall(text)))
    found = []
    for written in _WORD.findall(text):
        if _HAN_RUN.match(written):
            found += [(key, key in chinese.STOP_WORDS) for key in chinese.cut(written)]
        else:
            found.append(key_and_stop(written))
    return found


@lru_cache(maxsize=300_000)
def key_and_stop(written: str) -> tuple[str, bool]:
    """For one word in an alphabet."""
    is_russian = not written.isascii() and _CYRILLIC_WORD.search(written)
    return russian.key_and_stop(written) if is_russian else english.key_and_stop(written)


def sentences(text: str, language: str | None = None) -> list[Span]:
    """Trimmed, and none longer than `LONGEST_SENTENCE`. A line break ends one unless the line was only wrapped."""
    ends_sentence = _SENTENCE_RULES.get(language or detect_language(text), english.ends_sentence)
    start, last = len(text) - len(text.lstrip()), len(text.rstrip())
    found: list[Span] = []
    for match in _POSSIBLE_END.finditer(text, start, last):
        end, following = match.span(1)
        if following == last:
            break
        if not _PLAIN_END.match(text, match.start()):
            while text[end - 1].isspace():
                end -= 1
            is_paragraph = text.count("\n", end, following) > 1
            if not (is_paragraph or match[0][0] in "。！？" or ends_sentence(text, start, Span(end, following))):
                continue
        if end - start > LONGEST_SENTENCE:
            found += _pieces(text, start, end)
        else:
            found.append(Span(start, end))
        start = following
    return [*found, *_pieces(text, start, last)]


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > LONGEST_SENTENCE:
        limit = start + LONGEST_SENTENCE
        cuts = (text.rfind(mark, start + LONGEST_SENTENCE // 4, limit) for mark in "\n;；,， ")
        cut = next((at + 1 for at in cuts if at >= 0), limit)
        yield Span(start, start + len(text[start:cut].rstrip()))
        start = cut
        while text[start].isspace():
            start += 1
    if start < end:
        yield Span(start, end)


def has_han(text: str) -> bool:
    return not text.isascii() and _HAN_RUN.search(text) is not None


def _ends_chinese_sentence(text: str, start: int, gap: Span) -> bool:
    if "\n" in gap.of(text):
        return text[gap.start - 1] not in "，、,"
    return text[gap.start - 1] in "!?" or (gap.start < gap.end and english.ends_sentence(text, start, gap))


_SENTENCE_RULES: dict[str, Callable[[str, int, Span], bool]] = {
    "ru": russian_sentences.ends_sentence,
    "zh": _ends_chinese_sentence,
}
