"""Bringing the database up to date before a command or the site uses it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _
from filelock import FileLock
from rich.console import Console
from rich.progress import Progress

from essays.rubrics.builtin import add_builtin_rubrics
from kbqa.store.upgrade import load_builtin_bases
from webapp.documents.indexing import resume_indexing

_ADVISORY_LOCK = int.from_bytes(b"svod")


def prepare() -> None:
    """Migrate, and load the built-in rubrics and bases. It takes a moment when there is nothing to do."""
    open_database()
    with _alone():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            print(_("Preparing the database…"), file=sys.stderr)
            call_command("migrate", interactive=False, verbosity=0)
        add_builtin_rubrics()
        _load_bases()
        resume_indexing()


def open_database() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        message = _("Cannot open the database. Check DATABASE_URL and SVOD_HOME. The reason: %(reason)s")
        raise CommandError(message % {"reason": error}, returncode=2) from error
    if connection.vendor == "postgresql" and connection.connection.info.parameter_status("server_encoding") != "UTF8":
        message = _("The database's encoding must be UTF8. Create it with: createdb -E UTF8 -T template0 NAME")
        raise CommandError(message, returncode=2)


def _load_bases() -> None:
    bar = Progress(console=Console(stderr=True))
    task = bar.add_task(_("Loading the built-in knowledge"), total=1)

    def show(share: float) -> None:
        bar.start()  # Only once there is something to load.
        bar.update(task, completed=share)

    try:
        load_builtin_bases(show)
        bar.update(task, completed=1)
    finally:
        if bar.live.is_started:
            bar.stop()


@contextmanager
def _alone() -> Iterator[None]:
    """The site and its workers often start together, on one machine or on several."""
    if connection.vendor != "postgresql":
        with FileLock(settings.SVOD_HOME / "prepare.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
