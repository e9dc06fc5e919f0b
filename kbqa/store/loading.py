"""Reads bases from the database, and keeps each process's copy in step with the change log."""

import threading
from collections.abc import Iterable
from uuid import UUID

from kbqa.store.base import NO_BASE, Base
from kbqa.store.keeping import kept, snapshot_path
from kbqa.store.models import Change, EntityVersion, KnowledgeBase, Revision
from kbqa.store.records import Entity
from kbqa.store.rows import read_by_keys, read_versions

_loaded: dict[str, tuple[UUID, Base]] = {}
_loading = threading.Lock()


def current_base(name: str) -> Base:
    """The base at its latest revision: one query, and the same object, until it changes. Empty if there is none."""
    row = KnowledgeBase.objects.filter(name=name).first()
    if row is None:
        return NO_BASE
    with _loading:
        stamp, base = _loaded.get(name, (UUID(int=0), NO_BASE))
        if stamp != row.stamp:
            in_log = Revision.objects.filter(base=row, number__lt=row.revision, stamp=stamp).exists()
            snapshot = snapshot_path(name, row.stamp)
            entities = _caught_up(base, row) if in_log else kept(snapshot, "entities", lambda: _everything(row))
            base = Base(sorted(entities, key=lambda entity: entity.id), row.revision, snapshot)
            _loaded[name] = (row.stamp, base)
        return base


def _everything(row: KnowledgeBase) -> list[Entity]:
    return list(read_versions(EntityVersion.objects.filter(base=row).as_of(row.revision)).values())


def _caught_up(base: Base, row: KnowledgeBase) -> Iterable[Entity]:
    log = Change.objects.filter(revision__base=row, revision__number__range=(base.revision + 1, row.revision))
    changed = set(log.values_list("key", flat=True))
    fresh = read_by_keys(EntityVersion.objects.filter(base=row).as_of(row.revision), changed)
    return [*(entity for entity in base if entity.id not in changed), *fresh.values()]
