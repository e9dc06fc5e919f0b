from argparse import ArgumentParser
from typing import Any

from django.apps import apps
from django.core.management import BaseCommand
from django.utils import translation

from webapp.jobs.queue import complete, logging_failure


class Command(BaseCommand):
    help = "For workers only: do one leased job in a process of its own."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        for name in ("label", "pk", "token"):
            parser.add_argument(name)

    def handle(self, *args: Any, label: str, pk: str, token: str, **options: Any) -> None:
        translation.deactivate()  # As in a worker's thread: the terminal's language is not the job's.
        with logging_failure(label, pk):
            for job in apps.get_model(label)._default_manager.filter(pk=pk, token=token):
                complete(job)
