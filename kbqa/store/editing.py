"""What a curator does to a base: save, delete, merge, undo. The admin and the API both call these."""

import hashlib
import re
from collections.abc import Container

from django.utils.translation import gettext as _

from kbqa.store.base import Base
from kbqa.store.combining import redirected, united
from kbqa.store.documents import undo_documents
from kbqa.store.errors import ConflictError, StoreError
from kbqa.store.loading import current_base
from kbqa.store.models import Change, EntityVersion, Revision, StatementRow
from kbqa.store.records import Entity
from kbqa.store.rows import read_by_keys, read_versions
from kbqa.store.schema import TYPES
from kbqa.store.sources import attributed, curator_source
from kbqa.store.textformat import fold
from kbqa.store.validation import checked
from kbqa.store.writing import Edit, Removal, refuse_if_changed, write
from kbqa.text.russian.romanising import romanised


def new_id(label: str, taken: Base | Container[str]) -> str:
    """Readable, with a tail of digest so that no later built-in entry comes with the same id."""
    slug = "-".join(re.findall("[a-z0-9]+", romanised(fold(label))))[:50].strip("-")
    id = ""
    while not id or id in taken:
        id = f"{slug}-{hashlib.sha256((id + fold(label)).encode()).hexdigest()[:4]}".lstrip("-")
    return id


def save_entity(base: str, entity: Entity, author: str, seen: int) -> Revision | None:
    """Creates or replaces the entity. `seen` is the revision that the curator was looking at."""
    stored = read_versions(EntityVersion.objects.filter(base__name=base, key=entity.id).as_of(seen))
    entity = attributed(next(iter(stored.values()), None), checked(entity), curator_source(author))
    return write(base, [entity], Revision(kind=Revision.Kind.EDIT, author=author, summary=entity.label), seen)


def referrers(base: str, id: str) -> list[Entity]:
    """The other entities with a statement, of any rank, whose value is this one."""
    referring = StatementRow.objects.filter(target=id).values("entity")
    versions = EntityVersion.objects.filter(base__name=base, pk__in=referring).current().exclude(key=id)
    return list(read_versions(versions.order_by("label")).values())


def delete_entity(base: str, id: str, author: str, seen: int, with_references: bool = False) -> Revision | None:
    """Refused while other entities refer to it, unless those facts are to go with it."""
    cleared = [redirected(entity, {id: None}) for entity in referrers(base, id)] if with_references else []
    revision = Revision(kind=Revision.Kind.DELETE, author=author, summary=_stored(base, id).label)
    return write(base, [Removal(id), *cleared], revision, seen)


def merge_entities(base: str, duplicate_id: str, keeper_id: str, author: str, seen: int) -> Revision | None:
    """The keeper takes the duplicate's names and facts, and every reference to the duplicate."""
    keeper, duplicate = _stored(base, keeper_id), _stored(base, duplicate_id)
    check_mergeable(duplicate, keeper)
    followers = [redirected(e, {duplicate_id: keeper_id}) for e in referrers(base, duplicate_id) if e.id != keeper_id]
    revision = Revision(kind=Revision.Kind.MERGE, author=author, summary=f"{duplicate.label} → {keeper.label}")
    return write(base, [united(keeper, duplicate), Removal(duplicate_id, keeper_id), *followers], revision, seen)


def check_mergeable(duplicate: Entity, keeper: Entity) -> None:
    if duplicate.id == keeper.id:
        raise StoreError(_("An entry cannot be merged with itself."))
    if (TYPES[duplicate.type].group == "person") != (TYPES[keeper.type].group == "person"):
        raise StoreError(_("A person can be merged only with a person."))


def _stored(base: str, id: str) -> Entity:
    entities = current_base(base)
    if id not in entities:
        raise ConflictError(_("The base has no entry “%s”.") % id)
    return entities[id]


def can_undo(revision: Revision) -> bool:
    return (revision.kind, revision.number) != (Revision.Kind.BUILTIN, 1)


def undo(revision: Revision, author: str) -> Revision | None:
    """Puts back what the revision changed, provided that each of its entities still stands as it left them."""
    if not can_undo(revision):
        raise StoreError(_("The first load of the built-in base cannot be undone."))
    if revision.kind == Revision.Kind.TEXTS:
        return undo_documents(revision, author)
    number, name = revision.number or 0, revision.base.name
    keys = list(revision.changes.values_list("key", flat=True))
    versions = EntityVersion.objects.filter(base=revision.base)
    before, after = ({e.id: e for e in read_by_keys(versions.as_of(n), keys).values()} for n in (number - 1, number))
    base = current_base(name)
    now = {key: base[key] for key in keys if key in base}
    if now == before:
        raise ConflictError(_("This change has already been undone."))
    refuse_if_changed(revision.base, [key for key in keys if now.get(key) != after.get(key)][:100], number)
    # Undoing the undoing of a merge merges again.
    merges = Change.objects.filter(revision=revision.undoes_id).exclude(merged_into="")
    keepers = dict(merges.values_list("key", "merged_into"))
    edits: list[Edit] = [before.get(key) or Removal(key, keepers.get(key, "")) for key in keys]
    summary = f"{revision} {revision.summary}".strip()
    return write(
        name, edits, Revision(kind=Revision.Kind.UNDO, author=author, summary=summary, undoes=revision), base.revision
    )
