"""What the commands that import documents share."""

import json
from pathlib import Path

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from kbqa.store.models import KnowledgeBase
from webapp.curation.texts.dumps import is_dump
from webapp.curation.texts.importing import import_dump
from webapp.documents.indexing import index_now


def index_with_progress(command: BaseCommand, base: str) -> None:
    """Without the model the documents are stored all the same, so that is only a warning."""
    if not KnowledgeBase.objects.filter(name=base).exists():  # Every file was refused.
        return
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)) as bar:
        task = bar.add_task(_("Indexing by meaning"))
        failure = index_now(base, lambda state: bar.update(task, completed=state.with_vectors, total=state.documents))
    if failure:
        command.stderr.write(f"{_('The documents are stored, but not indexed by meaning.')} {failure}")


def holds_dump(path: Path) -> bool:
    try:
        with path.open("rb") as stream:
            return is_dump(path.name, stream)
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}", returncode=2) from error


def import_dump_file(command: BaseCommand, base: str, path: Path, dry_run: bool, as_json: bool) -> list[str]:
    """Returns the errors."""
    with path.open("rb") as stream:
        for outcome in import_dump(base, path.name, stream, dry_run=dry_run):
            (command.stderr if as_json else command.stdout).write(f"{path.name}: {outcome}", style_func=str)
    if as_json:
        error = {"error": outcome.errors[0]} if outcome.errors else {}
        counts = {name: getattr(outcome, name) for name in ("created", "changed", "unchanged")}
        command.stdout.write(json.dumps({"id": str(path), **counts, **error}, ensure_ascii=False))
    return outcome.errors
