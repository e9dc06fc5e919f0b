"""Copies one entity of Wikidata into a base, with the names of all that its statements mention."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing

from django.conf import settings
from django.utils.translation import gettext as _
from more_itertools import batched

from kbqa.store.errors import StoreError
from kbqa.store.rdf import vocabulary as v
from kbqa.store.rdf.importing import Outcome, chunked, store_chunks
from kbqa.store.rdf.remote.client import IN_AN_IMPORT, Client
from kbqa.store.rdf.wikidata_json import LANGUAGES, WIKIPEDIAS, BadEntity, entities_in, entity_triples

IDS_A_REQUEST = 50  # The API's own limit.
_TYPED = re.compile(
    r"(?:https?://(?:www\.|m\.)?wikidata\.org/(?:wiki|entity)/)?(?:PROPERTY:)?([QP][1-9][0-9]{0,11})", re.I
)
_MENTIONED = re.compile(rf"<{re.escape(v.WIKIDATA)}(?:entity|prop|prop/qualifier)/([QP]\d+)>")


def wikidata_id(typed: str) -> str:
    """From an id, or the address of its page."""
    if not (match := _TYPED.fullmatch(typed.strip())):
        raise StoreError(_("“%s” is not a Wikidata id. Write it like Q7200.") % typed[:100])
    return match[1].upper()


def pull_entity(base: str, typed: str, author: str = "") -> Outcome:
    """Pulling it again replaces the earlier copy."""
    id = wikidata_id(typed)
    outcome = Outcome(f"Wikidata {id}")
    with closing(Client(settings.WIKIDATA_URL, IN_AN_IMPORT, "SVOD_WIKIDATA_URL")) as client:
        lines = list(_fetched(client, [id], "labels|aliases|descriptions|claims|sitelinks", outcome.problems))
        for ids in batched(sorted(set(_MENTIONED.findall("".join(lines))) - {id}), IDS_A_REQUEST):
            lines += _fetched(client, ids, "labels|aliases|descriptions", [])  # A deleted value just stays nameless.
    store_chunks(base, chunked(lines), outcome, author, key=id)
    return outcome


def _fetched(client: Client, ids: Sequence[str], parts: str, problems: list[str]) -> Iterator[str]:
    wanted = {"props": parts, "languages": "|".join(LANGUAGES), "sitefilter": "|".join(WIKIPEDIAS)}
    for entity in entities_in(client.api(action="wbgetentities", ids="|".join(ids), **wanted)):
        try:
            yield from entity_triples(entity)
        except BadEntity as error:
            problems.append(str(error))
