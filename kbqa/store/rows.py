"""Turns records into rows and back, in bulk."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet
from more_itertools import batched

from kbqa.store.models import EntityVersion, NameRow, Revision, StatementRow
from kbqa.store.records import Entity, Name, Ref, Statement
from kbqa.store.search import name_key, searchable_words
from kbqa.store.times import Time

BATCH = 500  # Entities a query or a transaction: SQLite caps a query's parameters and has one write lock.
QUALIFIERS = ("start", "end", "shared")

T = TypeVar("T")
Columns = dict[str, Any]
Shared = Callable[[Any], Any]


def batches(items: Iterable[T]) -> Iterator[Sequence[T]]:
    return batched(items, BATCH)


def read_versions(versions: QuerySet[EntityVersion]) -> dict[int, Entity]:
    """The records of these versions, by the version's primary key."""
    heads = list(versions.values_list("pk", "key", "type", "description", "wikidata", "reading"))
    entities = {}
    one: Shared = cache(lambda value: value)  # Two statements in three repeat, and are then held and unpickled once.
    for batch in batches(heads):
        pks = [head[0] for head in batch]
        names, statements = _read_names(pks, one), _read_statements(pks, one)
        for pk, key, kind, *texts in batch:
            entities[pk] = Entity(key, kind, tuple(names[pk]), tuple(statements[pk]), *texts)
    return entities


def read_by_keys(versions: QuerySet[EntityVersion], keys: Iterable[str]) -> dict[int, Entity]:
    return {
        pk: entity for batch in batches(keys) for pk, entity in read_versions(versions.filter(key__in=batch)).items()
    }


def _read_names(pks: list[int], one: Shared) -> dict[int, list[Name]]:
    names = defaultdict(list)
    rows = NameRow.objects.filter(entity__in=pks).order_by("position")
    for pk, language, text, loose in rows.values_list("entity", "language", "text", "loose"):
        names[pk].append(Name(one(language), text, loose))
    return names


def _read_statements(pks: list[int], one: Shared) -> dict[int, list[Statement]]:
    statements = defaultdict(list)
    rows = StatementRow.objects.filter(entity__in=pks).order_by("position")
    columns = ("entity", "property", "target", "literal", "qualifiers", "complete", "rank", "source", "checked_against")
    for pk, prop, target, literal, qualifiers, complete, *notes in rows.values_list(*columns):
        rank, source, checked_against = map(one, notes)
        given = {key: one(_decoded(value)) for key, value in (qualifiers or {}).items()}
        value = one(Ref(target) if target else _decoded(literal))
        fact = Statement(one(prop), value, complete, rank=rank, source=source, checked_against=checked_against, **given)
        statements[pk].append(one(fact))
    return statements


def _decoded(value: Any) -> Any:
    return Time(**value) if isinstance(value, dict) else value


def _encoded(value: Any) -> Any:
    return vars(value) if isinstance(value, Time) else value


def name_rows(entity: Entity) -> list[Columns]:
    """Rows without their version. Lemmatising is slow, so a writer makes them before it takes the lock."""
    return [
        {"position": position, "key": name_key(name.text), "words": searchable_words(name.text), **vars(name)}
        for position, name in enumerate(entity.names)
    ]


def insert_versions(revision: Revision, entities: list[Entity], names: list[list[Columns]]) -> dict[str, int]:
    """Writes versions that no reader sees yet, and returns their primary keys by entity id."""
    versions = EntityVersion.objects.bulk_create(_version(revision, entity) for entity in entities)
    _insert(NameRow, [{"entity_id": v.pk, **row} for v, rows in zip(versions, names, strict=True) for row in rows])
    statements = [
        _statement_row(version.pk, position, statement)
        for version, entity in zip(versions, entities, strict=True)
        for position, statement in enumerate(entity.statements)
    ]
    _insert(StatementRow, statements)
    return {version.key: version.pk for version in versions}


def _insert(model: type[Model], rows: list[Columns]) -> None:
    """Several times as fast as bulk_create, which took half of the first start."""
    if rows:
        table, *columns = map(connection.ops.quote_name, (model._meta.db_table, *rows[0]))
        query = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))})"
        with connection.cursor() as cursor:
            cursor.executemany(query, [tuple(row.values()) for row in rows])


def _json(value: Any) -> str | None:
    return None if value is None else json.dumps(value)


def _version(revision: Revision, entity: Entity) -> EntityVersion:
    times = entity.times("date", "start", "end", "born", "died")
    return EntityVersion(
        base_id=revision.base_id,
        revision_id=revision.pk,
        key=entity.id,
        type=entity.type,
        label=entity.label,
        description=entity.description,
        wikidata=entity.wikidata,
        reading=entity.reading,
        first_year=min((time.year for time in times), default=None),
        last_year=max((time.last_year for time in times), default=None),
    )


def _statement_row(version: int, position: int, statement: Statement) -> Columns:
    value = statement.value
    qualifiers = {key: _encoded(given) for key in QUALIFIERS if (given := getattr(statement, key))}
    return {
        "entity_id": version,
        "position": position,
        "property": statement.property,
        "target": value.id if isinstance(value, Ref) else "",
        "literal": _json(None if isinstance(value, Ref) else _encoded(value)),
        "qualifiers": _json(qualifiers or None),
        "rank": statement.rank,
        "complete": statement.complete,
        "source": statement.source,
        "checked_against": statement.checked_against,
    }
