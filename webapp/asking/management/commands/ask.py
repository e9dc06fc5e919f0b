from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from essays.files.limits import MAX_FILE_BYTES
from essays.files.lines import BadRecord, Line, read_lines
from essays.files.records import read_records
from webapp.asking.answering import Reply, question_of, reply_to, sentence_of
from webapp.asking.management.base import BasesCommand
from webapp.management.batch import Result

SHOWN_EVIDENCE = 10


class Command(BasesCommand):
    help = "Answer a question, or a file of them, with the facts or passages behind each answer."
    words_name = "QUESTION"
    file_help = '.jsonl of {"id", "question"}, or .txt with a question a line'
    most_processes = 2

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--lang", default="", help="ru, en or zh; default: told from the words")

    def handle(self, *args: Any, **options: Any) -> None:
        typed, file = self.typed(options, _("Give either a question or --file.")), options["file"]
        lines = _read(file) if file else [Line(None, {"question": typed})]
        self.work_through(lines, partial(self.answer, options["lang"], bool(file)), options["as_json"])

    def answer(self, usual_language: str, is_headed: bool, line: Line) -> Result:
        language = line.text("lang", required=False) or usual_language
        reply = reply_to(question_of(line.text("question"), language, _documents(line)), self.bases)
        heading = [f"== {line.id}: {reply.question.text}"] if is_headed else []
        return Result(reply.to_json(), [*heading, *_for_people(reply)])


def _read(name: str) -> Iterable[Line]:
    if Path(name).suffix.lower() not in (".txt", ".docx", ".odt", ".rtf"):
        return read_lines(name)
    record = next(read_records(name, longest=MAX_FILE_BYTES))
    if not record.text:
        return [Line(name, error=record.error or _("The file is empty."))]
    return [Line(number, {"question": text}) for number, text in enumerate(record.text.split("\n"), 1)]


def _documents(line: Line) -> list[str]:
    ids = line.fields.get("documents") or []
    if not isinstance(ids, list) or not all(isinstance(each, str | int) for each in ids):
        raise BadRecord(_('The field "documents" is not a list of ids.'))
    return [str(each) for each in ids]


def _for_people(reply: Reply) -> Iterator[str]:
    answer = reply.answer
    yield sentence_of(answer)
    if answer.kind == "list" and not all(item.text in answer.sentence for item in answer.answers):
        yield from (f"  - {item.text}" for item in answer.answers)
    source = None
    for evidence in answer.evidence[:SHOWN_EVIDENCE]:
        if evidence.source != source:
            yield f"  {(source := evidence.source) or evidence.base}:"
        yield f"    {' '.join(evidence.text.split())}"
    if answer.namesakes:
        yield f"  {_('The question may also be about:')} {'; '.join(item.text for item in answer.namesakes)}"
    if answer.kind != "none":
        yield f"  {_('Confidence')}: {answer.confidence:.0%}"
