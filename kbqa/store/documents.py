"""Reads and writes a base's documents. Like entities they are versioned, and each write is one logged revision."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from more_itertools import batched

from kbqa.store.document import TEXT, Document, Heading
from kbqa.store.errors import ConflictError
from kbqa.store.models import DocumentVersion, KnowledgeBase, Revision
from kbqa.store.rows import BATCH, batches
from kbqa.store.writing import listed, next_number, staged

_CHARACTERS_A_TRANSACTION = 2_000_000
_TEXTS_A_QUERY = 50


@dataclass(frozen=True)
class DocumentChange:
    id: str
    title: str
    author: str
    action: str


def current_documents(base: str) -> QuerySet[DocumentVersion]:
    return DocumentVersion.objects.filter(base__name=base).current()


def current_headings(base: str) -> list[Heading]:
    """Of the texts, which may be those of works: not of the articles or the FAQ."""
    return headings_of(current_documents(base).filter(kind=TEXT))


def headings_of(versions: QuerySet[DocumentVersion]) -> list[Heading]:
    rows = versions.values_list("key", "title", "author", "work", "source", "opening", "digest", "kind", "entity")
    return [Heading(*row) for row in sorted(rows)]


def headings_by_id(base: str, ids: Iterable[str]) -> dict[str, Heading]:
    found = (headings_of(current_documents(base).filter(key__in=batch)) for batch in batches(ids))
    return {heading.id: heading for headings in found for heading in headings}


def documents_by_digest(digests: Sequence[str]) -> Iterator[Document]:
    """A few at a time, since each may be a novel. They need not be current."""
    for batch in batched(digests, _TEXTS_A_QUERY):
        rows = DocumentVersion.objects.filter(digest__in=batch)
        yield from {row.digest: as_document(row) for row in rows}.values()


def text_of(heading: Heading) -> str:
    """The text that had this heading, even if the document has changed since."""
    return DocumentVersion.objects.filter(digest=heading.digest).values_list("text", flat=True)[0]


def as_document(row: DocumentVersion) -> Document:
    return Document(row.key, row.title, row.text, row.author, row.language, row.work, row.source, row.kind, row.entity)


def write_documents(
    base: str, documents: Iterable[Document], revision: Revision, removed: Sequence[str] = ()
) -> Revision | None:
    """Each document replaces the stored one with its id. None if nothing changes. Creates the base if need be."""
    revision.base, revision.kind = KnowledgeBase.objects.get_or_create(name=base)[0], Revision.Kind.TEXTS
    by_id = {document.id: document for document in documents}
    stored = headings_by_id(base, [*by_id, *removed])
    changed = [new for id, new in by_id.items() if new.heading != stored.get(id)]
    keys = [*(document.id for document in changed), *(id for id in removed if id in stored)]
    revision.size = len(keys)
    with staged(revision):
        for batch in _short_batches(changed):
            DocumentVersion.objects.bulk_create(_row(revision, document) for document in batch)
        if keys:
            _switch(revision, keys)
    return revision if keys else None


def delete_document(base: str, id: str, author: str) -> Revision | None:
    title = current_documents(base).filter(key=id).values_list("title", flat=True).first() or ""
    return write_documents(base, [], Revision(author=author, summary=title), removed=[id])


def document_changes(revision: Revision) -> list[DocumentChange]:
    touched = DocumentVersion.objects.filter(Q(since=revision.number) | Q(until=revision.number), base=revision.base)
    changes: dict[str, DocumentChange] = {}
    for key, title, author, since in touched.order_by("since", "pk").values_list("key", "title", "author", "since"):
        action = "deleted" if since != revision.number else "changed" if key in changes else "created"
        changes[key] = DocumentChange(key, title, author, action)
    return list(changes.values())


def undo_documents(revision: Revision, author: str) -> Revision | None:
    """Puts back what the revision changed, provided that each of its documents still stands as it left them."""
    versions, number = DocumentVersion.objects.filter(base=revision.base), revision.number or 0
    changes = document_changes(revision)
    left, now = (dict(rows.values_list("key", "digest")) for rows in (versions.as_of(number), versions.current()))
    if later := [f"«{change.title}»" for change in changes if left.get(change.id) != now.get(change.id)]:
        raise ConflictError(_("Later changes are in the way: %s.") % listed(later))
    undoing = Revision(author=author, summary=f"{Revision.Kind.UNDO.label} {revision}", undoes=revision)
    created = [change.id for change in changes if change.action == "created"]
    return write_documents(revision.base.name, map(as_document, versions.filter(until=number)), undoing, created)


def _short_batches(documents: list[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    for document in documents:
        batch.append(document)
        if len(batch) == BATCH or sum(len(each.text) for each in batch) > _CHARACTERS_A_TRANSACTION:
            yield batch
            batch = []
    yield batch


def _row(revision: Revision, document: Document) -> DocumentVersion:
    fields = {**vars(document.heading), "language": document.language, "text": document.text}
    return DocumentVersion(base_id=revision.base_id, revision=revision, key=fields.pop("id"), **fields)


@transaction.atomic
def _switch(revision: Revision, keys: list[str]) -> None:
    revision.number = next_number(revision)
    for batch in batches(keys):
        DocumentVersion.objects.filter(base=revision.base, key__in=batch).current().update(until=revision.number)
    revision.documents.update(since=revision.number)
    revision.save()
