"""What the commands share that put some words, or a file of them, to chosen bases."""

from argparse import ArgumentParser
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from django.core.management import CommandError

from kbqa.store.rdf.snapshots import current_graph
from webapp.asking.bases import chosen_bases
from webapp.jobs.models import REFUSALS, JobError
from webapp.management.batch import BatchCommand


class BasesCommand(BatchCommand):
    words_name: str
    file_help: str

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("words", nargs="*", metavar=self.words_name)
        parser.add_argument("--file", metavar="F", help=self.file_help)
        parser.add_argument(
            "--base", nargs="+", action="extend", dest="names", metavar="NAME", help="default: the built-in bases"
        )
        super().add_arguments(parser)

    def typed(self, options: Mapping[str, Any], either: str) -> str:
        """The words on the command line. `either` is the message for both words and a file, or neither."""
        words, self._names = options["words"], options["names"] or []
        if not words and not options["file"] and len(self._names) > 1:  # As in: ask --base history "Who…?"
            words, self._names = self._names[-1:], self._names[:-1]
        if bool(words) == bool(options["file"]):
            raise CommandError(either, returncode=2)
        return " ".join(words)

    def prepare_for_processes(self) -> None:
        """While one process indexed an import, the others would answer from the graph before it."""
        for base in self.bases:
            with suppress(*REFUSALS):  # Each record then gets this refusal.
                current_graph(base, lambda share: None)

    @cached_property
    def bases(self) -> tuple[str, ...]:
        self.prepare()
        try:
            return chosen_bases(self._names)
        except JobError as refusal:
            raise CommandError(refusal, returncode=2) from refusal
