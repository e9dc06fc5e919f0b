import os
from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from kbqa.command import COMMAND
from kbqa.evaluation.datasets import positive
from webapp.accounts.passwords import create_first_admin
from webapp.desk.checking import warm_up
from webapp.jobs.models import Lane
from webapp.jobs.worker import start_workers
from webapp.preparation import prepare
from webapp.serving import one_process
from webapp.serving.network import listen, own_addresses, own_names
from webapp.warming import BEFORE_CALLS


class Command(BaseCommand):
    help = "Set up what is missing and serve the site. Without REDIS_URL it runs the worker too."
    requires_system_checks = ()  # They would import the metrics before gunicorn's processes can share them.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--network", action="store_true", help="open the site to the school's network")
        parser.add_argument("--processes", type=positive, metavar="N", help="serve from N processes, with gunicorn")

    def handle(self, *args: Any, port: int, network: bool, processes: int | None, **options: Any) -> None:
        if processes and not (settings.REDIS_URL and hasattr(os, "fork")):
            raise CommandError(_("--processes needs REDIS_URL, and does not work on Windows."), returncode=2)
        listener = listen(port, network)  # First, so that a busy port is reported at once.
        prepare()
        if not settings.REDIS_URL:
            start_workers(Lane.values, warm_up, BEFORE_CALLS)
        addresses = own_addresses() if network else []
        if network:
            settings.ALLOWED_HOSTS += addresses + own_names()
        greet = partial(self.greet, listener.getsockname()[1], addresses)
        if processes:
            from webapp.serving import several_processes  # Windows cannot import gunicorn.

            several_processes.serve(listener, greet, processes)
        else:
            one_process.serve(listener, greet)

    def greet(self, port: int, addresses: list[str]) -> None:
        lines = ["", _("Svod is running. Open %(url)s") % {"url": settings.SITE_URL or f"http://127.0.0.1:{port}/"}]
        lines += [_("From other computers: %(url)s") % {"url": f"http://{ip}:{port}/"} for ip in addresses]
        if first_admin := create_first_admin():
            lines += ["", first_admin, _("Write the password down: it is not shown again."), ""]
        lines.append(_("Lost the password? Run: %s reset_password admin") % COMMAND)
        if settings.REDIS_URL:
            lines.append(_("Essays are checked by workers. Start at least one: %s worker") % COMMAND)
        self.stdout.write("\n".join([*lines, _("Press Ctrl+C to stop.")]))
