"""Finds an entity by what its label means: «Организация Объединённых Наций» for "United Nations".

Embedding every name of a big graph would take hours, so only the best known entities are found this way. They are
also those that a text is likely to name in words of its own.
"""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from filelock import FileLock

from kbqa.linking.names.index import NamesIndex
from kbqa.neural import settings
from kbqa.neural.embedding import embed
from kbqa.store.rdf.graph import Card, Graph
from kbqa.store.rdf.publishing import digest_of

BEST_KNOWN = 1_000
_LEAST_SIMILARITY = 0.86
_NEAREST = 3
_LONGEST_LABEL = 200


class Meanings:
    def __init__(self, graph: Graph, index: NamesIndex, folder: Path) -> None:
        self._graph, self._index = graph, index
        self._path = folder / f"meanings_{digest_of([settings.EMBEDDING_MODEL])[:8]}.npz"

    def nearest(self, names: Sequence[str]) -> list[list[tuple[Card, float]]]:
        """Each with a fit below that of any spelling."""
        if not self._entities:
            return [[] for _ in names]
        return [
            [
                (self._graph.card(self._entities[at]), round(2 * float(row[at]) - 1.2, 3))
                for at in np.argsort(-row)[:_NEAREST]
                if row[at] >= _LEAST_SIMILARITY
            ]
            for row in embed(names) @ self._vectors.T
        ]

    @cached_property
    def _entities(self) -> list[str]:
        return self._index.best_known(BEST_KNOWN)

    @cached_property
    def _vectors(self) -> np.ndarray:
        """The file outlasts a change of the graph, after which only new labels are embedded."""
        labels = [self._graph.card(iri).label("en")[:_LONGEST_LABEL] for iri in self._entities]
        with FileLock(self._path.with_suffix(".lock")):
            known = {}
            if self._path.exists():
                with np.load(self._path) as saved:
                    known = dict(zip(saved["labels"].tolist(), saved["vectors"], strict=True))
            if new := [label for label in labels if label not in known]:
                known |= zip(new, embed(new), strict=True)
                draft = self._path.with_suffix(".draft.npz")
                np.savez(draft, labels=labels, vectors=[known[label] for label in labels])
                draft.replace(self._path)
        return np.array([known[label] for label in labels])
