"""Fetches from Wikisource the texts that a base lacks, a short round at a time, so that any round can be the last."""

import time
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import date

from django.conf import settings
from django.utils.translation import gettext as _

from kbqa.store.base import Base
from kbqa.store.catalogue import catalogue_of, plain_title
from kbqa.store.document import Document
from kbqa.store.errors import RemoteError
from kbqa.store.loading import current_base
from kbqa.store.models import Revision
from kbqa.store.records import Entity
from webapp.curation.texts.importing import store_texts, works_without_text
from webapp.curation.texts.mediawiki import Wiki
from webapp.curation.texts.wikisource import Finder, TooManyPagesError

COPYRIGHT_YEARS = 70
ROUND_SECONDS = 60


@dataclass(frozen=True)
class Fetch:
    """`tried` are the ids of the works sought so far; `left` counts those still to seek."""

    tried: list[str] = field(default_factory=list)
    created: int = 0
    left: int = 0
    error: str = ""

    def __str__(self) -> str:
        counts = {"created": self.created, "absent": len(self.tried) - self.created}
        return f"{self.error} {_('New texts: %(created)d. Not found: %(absent)d.') % counts}".strip()

    @property
    def goes_on(self) -> bool:
        return self.left > 0 and not self.error

    @property
    def share(self) -> float:
        return len(self.tried) / (len(self.tried) + self.left or 1)


def is_public_domain(base: Base, work: Entity) -> bool:
    """By the writers' deaths. A work with no known writer must itself be twice as old; folklore has no date."""
    last_free = date.today().year - COPYRIGHT_YEARS - 1
    if writers := base.values(work, "author"):
        deaths = [writer.times("died") for writer in writers]
        return all(times and max(each.last_year for each in times) <= last_free for times in deaths)
    return all(each.last_year <= last_free - COPYRIGHT_YEARS for each in work.times("date", "end", "published"))


def fetch_round(name: str, author: str, so_far: Fetch) -> Fetch:
    base, tried, error = current_base(name), list(so_far.tried), ""
    documents: list[Document] = []
    deadline = time.monotonic() + ROUND_SECONDS
    with closing(Wiki(settings.WIKISOURCE_URL, "SVOD_WIKISOURCE_URL")) as wiki:
        for work in _wanted(name, tried):
            if work in catalogue_of(base).with_text(document.heading for document in documents):
                continue
            try:
                documents += _fetched(wiki, base, work)
            except RemoteError as failure:
                error = str(failure)
                break
            tried.append(work.id)
            if time.monotonic() > deadline:
                break
    created = store_texts(name, documents, Revision(author=author, summary=_("Wikisource"))).created
    return replace(so_far, tried=tried, created=so_far.created + created, left=len(_wanted(name, tried)), error=error)


def _wanted(name: str, tried: list[str]) -> list[Entity]:
    """A whole goes before its parts, since its text holds theirs."""
    base, done = current_base(name), set(tried)
    works = (work for work in works_without_text(name) if work.id not in done and is_public_domain(base, work))
    return sorted(works, key=lambda work: len(base.wholes(work)))


def _fetched(wiki: Wiki, base: Base, work: Entity) -> list[Document]:
    try:
        found = Finder(wiki, base, work).find()
    except TooManyPagesError:
        return []
    if not found:
        return []
    (page, text), writers = found, ", ".join(writer.label for writer in base.values(work, "author"))
    id = f"wikisource-{work.id}"[:200]
    return [Document(id, plain_title(work.label), text, writers, work=work.id, source=f"Викитека, «{page}»")]
