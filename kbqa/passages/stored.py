"""Computes the vectors of a base's passages and keeps them in the database, so that none is computed twice."""

import math
import time
from collections.abc import Iterator, Sequence
from itertools import takewhile

import numpy as np
from django.db.models import QuerySet
from more_itertools import batched

from kbqa.passages.vectors import Vectors, embedded, packed, unpacked, vector_scheme
from kbqa.store.documents import current_documents, documents_by_digest
from kbqa.store.models import DocumentVersion, PassageVectors

_DOCUMENTS_A_QUERY = 100


def without_vectors(base: str) -> QuerySet[DocumentVersion]:
    return current_documents(base).exclude(digest__in=_of_this_model().values("digest"))


def store_vectors(base: str, until: float = math.inf) -> None:
    """Stops soon after the monotonic time `until`, with all that it has computed saved."""
    while waiting := dict(without_vectors(base).order_by("pk").values_list("key", "digest")[:_DOCUMENTS_A_QUERY]):
        documents = documents_by_digest(list(waiting.values()))
        in_time = takewhile(lambda each: not each[0] or time.monotonic() < until, enumerate(documents))
        for document, rows in embedded((document for _, document in in_time), _earlier(base, list(waiting))):
            row = PassageVectors(digest=document.heading.digest, scheme=vector_scheme(), rows=packed(rows))
            PassageVectors.objects.bulk_create([row], ignore_conflicts=True)  # Another base may hold the same.
        if time.monotonic() > until:
            return


def stored_vectors(digests: Sequence[str]) -> Iterator[tuple[str, Vectors]]:
    for batch in batched(digests, _DOCUMENTS_A_QUERY):
        found = _of_this_model().filter(digest__in=batch)
        yield from ((digest, unpacked(bytes(rows))) for digest, rows in found.values_list("digest", "rows"))


def _earlier(base: str, keys: Sequence[str]) -> dict[int, np.ndarray]:
    """An edit leaves most passages as they were."""
    replaced = DocumentVersion.objects.filter(base__name=base, key__in=keys, until__isnull=False).order_by("until")
    latest = dict(replaced.values_list("key", "digest"))
    return {int(row["key"]): row["vector"] for _, rows in stored_vectors(list(latest.values())) for row in rows}


def _of_this_model() -> QuerySet[PassageVectors]:
    return PassageVectors.objects.filter(scheme=vector_scheme())
