"""A class's work as it is uploaded, many files and ZIP archives at once, sorted into one paper a pupil."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from io import SEEK_END
from itertools import takewhile
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZipInfo

from django.utils.translation import gettext as _

from essays.files.html import read_html
from essays.files.limits import MAX_FILE_BYTES, MAX_PILE_BYTES, MAX_PILE_FILES, MEGABYTE
from essays.files.moodle import submission_at
from essays.files.reading import PICTURES, read_limited, too_large
from essays.files.refusals import RefusedEssay, damaged
from essays.files.text import decode, one_line, tidy
from kbqa.store.importing.archives import Archive, BadArchive, HugeArchive, UnusualArchive

_LITTER = re.compile(r"(^|/)(__MACOSX/|\.[^./]|~\$|(Thumbs\.db|desktop\.ini|Icon\r)$)", re.IGNORECASE)
_BLANK_PAGE_BYTES = 1000


@dataclass(frozen=True)
class Paper:
    """A pupil's file, or the `refusal` that says why there is none. `participant` is the pupil's number in Moodle."""

    pupil: str
    file_name: str
    participant: str = ""
    content: bytes = b""
    refusal: str = ""


@dataclass(frozen=True)
class _Entry:
    path: str
    size: int
    read: Callable[[], bytes]


def papers_of(files: Iterable[tuple[str, IO[bytes]]]) -> list[Paper]:
    """A bad file becomes a paper with a refusal. Only a pile that is empty or too large is refused as a whole."""
    entries: list[_Entry] = []
    for name, file in files:
        entries += [entry for entry in _entries(name, file) if not _LITTER.search(entry.path)]
        if len(entries) > MAX_PILE_FILES or sum(min(entry.size, MAX_FILE_BYTES) for entry in entries) > MAX_PILE_BYTES:
            raise pile_too_large()
    papers = [paper for entry in entries if (paper := _paper(entry))]
    if not papers:
        raise RefusedEssay(_("There are no essays in what you sent. Choose files or a ZIP archive."))
    return sorted(papers, key=lambda paper: name_order(paper.pupil))


def name_order(name: str) -> list[str]:
    """As in a register: «Ёлкин» among the Е, and «Работа 2» before «Работа 10»."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower().replace("ё", "е"))]


def pile_too_large() -> RefusedEssay:
    return RefusedEssay(
        _("One upload takes up to %(files)d files and %(size)d MB, unpacked. Send the class in parts.")
        % {"files": MAX_PILE_FILES, "size": MAX_PILE_BYTES // MEGABYTE}
    )


def _entries(name: str, file: IO[bytes]) -> Iterator[_Entry]:
    if (size := file.seek(0, SEEK_END)) > MAX_PILE_BYTES:
        raise pile_too_large()
    whole = _Entry(name, size, partial(_read_whole, file))
    if not name.lower().endswith(".zip"):
        yield whole
        return
    try:
        archive = Archive(file, MAX_FILE_BYTES)
    except HugeArchive as error:
        raise pile_too_large() from error
    except BadArchive:
        yield _Entry(name, 0, _refuse_archive)
        return
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # One document under a wrong name.
        yield whole
        return
    paths = {info: info.filename.replace("\\", "/") for info in archive.infolist()}
    paths = {info: path for info, path in paths.items() if not path.endswith("/") and not _LITTER.search(path)}
    # A folder around everything names the class, not a pupil.
    levels = zip(*(path.split("/")[:-1] for path in paths.values()), strict=False)
    around = "".join(f"{names[0]}/" for names in takewhile(lambda names: len(set(names)) == 1, levels))
    for info, path in paths.items():
        is_moodles = submission_at(path) is not None
        yield _Entry(path if is_moodles else path.removeprefix(around), info.file_size, partial(_unpack, archive, info))


def _read_whole(file: IO[bytes]) -> bytes:
    file.seek(0)
    return read_limited(file)


def _refuse_archive() -> bytes:
    raise RefusedEssay(_("The archive is damaged or is not a ZIP. Download or pack it again."))


def _unpack(archive: Archive, info: ZipInfo) -> bytes:
    try:
        return archive.read(info)
    except HugeArchive as error:
        raise too_large() from error
    except UnusualArchive as error:
        message = _("The archive has a password or an unusual compression. Pack the files as a plain ZIP.")
        raise RefusedEssay(message) from error
    except BadArchive as error:
        raise damaged() from error


def _paper(entry: _Entry) -> Paper | None:
    path, moodle = PurePosixPath(entry.path), submission_at(entry.path)
    pupil = moodle.pupil if moodle else " / ".join([*path.parent.parts, path.stem])
    file_name = one_line(moodle.file_name if moodle else path.name) or "essay"
    named = partial(Paper, one_line(pupil).strip("/ ") or file_name, file_name, moodle.participant if moodle else "")
    try:
        content = entry.read()
    except RefusedEssay as refusal:
        return named(refusal=str(refusal))
    if moodle and moodle.is_online_text and _holds_no_online_text(path, content):
        return None
    return named(content)


def _holds_no_online_text(path: PurePosixPath, content: bytes) -> bool:
    """Moodle also packs a text's pictures, and the empty text box of a pupil who sent a file."""
    try:
        is_blank = len(content) < _BLANK_PAGE_BYTES and not tidy(read_html(decode(content)))
    except RefusedEssay:
        is_blank = False
    return is_blank or path.suffix.lower() in PICTURES
