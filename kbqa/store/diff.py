"""Says in words how two versions of an entity differ."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from kbqa.store.language import in_words
from kbqa.store.models import Change, EntityVersion, KnowledgeBase
from kbqa.store.records import Entity, Ref, Statement
from kbqa.store.rows import batches, read_versions
from kbqa.store.schema import PROPERTIES, TYPES
from kbqa.store.textwriter import period_text

RANK_LABELS = {
    "normal": gettext_lazy("normal"),
    "preferred": gettext_lazy("preferred"),
    "deprecated": gettext_lazy("deprecated"),
}


@dataclass(frozen=True)
class Line:
    key: str
    text: str
    note: str = ""


@dataclass(frozen=True)
class Diff:
    id: str
    label: str
    action: Literal["created", "changed", "deleted"]
    removed: list[Line]
    added: list[Line]


def referenced(entities: Iterable[Entity | None]) -> set[str]:
    return {s.value.id for entity in entities if entity for s in entity.statements if isinstance(s.value, Ref)}


def compare(before: Entity | None, after: Entity | None, labels: Mapping[str, str]) -> Diff:
    """`labels` names the entities that the two versions refer to."""
    old, new = (list(_lines(entity, labels)) if entity else [] for entity in (before, after))
    shown = after or before
    assert shown is not None
    both = set(old) & set(new)
    return Diff(
        shown.id,
        shown.label,
        "changed" if before and after else "created" if after else "deleted",
        removed=[line for line in old if line not in both],
        added=[line for line in new if line not in both],
    )


def logged_diffs(base: KnowledgeBase, changes: Sequence[Change]) -> list[Diff]:
    pks = [pk for change in changes for pk in (change.before_id, change.after_id) if pk]
    versions = read_versions(EntityVersion.objects.filter(pk__in=pks))
    labels: dict[str, str] = {}
    for keys in batches(referenced(versions.values())):  # Of any version, so that deleted entities are named too.
        published = EntityVersion.objects.filter(base=base, key__in=keys, since__isnull=False)
        labels.update(published.order_by("since").values_list("key", "label"))
    return [compare(versions.get(c.before_id or 0), versions.get(c.after_id or 0), labels) for c in changes]


def _lines(entity: Entity, labels: Mapping[str, str]) -> Iterator[Line]:
    yield Line(_("type"), in_words(TYPES[entity.type]))
    for place, name in enumerate(entity.names):
        key = _("other name") if place else _("label")
        yield Line(key if name.language == "ru" else name.language, name.text, _("loose") if name.loose else "")
    texts = {_("description"): entity.description, "Wikidata": entity.wikidata, _("further reading"): entity.reading}
    yield from (Line(key, text) for key, text in texts.items() if text)
    yield from (statement_line(statement, labels) for statement in entity.statements)


def statement_line(statement: Statement, labels: Mapping[str, str]) -> Line:
    value = statement.value
    text = labels.get(value.id, value.id) if isinstance(value, Ref) else str(value)
    notes = (
        _("complete list") if statement.complete else "",
        _("shared") if statement.shared else "",
        str(RANK_LABELS[statement.rank]) if statement.rank != "normal" else "",
        statement.source,
        f"{_('checked against')}: {statement.checked_against}" if statement.checked_against else "",
    )
    period = period_text(statement)
    key = in_words(PROPERTIES[statement.property])
    return Line(key, f"{text} ({period})" if period else text, " · ".join(filter(None, notes)))
