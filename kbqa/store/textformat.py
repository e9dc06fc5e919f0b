"""Reads .svod files. The format is described in docs/formats.md."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from kbqa.store.language import gettext as _
from kbqa.store.records import Entity, Name, Rank, Ref, Statement, Value
from kbqa.store.schema import PROPERTIES, TYPES, Property
from kbqa.store.times import parse_time

NAME_KEYS = {"имена": "ru", "en": "en", "zh": "zh"}
ENTITY_KEYS = {"описание": "description", "wikidata": "wikidata", "статья": "reading"}
NOTE_KEYS = {"источник": "source", "сверено": "checked_against", "ранг": "rank"}
RANKS: dict[str, Rank] = {"предпочтительный": "preferred", "обычный": "normal", "устаревший": "deprecated"}
SHARED = "совместно"
MOST_PROBLEMS = 10_000
ID = r"[a-z0-9][a-z0-9-]{0,199}"

_HEADER = re.compile(rf"\[\s*(\S+)\s+({ID})\s*\]\s*(\S.*)")
_QUOTED = r'"(?:[^"]|"")*"'
_ITEM = re.compile(rf"\s*(~?{_QUOTED}(?=\s*(?:[;@]|$))[^;]*|[^;]+)")
_QUALIFIED = re.compile(rf"({_QUOTED}|[^@]*?)\s*(?:@(.*))?")
_TYPE_BY_WORD = {kind.ru: kind for kind in TYPES.values()}
_PROPERTY_BY_KEY = {prop.ru: prop for prop in PROPERTIES.values()}


@dataclass(frozen=True)
class Problem:
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


@dataclass(frozen=True)
class Reading:
    """A line with a problem is left out of `entities`. `places` gives each entry's file and line by its id."""

    entities: list[Entity]
    problems: list[Problem]
    places: dict[str, tuple[str, int]]


@dataclass
class _Draft:
    """An entry whose references are still the names that the file gave."""

    entity: Entity
    file: str
    line: int
    lines: list[tuple[int, list[Statement]]] = field(default_factory=list)


def read_files(files: Iterable[tuple[str, str]], source: str = "", known: Iterable[Entity] = ()) -> Reading:
    """Reads (file name, text) pairs as one base. References may also name the `known` entities."""
    problems: list[Problem] = []
    drafts: dict[str, _Draft] = {}
    for file, text in files:
        for draft in _read_drafts(file, text, source, problems):
            if first := drafts.get(draft.entity.id):
                words = {"id": draft.entity.id, "place": f"{first.file}:{first.line}"}
                problems.append(Problem(file, draft.line, _("the id “%(id)s” is already taken: %(place)s") % words))
            else:
                drafts[draft.entity.id] = draft
    resolver = Resolver([*(e for e in known if e.id not in drafts), *(draft.entity for draft in drafts.values())])
    entities = [_resolved(draft, resolver, problems) for draft in drafts.values()]
    return Reading(entities, problems, {id: (draft.file, draft.line) for id, draft in drafts.items()})


def fold(name: str) -> str:
    """The spelling under which two names count as one."""
    return re.sub(r"\s+", " ", re.sub(r"[–—‑−]", "-", re.sub(r"[«»\"„“”]", "", name))).strip().lower().replace("ё", "е")


class Resolver:
    """Finds the one entity that an id, a label or another name stands for."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self._ids: set[str] = set()
        self._labels: dict[str, set[str]] = defaultdict(set)
        self._names: dict[str, set[str]] = defaultdict(set)
        for entity in entities:
            self._ids.add(entity.id)
            self._labels[fold(entity.label)].add(entity.id)
            for name in entity.names:
                if name.language == "ru" and not name.loose:
                    self._names[fold(name.text)].add(entity.id)

    def candidates(self, name: str) -> set[str]:
        return {name} if name in self._ids else self._labels.get(fold(name)) or self._names.get(fold(name), set())

    def resolve(self, name: str) -> Ref:
        ids = self.candidates(name)
        if not ids:
            raise ValueError(_("there is no entry “%s”") % name)
        if len(ids) > 1:
            raise ValueError(
                _("“%(name)s” may mean %(ids)s: give the id") % {"name": name, "ids": ", ".join(sorted(ids))}
            )
        return Ref(next(iter(ids)))


def _resolved(draft: _Draft, resolver: Resolver, problems: list[Problem]) -> Entity:
    statements = []
    for number, written in draft.lines:
        for statement in written:
            try:
                if isinstance(statement.value, Ref):
                    statement = replace(statement, value=resolver.resolve(statement.value.id))
                statements.append(statement)
            except ValueError as error:
                problems.append(Problem(draft.file, number, str(error)))
    return replace(draft.entity, statements=tuple(dict.fromkeys(statements)))


def _read_drafts(file: str, text: str, source: str, problems: list[Problem]) -> list[_Draft]:
    drafts: list[_Draft] = []
    draft: _Draft | None = None
    after_bad_header = False
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        line = raw.strip()
        if not line or line.startswith("#"):
            continue
        try:
            if line.startswith("["):
                draft, after_bad_header = None, True
                draft = _Draft(_header(line), file, number)
                drafts.append(draft)
            elif draft:
                _add_line(draft, number, line, source)
            elif not after_bad_header:
                raise ValueError(_("the line comes before the first entry, “[type id] Label”"))
        except ValueError as error:
            problems.append(Problem(file, number, str(error)))
            if len(problems) >= MOST_PROBLEMS:  # It is some other kind of file.
                break
    return drafts


def _header(line: str) -> Entity:
    match = _HEADER.fullmatch(line)
    if not match:
        raise ValueError(
            _("an entry starts with “[type id] Label”; an id has lower-case Latin letters, digits and hyphens")
        )
    if match[1].lower() not in _TYPE_BY_WORD:
        raise ValueError(
            _("there is no type “%(word)s”; there are: %(known)s")
            % {"word": match[1], "known": ", ".join(_TYPE_BY_WORD)}
        )
    return Entity(match[2], _TYPE_BY_WORD[match[1].lower()].id, (_name("ru", match[3]),))


def _add_line(draft: _Draft, number: int, line: str, source: str) -> None:
    written_key, colon, text = (part.strip() for part in line.partition(":"))
    key = written_key.lower().removesuffix("!").strip()
    if not colon or (not text and key not in NOTE_KEYS):
        raise ValueError(_("“key: value” is expected"))
    if key in NAME_KEYS:
        names = (*draft.entity.names, *(_name(NAME_KEYS[key], item) for item in _items(text)))
        draft.entity = replace(draft.entity, names=tuple(dict.fromkeys(names)))
    elif key in ENTITY_KEYS:
        draft.entity = replace(draft.entity, **{ENTITY_KEYS[key]: text})  # type: ignore[arg-type]
    elif key in NOTE_KEYS:
        _annotate_last_line(draft, key, text)
    elif key in _PROPERTY_BY_KEY:
        statements = [parse_statement(_PROPERTY_BY_KEY[key], item) for item in _items(text)]
        draft.lines.append(
            (number, [replace(s, complete=written_key.endswith("!"), source=source) for s in statements])
        )
    else:
        raise ValueError(_("there is no key “%s”") % key)


def _annotate_last_line(draft: _Draft, key: str, text: str) -> None:
    if not draft.lines:
        raise ValueError(_("“%s” goes under the fact that it describes") % key)
    if key == "ранг" and text not in RANKS:
        raise ValueError(
            _("there is no rank “%(word)s”; there are: %(known)s") % {"word": text, "known": ", ".join(RANKS)}
        )
    note = {NOTE_KEYS[key]: RANKS[text] if key == "ранг" else text}
    statements = draft.lines[-1][1]
    statements[:] = [replace(statement, **note) for statement in statements]  # type: ignore[arg-type]


def _items(text: str) -> list[str]:
    return [item.strip() for item in _ITEM.findall(text) if item.strip()]


def _is_quoted(text: str) -> bool:
    return re.fullmatch(_QUOTED, text) is not None


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if _is_quoted(text) else text


def _name(language: str, item: str) -> Name:
    text = _unquoted(item.removeprefix("~").strip())
    if not text.strip():
        raise ValueError(_("an empty name"))
    return Name(language, text, loose=item.startswith("~"))


def parse_statement(prop: Property, item: str) -> Statement:
    """One value with its period. A reference comes back unresolved: its `id` is the name as written."""
    match = _QUALIFIED.fullmatch(item)
    if not match or not match[1]:
        raise ValueError(_("“%s” cannot be read") % item)
    statement = Statement(prop.id, _value(prop, match[1]))
    if match[2] is None:
        return statement
    period = match[2].strip()
    shared = period.endswith(SHARED)
    edges = [edge.strip() for edge in re.split(r"[–—]|-(?!е)", period.removesuffix(SHARED))]
    if len(edges) > 2:
        raise ValueError(_("“%s” is not a period; write 1682 – 1696") % period)
    start, end = (parse_time(edge) if edge else None for edge in (edges[0], edges[-1]))
    return replace(statement, start=start, end=end, shared=shared)


def _value(prop: Property, text: str) -> Value:
    if prop.value == "time":
        return parse_time(text)
    if prop.value == "text" or (prop.value == "entity_or_text" and _is_quoted(text)):
        return _unquoted(text)
    return Ref(text)
