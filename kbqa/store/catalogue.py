"""Tells from a document's title and author which work of a base it is the text of."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from kbqa.store.base import Base
from kbqa.store.document import TEXT, Heading
from kbqa.store.records import Entity
from kbqa.text.russian.morphology import normalised_phrase

_VOLUME = re.compile(
    r" (?:(?:том|тома|т|часть|части|ч|книга|кн|глава|действие) (?:\d|[ivx]+\b|перв|втор|трет|четв|пят|шест|седьм|восьм)"
    r"|эпилог|в \w+ (?:томах|частях|книгах|действиях)).*"
)
_BRACKETS = re.compile(r"\((.*?)\)|\[(.*?)\]")
_WORDS_OF_A_LINE = 4


def title_key(title: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", normalised_phrase(title)))


def plain_title(name: str) -> str:
    """Without the note that tells namesakes apart: «Пророк (Пушкин)»."""
    return " ".join(_BRACKETS.sub("", name).split())


def surname(writer: Entity) -> str:
    return next(iter(writer.texts("family_name")), (plain_title(writer.label) or writer.label).split()[-1])


class Catalogue:
    def __init__(self, base: Base) -> None:
        self.base = base
        self.works = [entity for entity in base if entity.group == "work"]
        self._by_title: dict[str, list[Entity]] = defaultdict(list)
        self._by_surname: dict[str, list[Entity]] = defaultdict(list)
        self._writers: dict[str, list[Entity]] = {}
        for work in self.works:
            for key in {title_key(plain_title(name.text)) for name in work.names}:
                self._by_title[key].append(work)
        for writer in {writer for work in self.works for writer in base.values(work, "author")}:
            last_words = (title_key(plain_title(name.text)).rpartition(" ")[2] for name in writer.names)
            for word in {*title_key(surname(writer)).split(), *last_words}:
                self._by_surname[word].append(writer)

    def work_of(self, heading: Heading) -> Entity | None:
        if heading.kind != TEXT:
            return None
        if heading.work in self.base:
            return self.base[heading.work]
        return self.work_titled(heading.title, heading.author, heading.opening)

    def work_titled(self, title: str, author: str = "", opening: str = "") -> Entity | None:
        """None if several works fit. A poem is also known by its first line, given in brackets or as `opening`."""
        notes = [title_key("".join(note)) for note in _BRACKETS.findall(title)]
        writers = self.writers(author) if author else [writer for note in notes for writer in self.writers(note)]
        if author and not writers:
            works = [work for work in self._titled(title) if not work.having("author")]
            return works[0] if len(works) == 1 else None
        by_line = [work for line in (*notes, title_key(opening)) if writers for work in self._opening_with(line)]
        for works in (self._titled(title), by_line, self._opening_with(title_key(title))):
            fitting = {work for work in works if not writers or set(writers) & set(self.base.values(work, "author"))}
            if len(fitting) > 1:
                fitting &= set(by_line)
            if len(fitting) == 1:
                return fitting.pop()
        return None

    def writers(self, author: str) -> list[Entity]:
        """Those whom the name fits: in full or with initials, in either order."""
        if author not in self._writers:
            words = title_key(author).split()
            found = dict.fromkeys(writer for word in words for writer in self._by_surname.get(word, ()))
            self._writers[author] = [writer for writer in found if _is_named(writer, words)]
        return self._writers[author]

    def with_text(self, headings: Iterable[Heading]) -> set[Entity]:
        """The works that have a text: their own, a whole's that they are part of, or those of all their parts."""
        joined = {work for heading in headings if (work := self.work_of(heading))}
        parts = {work for work in self.works if not joined.isdisjoint(self.base.wholes(work))}
        wholes = {whole for work in joined for whole in self.base.wholes(work)}
        return joined | parts | {whole for whole in wholes if joined.issuperset(self.base.subjects(whole, "part_of"))}

    def without_text(self, headings: Iterable[Heading]) -> list[Entity]:
        """Those with the most facts about them come first."""
        have = self.with_text(headings)
        lacking = (work for work in self.works if work not in have)
        return sorted(lacking, key=lambda work: (-len(self.base.incoming(work)), work.label))

    def _titled(self, title: str) -> list[Entity]:
        key = title_key(plain_title(title))
        before_subtitle = title_key(re.split(r"[.:] |, или ", plain_title(title))[0])
        keys = (key, _VOLUME.sub("", key), before_subtitle)
        return next((self._by_title[key] for key in keys if key and key in self._by_title), [])

    def _opening_with(self, line: str) -> list[Entity]:
        words = line.split()
        starts = {line, *(" ".join(words[:count]) for count in range(_WORDS_OF_A_LINE, len(words)))}
        return [work for start in starts if " " in start for work in self._by_title.get(start, ())]


@lru_cache(maxsize=2)
def catalogue_of(base: Base) -> Catalogue:
    return Catalogue(base)


def _is_named(writer: Entity, words: list[str]) -> bool:
    """The surname, and at most the first name's and the patronymic's words or initials, each used once."""
    parts = writer.texts("given_name", "patronymic", "family_name")
    for name in writer.names:
        own = title_key(plain_title(name.text)).split()
        own += [word for word in title_key(" ".join(parts)).split() if word not in own]
        for word in sorted(words, key=len, reverse=True):
            match = next((each for each in own if each == word or (len(word) <= 2 and each.startswith(word))), None)
            if match is None:
                break
            own.remove(match)
        else:
            return True
    return False
