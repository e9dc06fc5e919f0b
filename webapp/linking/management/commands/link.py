from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from essays.files.lines import Line, read_lines
from essays.files.records import read_records
from essays.files.text import one_line
from webapp.asking.management.base import BasesCommand
from webapp.linking.finding import Linked, link_text, vetted
from webapp.management.batch import Result


class Command(BasesCommand):
    help = "Find the names in a text, or in a file of texts, and link them to the entities of the bases."
    words_name = "TEXT"
    file_help = '.jsonl of {"id", "text"}, or one text as .txt, .docx, .odt, .rtf, .html or .pdf'
    most_processes = 2

    def handle(self, *args: Any, **options: Any) -> None:
        typed, file = self.typed(options, _("Give either a text or --file.")), options["file"]
        lines = _read(file) if file else [Line(None, {"text": typed})]
        self.work_through(lines, partial(self.link, bool(file)), options["as_json"])

    def link(self, is_headed: bool, line: Line) -> Result:
        text = vetted(line.text("text"))
        linked = link_text(text, self.bases)
        heading = [f"== {line.id}"] if is_headed else []
        return Result(linked.to_json(text), [*heading, *_for_people(linked, text)])


def _read(name: str) -> Iterable[Line]:
    if Path(name).suffix.lower() in ("", ".json", ".jsonl", ".ndjson"):
        return read_lines(name)
    return (Line(record.id, {"text": record.text}, record.error) for record in read_records(name))


def _for_people(linked: Linked, text: str) -> Iterator[str]:
    for link in linked.links:
        named = f"{link.label} <{link.entity}>" if link.entity else _("not in the base")
        place = f"{link.span.start}–{link.span.end}"
        yield one_line(f"{place} {link.span.of(text)} → {named} ({link.type}, {link.confidence:.0%})")
    if not linked.links:
        yield _("Svod found no names in the text.")
