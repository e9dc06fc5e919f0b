"""Brings graphs and example questions into a base: shared by the command and the job."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Literal

from django.utils.translation import gettext as _

from essays.files.lines import BadRecord, Line, lines_in
from kbqa.store.errors import StoreError
from kbqa.store.importing.files import MAX_UNPACKED_BYTES, check_unpacked
from kbqa.store.models import KnowledgeBase
from kbqa.store.rdf.publishing import Progress
from kbqa.store.rdf.reading import JSON_SUFFIXES, head_of, is_graph, suffix_of, unpacked
from kbqa.store.rdf.snapshots import current_graph
from kbqa.store.validation import one_line

_GRAPH_SHARE = 0.7
_SNIFFED_LINES = 20


@dataclass
class Learned:
    name: str
    examples: int = 0
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        skipped = " " + _("Records left out: %d.") % len(self.problems) if self.problems else ""
        return _("Example questions: %d.") % self.examples + skipped


def kind_of(name: str, file: IO[bytes]) -> Literal["graph", "examples"] | None:
    """By what the file holds. None: it is for another reader."""
    head = head_of(file)
    if suffix_of(name) in JSON_SUFFIXES:
        lines = list(lines_in(name, "\n".join(head.split("\n")[:_SNIFFED_LINES]).encode()))
        if any({"question", "answers"} <= line.fields.keys() and "answer" not in line.fields for line in lines):
            return "examples"
    return "graph" if is_graph(name, head) else None


def index_base(base: str, progress: Progress) -> None:
    """Returns once this machine can answer from the base as it now is."""
    from kbqa.linking.graph_linker import linker_for  # A heavy import.

    linker_for(current_graph(base, lambda share: progress(share * _GRAPH_SHARE)))
    progress(1)


def learn_from_file(base: str, name: str, file: IO[bytes], progress: Progress, dry_run: bool = False) -> Learned:
    from kbqa.graph.examples import Example
    from kbqa.graph.learning import import_examples  # It loads models, which the site's process never does.

    outcome, examples = Learned(name), []
    for line in _lines(name, file):
        try:
            examples.append(Example(str(line.id), *_question_and_answers(line)))
        except BadRecord as error:
            outcome.problems.append(f"{line.id}: {error}")
    outcome.examples = len(examples)
    if examples and not dry_run:
        if not KnowledgeBase.objects.filter(name=base).exists():
            raise StoreError(_("Import the graph before its example questions, or together with them."))
        import_examples(base, examples, progress)
    return outcome


def _lines(name: str, file: IO[bytes]) -> Iterator[Line]:
    try:
        data = unpacked(file).read(MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise StoreError(_("The archive is damaged or cut off. Download it again.")) from error
    check_unpacked(len(data))
    return lines_in(name, data)


def _question_and_answers(line: Line) -> tuple[str, tuple[str, ...]]:
    """A year or a count is often written as a JSON number, and a lone answer without its list."""
    if line.error:
        raise BadRecord(line.error)
    if not (question := one_line(line.text("question"))):
        raise BadRecord(_("The question is empty. Write it in words."))
    given = line.fields.get("answers")
    spelt = [_spelt(each) for each in (given if isinstance(given, list) else [given])]
    return question, tuple(map(one_line, Line(line.id, {"answers": spelt}).texts("answers")))


def _spelt(answer: object) -> object:
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    return json.dumps(answer) if isinstance(answer, int | float) else answer
