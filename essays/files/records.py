"""The essays in a file named on the command line: one in a document, or many in JSON Lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from essays.files.limits import MAX_CHARACTERS
from essays.files.lines import BadRecord, Line, read_lines, unreadable
from essays.files.reading import read_essay, read_limited
from essays.files.refusals import RefusedEssay


@dataclass(frozen=True)
class Record:
    """An essay, or the `error` that says why it could not be read."""

    id: Any
    text: str = ""
    subject: str = ""
    topic: str = ""
    task_text: str = ""
    error: str = ""


def read_records(name: str, longest: int = MAX_CHARACTERS) -> Iterator[Record]:
    path = Path(name)
    if path.suffix.lower() == ".jsonl":
        yield from map(_record_of, read_lines(name))
        return
    try:
        with path.open("rb") as file:
            yield Record(name, read_essay(name, read_limited(file), longest=longest))
    except OSError as error:
        yield Record(name, error=unreadable(error))
    except RefusedEssay as refusal:
        yield Record(name, error=str(refusal))


def _record_of(line: Line) -> Record:
    try:
        subject, topic, task_text = (line.text(name, required=False) for name in ("subject", "topic", "task_text"))
        return Record(line.id, line.text("text"), subject.strip().lower(), topic, task_text)
    except BadRecord as refusal:
        return Record(line.id, error=line.error or str(refusal))
