import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.validators import validate_slug
from django.utils.translation import gettext as _

from kbqa.command import COMMAND
from kbqa.store.catalogue import Catalogue, catalogue_of
from kbqa.store.document import Document
from kbqa.store.errors import StoreError
from kbqa.store.importing.draft import Draft, Lookalikes, Options, OtherDates
from kbqa.store.importing.files import MAX_UNPACKED_BYTES, SUFFIXES, File
from kbqa.store.importing.plan import apply_import, plan_import, preview
from kbqa.store.loading import current_base
from kbqa.store.models import Revision
from webapp.curation.texts.faq_tables import is_faq_table
from webapp.curation.texts.importing import QUOTED_BASE, Refusal, import_read_texts, read_texts, works_without_text
from webapp.curation.texts.reading import TEXT_SUFFIXES
from webapp.documents.terminal import holds_dump, import_dump_file, index_with_progress
from webapp.graphs.terminal import GraphImporter, kind_at
from webapp.preparation import prepare

LONGEST_BASE_NAME = 50


class Command(BaseCommand):
    help = (
        "Import into a base tables (.csv, .xlsx: event; date; people) and .svod files, all or nothing, "
        "graphs (.nt, .ttl, Wikidata's .json) with their example questions (.jsonl), "
        "and documents (.txt, .md, .html, .pdf, .docx, .fb2, .epub, .jsonl, MediaWiki dumps) and FAQ pairs "
        "(.csv, .xlsx, .jsonl), each by itself; .gz too."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="files, or folders of them")
        parser.add_argument("--base", required=True, metavar="NAME", help="created if there is none")
        parser.add_argument("--dry-run", action="store_true", help="show what would change, and change nothing")
        parser.add_argument(
            "--other-dates",
            choices=OtherDates.values,
            default=Options.other_dates,
            help="for a date that disagrees with the base: keep the stored one (default), add or replace",
        )
        parser.add_argument(
            "--lookalikes",
            choices=Lookalikes.values,
            default=Options.lookalikes,
            help="for a name much like a stored one: skip it (default), create an entry, or join the stored one",
        )
        parser.add_argument(
            "--json",
            action="store_true",
            help="print one JSON object for the entries, and one for each other file or text",
        )

    def handle(self, *args: Any, paths: list[Path], base: str, dry_run: bool, **options: Any) -> None:
        check_base_name(base)
        texts: list[File] = []
        entries: list[File] = []
        found = [file for path in paths for file in _files_at(path)]
        kinds = {path: kind_at(path) for path in found}
        found = [path for path in found if not kinds[path]]
        dumps = list(filter(holds_dump, found))
        for file in (_read(path) for path in found if path not in dumps):
            (texts if _holds_texts(file) else entries).append(file)
        prepare()
        summary, as_json = ", ".join(path.name for path in paths), options["json"]
        if entries:
            draft = plan_import(base, entries, Options(options["other_dates"], options["lookalikes"]))
            self._import_entries(base, draft, summary, dry_run, as_json)
        graphs = GraphImporter(self, base, as_json, dry_run)
        graphs.run(kinds, has_new_entries=bool(entries))
        errors = graphs.errors + (self._import_texts(base, texts, summary, dry_run, as_json) if texts else [])
        for path in dumps:
            errors += import_dump_file(self, base, path, dry_run, as_json)
        if (texts or dumps) and not dry_run:
            index_with_progress(self, base)
        if errors:
            raise CommandError("\n".join(errors), returncode=2)

    def _import_entries(self, base: str, draft: Draft, summary: str, dry_run: bool, as_json: bool) -> None:
        outcome = {"id": base, "revision": None, **preview(draft, shown=None)}
        if errors := draft.remarks_of("error"):
            outcome["error"] = _("Nothing was imported, because of the errors.")
        elif not dry_run:
            outcome["revision"] = self._apply(base, draft, summary)
        if as_json:
            self._print_json(outcome)
        else:
            self._print_entries(draft, outcome, dry_run)
        if errors:
            raise CommandError("\n".join(map(str, [outcome["error"], *errors])), returncode=2)

    def _import_texts(self, base: str, files: list[File], summary: str, dry_run: bool, as_json: bool) -> list[str]:
        read = read_texts(base, files)
        stored = import_read_texts(base, read, Revision(summary=summary), dry_run)
        lines = [f"{_('Nothing has been written.')} {stored}" if dry_run else str(stored)]
        if base == QUOTED_BASE and (lacking := len(works_without_text(base))):
            lines.append(f"{_('Works with no text')}: {lacking} ({COMMAND} fetch_texts --list --base {base})")
        (self.stderr if as_json else self.stdout).write("\n".join(lines), style_func=str)
        if as_json:
            catalogue = catalogue_of(current_base(base))
            for item in read:
                self._print_json(asdict(item) if isinstance(item, Refusal) else _described(item, catalogue))
        return stored.errors

    def _print_json(self, record: dict[str, Any]) -> None:
        self.stdout.write(json.dumps(record, ensure_ascii=False))

    def _apply(self, base: str, draft: Draft, summary: str) -> int | None:
        try:
            revision = apply_import(base, draft, Revision(summary=summary), self._show_progress)
        except StoreError as error:
            raise CommandError(str(error), returncode=2) from error
        return revision.number if revision else None

    def _print_entries(self, draft: Draft, outcome: dict[str, Any], dry_run: bool) -> None:
        for remark in (*draft.remarks_of("note"), *draft.remarks_of("lookalike"), *draft.remarks_of("disagreement")):
            self.stdout.write(str(remark))
        if draft.remarks_of("lookalike") or draft.remarks_of("disagreement"):
            self.stdout.write(_("--lookalikes and --other-dates say what to do with such rows."))
        if not draft.remarks_of("error"):
            self._print_changes(outcome, dry_run)

    def _show_progress(self, share: float) -> None:
        self.stderr.write(f"{share:.0%}", style_func=str, ending="\n" if share == 1 else "\r")

    def _print_changes(self, outcome: dict[str, Any], dry_run: bool) -> None:
        if not dry_run:
            self.stdout.write(_("New entries: %(created)d. Changed: %(changed)d.") % outcome["counts"])
            return
        for change in outcome["changes"]:
            self.stdout.write(change["label"])
            for sign, lines in (("-", change["removed"]), ("+", change["added"])):
                for line in lines:
                    self.stdout.write(f"  {sign} {line['key']}: {line['text']}")
        self.stdout.write(_("Would be added: %(created)d. Would change: %(changed)d.") % outcome["counts"])


def _described(document: Document, catalogue: Catalogue) -> dict[str, Any]:
    work = catalogue.work_of(document.heading)
    return {"id": document.id, "title": document.title, "author": document.author, "work": work.id if work else None}


def check_base_name(name: str) -> None:
    try:
        validate_slug(name if len(name) <= LONGEST_BASE_NAME else "")
    except ValidationError as error:
        raise CommandError(_("A base's name is up to 50 Latin letters, digits, - and _."), returncode=2) from error


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = (file for file in path.rglob("*") if file.is_file() and file.name[0] not in ".~")
    known = (*SUFFIXES, *TEXT_SUFFIXES)
    found = sorted(file for file in files if File(file.name, b"").suffix in known or kind_at(file))
    if not found:
        raise CommandError(_("The folder %s has no files to import.") % path, returncode=2)
    return found


def _read(path: Path) -> File:
    try:
        with path.open("rb") as file:
            return File(str(path), file.read(MAX_UNPACKED_BYTES + 1))  # Its reader refuses what is over the limit.
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}", returncode=2) from error


def _holds_texts(file: File) -> bool:
    try:
        return not file.is_table() if file.suffix == ".txt" else file.suffix not in SUFFIXES or is_faq_table(file)
    except StoreError:  # The reader of texts names the cause.
        return True
