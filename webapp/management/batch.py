"""What the commands that work through records share: `--json`, bad records that stop nothing, and exit status 2.

class Command(BatchCommand):
    def handle(self, *args, file, as_json, **options):
        self.work_through(read_lines(file), self.count, as_json)

    def count(self, line: Line) -> Result:
        text = line.text("text")  # Raises BadRecord, as any refusal should.
        self.prepare()
        return Result({"length": len(text)}, [f"{len(text)} characters"])
"""

import json
import logging
from argparse import ArgumentParser
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple, Protocol, TypeVar

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from essays.files.lines import BadRecord
from kbqa.neural.settings import CORES
from webapp.jobs.models import REFUSALS
from webapp.management.processes import map_in_processes
from webapp.preparation import prepare

_RECORDS_A_PROCESS = 100  # So many repay its start.
_REFUSALS: tuple[type[Exception], ...] = (BadRecord, *REFUSALS)

log = logging.getLogger(__name__)


class Readable(Protocol):
    @property
    def id(self) -> Any: ...

    @property
    def error(self) -> str: ...


Record = TypeVar("Record", bound=Readable)
Printed = tuple[str, list[str]]  # For standard error, and for standard output.


class Result(NamedTuple):
    """The documented object less its id, and the same for people."""

    fields: Mapping[str, Any]
    lines: Iterable[str]


class BatchCommand(BaseCommand):
    requires_system_checks = ()  # They import every page, which it does not need.
    most_processes = 1  # Each loads the bases and the models for itself, and gets the work as a pickle.
    _is_prepared = False

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the command without its streams."""
        return type(self), (), {name: value for name, value in vars(self).items() if name not in vars(BaseCommand())}

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json", help="print one JSON object a line")

    def prepare(self) -> None:
        """Call it after a record is vetted, so that a bad one is refused without waiting for the first set-up."""
        if not self._is_prepared:
            prepare()
            self._is_prepared = True

    def prepare_for_processes(self) -> None:
        self.prepare()

    def work_through(self, records: Iterable[Record], work: Callable[[Record], Result], as_json: bool) -> None:
        """A `CommandError` from `work` stops the batch; any other error costs only its record."""
        refusals = 0
        with closing(self._mapped(partial(_printed, work, as_json), iter(records))) as printed:
            for refusal, lines in printed:
                if refusal:
                    refusals += 1
                    self.stderr.write(refusal)
                for line in lines:
                    self.stdout.write(line)
        if refusals:
            raise CommandError(_("Records with errors: %(count)d") % {"count": refusals}, returncode=2)

    def _mapped(self, work: Callable[[Record], Printed], records: Iterator[Record]) -> Generator[Printed, None, None]:
        most = min(self.most_processes, CORES)
        first = list(islice(records, _RECORDS_A_PROCESS * most if most > 1 else 0))
        if (count := len(first) // _RECORDS_A_PROCESS) > 1:
            self.prepare_for_processes()
            yield from map_in_processes(work, chain(first, records), count)
        else:
            yield from map(work, chain(first, records))


def json_line(fields: Mapping[str, Any]) -> str:
    # Raw in the output, these three would end the line for many readers of JSON Lines.
    return json.dumps(fields, ensure_ascii=False).translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)})


def _printed(work: Callable[[Record], Result], as_json: bool, record: Record) -> Printed:
    refusal, result = "", record.error or _attempt(work, record)
    if isinstance(result, str):
        refusal, result = result if record.id is None else f"{record.id}: {result}", Result({"error": result}, [])
    return refusal, [json_line({"id": record.id, **result.fields})] if as_json else list(result.lines)


def _attempt(work: Callable[[Record], Result], record: Record) -> Result | str:
    try:
        return work(record)
    except _REFUSALS as refusal:
        return str(refusal)
    except CommandError:
        raise
    except Exception:  # A fault that one record meets must not cost the others their results.
        log.exception("The work on %s failed", record.id)
        return _("Svod failed on this. The log says where.")
