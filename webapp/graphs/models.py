"""Graphs on their way into a base."""

import time
from dataclasses import asdict
from datetime import timedelta
from io import BytesIO
from typing import Any

from django.db import models
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from kbqa.neural.errors import ModelUnavailable
from kbqa.store.errors import StoreError
from kbqa.store.importing.files import check_stream
from kbqa.store.rdf.importing import Outcome, import_file
from kbqa.store.rdf.publishing import Progress
from kbqa.store.rdf.reading import unpacked
from kbqa.store.rdf.remote.pulling import pull_entity
from kbqa.text.storable import storable_json
from webapp.graphs.importing import Learned, index_base, learn_from_file
from webapp.jobs.models import Job, JobError
from webapp.jobs.queue import MAX_ATTEMPTS, run

MAX_UPLOADED_TRIPLE_BYTES = 2**30
KEPT_PROBLEMS = 100
_STORING_SHARE = 0.2
_LOOK_SECONDS = 0.5


class GraphJob(Job):
    """`name` is the file's, the Wikidata id, or that of the graph whose removal the indexes have to follow."""

    class Kind(models.TextChoices):
        GRAPH = "graph"
        EXAMPLES = "examples"
        PULL = "pull"
        REMOVAL = "removal"

    time_limit = timedelta(hours=2)

    base = models.SlugField()
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=255)
    author = models.CharField(max_length=200)
    language = models.CharField(max_length=10)
    data = models.BinaryField(default=b"")
    summary = models.TextField(blank=True)
    outcome = models.JSONField(default=dict)

    class Meta:
        ordering = ("-pk",)
        verbose_name = _("import of a graph")
        verbose_name_plural = _("imports of graphs")

    def __str__(self) -> str:
        return self.name

    def perform(self) -> dict[str, Any]:
        with translation.override(self.language):
            try:
                outcome = self._done()
            except (StoreError, ModelUnavailable) as error:
                raise JobError(str(error)) from error
            if outcome is None:
                return {"summary": str(_("Removed."))}
            return {
                "summary": str(outcome),
                "outcome": asdict(outcome) | {"problems": storable_json(outcome.problems[:KEPT_PROBLEMS])},
            }

    def _done(self) -> Outcome | Learned | None:
        file, outcome = BytesIO(self.data), None
        if self.kind == self.Kind.EXAMPLES:
            self._wait_for_graphs()
            return learn_from_file(self.base, self.name, file, self._progress(0, 1))
        if self.kind == self.Kind.GRAPH:
            check_stream(unpacked(file), MAX_UPLOADED_TRIPLE_BYTES)
            storing = self._progress(0, _STORING_SHARE)
            outcome = import_file(self.base, self.name, file, self.author, storing, MAX_UPLOADED_TRIPLE_BYTES)
        elif self.kind == self.Kind.PULL:
            outcome = pull_entity(self.base, self.name, self.author)
        index_base(self.base, self._progress(_STORING_SHARE, 1))
        return outcome

    def _wait_for_graphs(self) -> None:
        """Runs an earlier job itself unless a worker holds it, so that a lone worker does not wait for itself."""
        earlier = GraphJob.objects.filter(
            base=self.base, pk__lt=self.pk, state=self.State.OPEN, attempts__lt=MAX_ATTEMPTS
        )
        while pk := earlier.values_list("pk", flat=True).last():
            run(GraphJob, pk)
            time.sleep(_LOOK_SECONDS)

    def _progress(self, start: float, end: float) -> Progress:
        return lambda share: self.report_progress(start + share * (end - start))

    def keep(self, result: dict[str, Any]) -> None:
        GraphJob.objects.filter(pk=self.pk).update(data=b"", **result)
