"""The one reader of ZIP archives: a class's essays, office documents, workbooks and e-books."""

import zipfile
import zlib
from io import BytesIO
from typing import IO, Any

MAX_ENTRIES = 50_000
_ENTRY_SIGNATURE = b"PK\x01\x02"
_PORTION = 2**20
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, KeyError, ValueError, OSError, OverflowError)


class BadArchive(Exception):
    """It is damaged, or lacks the member asked for. Each caller has its own words for these errors."""


class UnusualArchive(BadArchive):
    """It has a password, or a compression other than deflate, the only one whose output `zipfile` bounds."""


class HugeArchive(BadArchive):
    """It has too many entries, or one that unpacks to too much."""


class Archive(zipfile.ZipFile):
    """No member takes more memory than `most_bytes`, whatever the archive says of its size."""

    def __init__(self, file: IO[bytes], most_bytes: int) -> None:
        self.most_bytes = most_bytes
        file.seek(0)
        # Merely listing millions of empty files would take gigabytes.
        if sum(portion.count(_ENTRY_SIGNATURE) for portion in iter(lambda: file.read(_PORTION), b"")) > MAX_ENTRIES:
            raise HugeArchive
        try:
            try:  # macOS writes names in UTF-8 and Russian Windows in code page 866, and neither says so.
                super().__init__(file, metadata_encoding="utf-8")
            except UnicodeDecodeError:
                super().__init__(file, metadata_encoding="cp866")
        except _DAMAGE as error:
            raise BadArchive from error

    @property
    def unpacked_size(self) -> int:
        return sum(member.file_size for member in self.infolist())

    def open(self, name: str | zipfile.ZipInfo, *args: Any, **kwargs: Any) -> BytesIO:
        """`read` comes here too."""
        try:
            member = self.getinfo(name) if isinstance(name, str) else name
            if member.file_size > self.most_bytes:
                raise HugeArchive
            if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise UnusualArchive
            with super().open(member) as content:
                return BytesIO(content.read(member.file_size + 1))  # One more, so that its checksum is compared.
        except _DAMAGE as error:
            raise BadArchive from error
