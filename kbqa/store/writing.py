"""The one way to change a base: all or nothing, logged, under the next revision number."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.timezone import now
from django.utils.translation import gettext as _

from kbqa.store.errors import ConflictError
from kbqa.store.models import Change, EntityVersion, KnowledgeBase, Revision, StatementRow
from kbqa.store.records import Entity
from kbqa.store.rows import batches, insert_versions, name_rows, read_by_keys
from kbqa.store.validation import checked

Progress = Callable[[float], None]
ABANDONED_AFTER = timedelta(days=1)
NAMED_IN_A_MESSAGE = 5


@dataclass(frozen=True)
class Removal:
    id: str
    merged_into: str = ""


Edit = Entity | Removal


def write(
    base: str, edits: Iterable[Edit], revision: Revision, seen: int, progress: Progress | None = None
) -> Revision | None:
    """Stores the edits under `revision`, an unsaved row that says who and why. Returns None if they change nothing.

    `seen` is the revision that the edits were made from. The write is refused if any of its entities changed since
    then, or if it would leave a reference to a missing entity. The base is created if need be.
    """
    by_id = {edit.id: checked(edit) if isinstance(edit, Entity) else edit for edit in edits}
    revision.base = KnowledgeBase.objects.get_or_create(name=base)[0]
    if seen > revision.base.revision:
        raise ConflictError(_("The base has no revision %d. Open the entry again.") % seen)
    with staged(revision):
        parts = list(batches(by_id.values()))
        for done, batch in enumerate(parts, 1):
            revision.size += _stage(revision, batch, seen)
            if progress:
                progress(done / len(parts))
        if revision.size:
            _switch(revision, seen)
    return revision if revision.size else None


@contextmanager
def staged(revision: Revision) -> Iterator[None]:
    """Saves the revision for rows to be staged under it, and deletes it with them if it fails or changes nothing."""
    Revision.objects.filter(number=None, created_at__lt=now() - ABANDONED_AFTER).delete()
    revision.save()
    try:
        yield
    except Exception:
        revision.delete()
        raise
    if not revision.size:
        revision.delete()


def next_number(revision: Revision) -> int:
    """Holds the counter's lock until the caller's transaction commits."""
    counter = KnowledgeBase.objects.filter(pk=revision.base_id)
    counter.update(revision=F("revision") + 1, stamp=revision.stamp)
    return counter.get().revision


def _stage(revision: Revision, edits: Sequence[Edit], seen: int) -> int:
    versions = EntityVersion.objects.filter(base=revision.base).as_of(seen)
    stored = read_by_keys(versions, (edit.id for edit in edits))
    before = {entity.id: pk for pk, entity in stored.items()}
    unchanged = set(stored.values())
    entities = [edit for edit in edits if isinstance(edit, Entity) and edit not in unchanged]
    removals = [edit for edit in edits if isinstance(edit, Removal) and edit.id in before]
    names = [name_rows(entity) for entity in entities]
    with transaction.atomic():
        after = insert_versions(revision, entities, names)
        changes = [Change(revision=revision, key=id, before_id=before.get(id), after_id=pk) for id, pk in after.items()]
        changes += [
            Change(revision=revision, key=r.id, before_id=before[r.id], merged_into=r.merged_into) for r in removals
        ]
        return len(Change.objects.bulk_create(changes))


@transaction.atomic
def _switch(revision: Revision, seen: int) -> None:
    number = next_number(revision)
    refuse_if_changed(revision.base, revision.changes.values("key"), seen)
    EntityVersion.objects.filter(pk__in=revision.changes.values("before")).update(until=number)
    revision.versions.update(since=number)
    _refuse_dangling_references(revision)
    revision.number = number
    revision.save()


def refuse_if_changed(base: KnowledgeBase, keys: Iterable[object], seen: int) -> None:
    later = Change.objects.filter(revision__base=base, revision__number__gt=seen, key__in=keys)
    if named := _name_changes(later):
        raise ConflictError(_("Later changes are in the way: %s.") % named)


def _name_changes(changes: QuerySet[Change]) -> str:
    shown = changes.select_related("revision", "before", "after").order_by("-revision__number", "pk")
    return listed(
        [
            f"«{c.after or c.before}» ({c.revision}, {c.revision.author or c.revision.get_kind_display()})"
            for c in shown[: NAMED_IN_A_MESSAGE + 1]
        ]
    )


def listed(names: list[str]) -> str:
    return "; ".join(names[:NAMED_IN_A_MESSAGE]) + ("; …" if len(names) > NAMED_IN_A_MESSAGE else "")


def _refuse_dangling_references(revision: Revision) -> None:
    current = EntityVersion.objects.filter(base=revision.base).current()
    written = StatementRow.objects.filter(entity__revision=revision).exclude(target="")
    targets = set(written.values_list("target", flat=True))
    for batch in batches(list(targets)):
        targets -= set(current.filter(key__in=batch).values_list("key", flat=True))
    if targets:
        raise ConflictError(_("Facts refer to entries that the base does not have: %s.") % listed(sorted(targets)))
    removed = revision.changes.filter(after=None).values("key")
    referring = current.filter(pk__in=StatementRow.objects.filter(target__in=removed).values("entity"))
    if labels := [f"«{version}»" for version in referring[: NAMED_IN_A_MESSAGE + 1]]:
        raise ConflictError(_("These entries still refer to what would be deleted: %s.") % listed(labels))
