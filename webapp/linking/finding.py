"""What every door does with a text to link: vet it, find its mentions, and give the documented object."""

import time
from dataclasses import asdict, dataclass
from typing import Any

from django.utils.translation import gettext as _

from kbqa.linking.records import Link
from kbqa.text.languages import detect_language
from kbqa.text.storable import storable
from webapp.jobs.models import JobError

MAX_TEXT_CHARACTERS = 50_000


@dataclass(frozen=True)
class Linked:
    language: str
    links: tuple[Link, ...]
    seconds: float

    def to_json(self, text: str) -> dict[str, Any]:
        mentions = [_mention(link, text) for link in self.links]
        return {"text": text, "lang": self.language, "seconds": round(self.seconds, 4), "mentions": mentions}


def vetted(text: str) -> str:
    if len(text) > MAX_TEXT_CHARACTERS:
        message = _("The text has %(count)d characters, and the limit is %(limit)d. Send it in parts.")
        raise JobError(message % {"count": len(text), "limit": MAX_TEXT_CHARACTERS})
    if not text.strip():
        raise JobError(_("The text is empty."))
    return storable(text)


def link_text(text: str, bases: tuple[str, ...]) -> Linked:
    """Runs where the models are: in a worker or a command."""
    from kbqa.linking.graph_linker import linker_for  # Heavy imports.
    from kbqa.store.rdf.joining import joined
    from kbqa.store.rdf.snapshots import current_graph

    started, language = time.perf_counter(), detect_language(text)
    links = linker_for(joined(map(current_graph, bases))).link(text, language)
    return Linked(language, tuple(links), time.perf_counter() - started)


def _mention(link: Link, text: str) -> dict[str, Any]:
    fields = asdict(link)
    return {**fields.pop("span"), "text": link.span.of(text), **fields}
