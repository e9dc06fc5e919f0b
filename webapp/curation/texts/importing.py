"""Stores the texts of some files. One bad file does not stop the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import IO, Any

from django.utils.translation import gettext as _

from kbqa.passages.current import current_faq, current_passages
from kbqa.passages.quotes.snapshots import current_library
from kbqa.store.catalogue import catalogue_of
from kbqa.store.document import ARTICLE, TEXT, Document, Heading
from kbqa.store.documents import current_headings, headings_by_id, write_documents
from kbqa.store.errors import StoreError
from kbqa.store.importing.draft import Place
from kbqa.store.importing.files import File
from kbqa.store.loading import current_base
from kbqa.store.models import Revision
from kbqa.store.records import Entity
from kbqa.store.writing import listed
from webapp.curation.texts.dumps import read_dump
from webapp.curation.texts.reading import FILE_ID, RecordError, read_documents, read_record
from webapp.curation.texts.wikipedia import fetch_articles

QUOTED_BASE = "literature"  # Only its texts are joined to works, and searched for quotes.
_ARTICLES_A_REVISION = 1000


@dataclass
class Outcome:
    """`unjoined` are the titles that fit no work of the base; such texts are searched all the same."""

    created: int = 0
    changed: int = 0
    unchanged: int = 0
    unjoined: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    revision: int | None = None

    def __str__(self) -> str:
        counts = _("New texts: %(created)d. Updated: %(changed)d. Already there: %(unchanged)d.") % vars(self)
        unjoined = listed([f"«{title}»" for title in self.unjoined])
        return f"{counts} {_('Not joined to a work: %s.') % unjoined}" if unjoined else counts


@dataclass(frozen=True)
class Refusal:
    """`id` is the record's own, or else its place."""

    id: str
    error: str


def import_texts(base: str, files: Iterable[File], revision: Revision, dry_run: bool = False) -> Outcome:
    return import_read_texts(base, read_texts(base, files), revision, dry_run)


def read_texts(base: str, files: Iterable[File]) -> list[Document | Refusal]:
    """In the order of the files and their lines."""
    catalogue = catalogue_of(current_base(base))
    firsts: dict[str, tuple[Place, Document]] = {}
    read: list[Document | Refusal] = []
    for place, item in (each for file in files for each in read_documents(file, catalogue)):
        if isinstance(item, StoreError):
            read.append(Refusal(item.id if isinstance(item, RecordError) else str(place), f"{place}: {item}"))
        elif (first := firsts.setdefault(item.id, (place, item)))[1].text != item.text:
            message = _("Skipped: another text, at %s, has the same id or name. Rename one.") % first[0]
            read.append(Refusal(item.id, f"{place}: {message}"))
        else:
            read.append(first[1])
    return read


def import_read_texts(base: str, read: list[Document | Refusal], revision: Revision, dry_run: bool) -> Outcome:
    documents = list(dict.fromkeys(item for item in read if isinstance(item, Document)))
    errors = [item.error for item in read if isinstance(item, Refusal)]
    return replace(store_texts(base, documents, revision, dry_run), errors=errors)


def store_texts(base: str, documents: list[Document], revision: Revision, dry_run: bool = False) -> Outcome:
    """Returns once this machine's indexes have their words. A job sees to the vectors."""
    catalogue, outcome = catalogue_of(current_base(base)), Outcome()
    stored = headings_by_id(base, (document.id for document in documents))
    namesakes = defaultdict(list)
    for heading in current_headings(base) if any(each.id.startswith(FILE_ID) for each in documents) else ():
        namesakes[heading.title].append(heading)
    fresh = []
    for document in documents:
        if old := stored.get(document.id):
            document = _in_place_of(document, old)
        if document.heading == old or (not old and any(_is_copy(document, each) for each in namesakes[document.title])):
            outcome.unchanged += 1
            continue
        fresh.append(document)
        outcome.changed += bool(old)
        outcome.created += not old
        if base == QUOTED_BASE and document.kind == TEXT and not catalogue.work_of(document.heading):
            outcome.unjoined.append(document.title)
    if fresh and not dry_run:
        write_documents(base, fresh, revision)
        outcome.revision = revision.number
        publish_indexes(base)
    return outcome


def publish_indexes(base: str) -> None:
    """Every index catches up when it is next asked; this spares the one who asks the wait."""
    if base == QUOTED_BASE:
        current_library(base)
    current_passages(base)
    current_faq(base)


def import_dump(base: str, name: str, stream: IO[bytes], author: str = "", dry_run: bool = False) -> Iterator[Outcome]:
    """Stores a dump of any size a portion at a time, each as a revision, and yields the sum so far."""
    total, articles = Outcome(), read_dump(name, stream)
    while not total.errors:
        portion: list[Document] = []
        try:
            portion.extend(islice(articles, _ARTICLES_A_REVISION))
        except StoreError as error:
            total.errors.append(f"{name}: {error}")
        stored = store_texts(base, portion, Revision(author=author, summary=name), dry_run)
        total.created, total.changed = total.created + stored.created, total.changed + stored.changed
        total.unchanged += stored.unchanged
        yield total
        if len(portion) < _ARTICLES_A_REVISION:
            return


def import_articles(base: str, titles: list[str], language: str, author: str = "") -> Outcome:
    articles, errors = fetch_articles(titles, language)
    return replace(store_texts(base, articles, Revision(author=author, summary=listed(titles))), errors=errors)


def save_record(base: str, fields: dict[str, Any], author: str) -> Document:
    """One document or FAQ pair, typed or sent as JSON. It replaces the one with its id."""
    document = read_record(fields)
    if old := headings_by_id(base, [document.id]).get(document.id):
        document = _in_place_of(document, old)
    write_documents(base, [document], Revision(author=author, summary=document.title))
    return document


def join_to_work(base: str, document: Document, work: str, author: str) -> None:
    """With no `work`, the title and the author decide."""
    if work and work not in {entity.id for entity in catalogue_of(current_base(base)).works}:
        raise StoreError(_("The base has no such work."))
    write_documents(base, [replace(document, work=work)], Revision(author=author, summary=document.title))


def works_without_text(base: str) -> list[Entity]:
    return catalogue_of(current_base(base)).without_text(current_headings(base))


def _in_place_of(document: Document, old: Heading) -> Document:
    """A curator's choice of work outlives a new import, and a corrected article stays an article."""
    kind = ARTICLE if (document.kind, old.kind) == (TEXT, ARTICLE) else document.kind
    return replace(document, work=document.work or old.work, kind=kind, entity=document.entity or old.entity)


def _is_copy(document: Document, stored: Heading) -> bool:
    """The same text from a renamed file. An id that a record gives is kept, since others may refer to it."""
    renamed = replace(document, id=stored.id, work=stored.work, source=stored.source)
    return document.id.startswith(FILE_ID) and renamed.heading == stored
