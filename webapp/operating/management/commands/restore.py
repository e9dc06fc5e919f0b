from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import OperationalError
from django.utils.translation import gettext as _
from rich.console import Console

from webapp.operating.backups import BackupError, is_occupied, restore
from webapp.preparation import open_database, prepare


class Command(BaseCommand):
    help = "Fill the database, SQLite or PostgreSQL, from a backup of either. Stop the site and the workers first."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a file that the command backup wrote")
        parser.add_argument("--replace", action="store_true", help="delete what the database holds now")

    def handle(self, *args: Any, path: Path, replace: bool, **options: Any) -> None:
        open_database()
        try:
            if is_occupied() and not replace:
                raise BackupError(_("The database is not empty. Add --replace to delete all that it holds."))
            with Console(stderr=True).status("") as status:
                rows = restore(path, status.update)
        except (BackupError, OSError, OperationalError) as error:
            raise CommandError(error, returncode=2) from error
        prepare()
        self.stdout.write(_("Restored. Rows: %(rows)d") % {"rows": rows})
