"""The records of a JSON Lines file named on the command line. A bad line spoils only itself."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from essays.files.limits import MAX_FILE_BYTES, MEGABYTE

_DEEPEST = 100  # A record of a long batch goes to another process, and pickle gives up before JSON's reader does.


class BadRecord(ValueError):
    """The message names the cause, in the reader's language."""


@dataclass(frozen=True)
class Line:
    """A record, or the `error` that says why it could not be read. One without an id is named by its place."""

    id: Any
    fields: Mapping[str, Any] = field(default_factory=dict)
    error: str = ""

    def text(self, name: str, required: bool = True) -> str:
        value = self.fields.get(name) if required else self.fields.get(name) or ""
        if not isinstance(value, str):
            raise BadRecord(_('The field "%(name)s" is missing or is not a string.') % {"name": name})
        return value

    def texts(self, name: str, required: bool = True) -> list[str]:
        values = self.fields.get(name) if required else self.fields.get(name) or []
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise BadRecord(_('The field "%(name)s" is missing or is not a list of strings.') % {"name": name})
        return values


def read_lines(name: str) -> Iterator[Line]:
    try:
        with (gzip.open if name.lower().endswith(".gz") else open)(name, "rb") as file:
            yield from _streamed(name, file)
    except OSError as error:
        yield Line(name, error=unreadable(error))
    except (EOFError, zlib.error) as error:
        yield Line(name, error=str(error))


def lines_in(name: str, data: bytes) -> Iterator[Line]:
    return _streamed(name, io.BufferedReader(io.BytesIO(data)))


def _streamed(name: str, file: Any) -> Iterator[Line]:
    """A line at a time, so that the size of the file does not matter."""
    # A bad byte spoils one record only.
    text, is_empty = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), "surrogateescape"), True
    pieces = iter(partial(text.readline, MAX_FILE_BYTES), "")
    try:
        for number, line in enumerate(pieces, 1):
            if len(line) == MAX_FILE_BYTES and not line.endswith("\n"):
                message = _("The line is longer than %d MB. Write one record a line.") % (MAX_FILE_BYTES // MEGABYTE)
                yield Line(f"{name}:{number}", error=message)
                any(piece.endswith("\n") for piece in pieces)  # Skips the rest of it.
            elif line.strip():
                yield _parse(line.removeprefix("\ufeff"), f"{name}:{number}")
            else:
                continue
            is_empty = False
    except UnicodeError as error:
        yield Line(name, error=str(error))
    else:
        if is_empty:
            yield Line(name, error=_("The file is empty."))


def unreadable(error: OSError) -> str:
    return _("Cannot read the file: %(reason)s") % {"reason": error.strerror or error}


def _parse(line: str, place: str) -> Line:
    try:
        fields = json.loads(line, strict=False)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or _is_deeper(fields, _DEEPEST):
        return Line(place, error=_('The line is not a JSON object. Write one {"id": …, …} a line.'))
    identifier = fields.get("id", place)
    if re.search("[\udc80-\udcff]", line):
        return Line(identifier, error=_("The line is not in UTF-8. Save the file as UTF-8."))
    return Line(identifier, fields)


def _is_deeper(value: Any, levels: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(not levels or _is_deeper(each, levels - 1) for each in inner)
