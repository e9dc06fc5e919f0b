"""The text of an RTF file, as it reads with every tracked change accepted."""

import re
from collections.abc import Iterator

from essays.files.extracting import extracted
from essays.files.limits import MAX_MARKUP
from essays.files.refusals import scanned, too_intricate, too_long

_PICTURE_DATA = re.compile(rb"\\bin(\d{1,9}) ?|(?<![0-9a-fA-F])[0-9a-fA-F]{64}[0-9a-fA-F\r\n]*")
_DELETION = re.compile(rb"\{(?=(?:\\[a-z]+-?\d*\s*){0,30}\\deleted\b)")
_WORD_BYTES = 20  # Of a control word or a group, on average and at most.


def read_rtf(data: bytes, longest: int) -> str:
    source = b"".join(_without_pictures(data))
    if (markup := source.count(b"\\") + source.count(b"{")) > MAX_MARKUP:
        raise too_intricate()
    if len(source) - _WORD_BYTES * markup > 2 * longest:
        raise too_long(longest)
    # striprtf would keep a deletion, so its group is marked as one to ignore. It would also take two links on a line
    # for one and drop the words between them, so a link's address is renamed to another thing that it ignores.
    source = _DELETION.sub(rb"{\\*", source).replace(b"\\fldinst", b"\\comment")
    text = extracted("rtf", source, longest)["text"]
    if not text.strip() and b"\\pict" in data:
        raise scanned()
    return text


def _without_pictures(data: bytes) -> Iterator[bytes]:
    """They are most of a file, and striprtf would go through them a byte at a time."""
    done = 0
    while picture := _PICTURE_DATA.search(data, done):
        yield data[done : picture.start()]
        done = picture.end() + int(picture[1] or 0)
    yield data[done:]
