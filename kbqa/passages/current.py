"""Keeps each machine's passage and FAQ indexes in step with the store."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from kbqa.passages.index import FaqIndex, PassageIndex, published, published_faq
from kbqa.passages.stored import stored_vectors
from kbqa.store.document import FAQ
from kbqa.store.documents import current_documents, documents_by_digest
from kbqa.store.folders import index_folder
from kbqa.store.models import KnowledgeBase, PassageVectors

Index = TypeVar("Index", PassageIndex, FaqIndex)

_opened: dict[tuple[str, str], tuple[object, Any]] = {}
_opening: dict[tuple[str, str], threading.Lock] = defaultdict(threading.Lock)


def current_passages(base: str) -> PassageIndex:
    """One query, and the same object, until the base changes or an awaited vector comes. Empty if there is no base."""
    digests = current_documents(base).exclude(kind=FAQ).values_list("digest", flat=True)
    return _followed(base, "passages", published, digests)


def current_faq(base: str) -> FaqIndex:
    digests = current_documents(base).filter(kind=FAQ).values_list("digest", flat=True)
    return _followed(base, "faq", published_faq, digests)


def _followed(base: str, shelf: str, publish: Callable[..., Index], digests: Iterable[str]) -> Index:
    stamp = KnowledgeBase.objects.filter(name=base).values_list("stamp", flat=True).first()
    with _opening[base, shelf]:
        seen, index = _opened.get((base, shelf), (None, None))
        if seen != (stamp, None) and seen != (stamp, stored := PassageVectors.objects.count()):
            index = publish(base, index_folder(base, shelf), list(digests), documents_by_digest, stored_vectors)
            _opened[base, shelf] = ((stamp, stored if index.awaited else None), index)
        return index
