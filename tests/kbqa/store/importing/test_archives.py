import tracemalloc
import zipfile
from io import BytesIO

import pytest

from kbqa.store.importing.archives import Archive, BadArchive, HugeArchive, UnusualArchive
from tests.oversized import MB, archive, empty_files


def test_a_member_that_lies_about_its_size_is_refused_without_being_unpacked():
    data = bytearray(archive({"a": bytes(50 * MB)}))
    size = data.index(b"PK\x01\x02") + 24
    data[size : size + 4] = (10).to_bytes(4, "little")
    tracemalloc.start()
    with pytest.raises(BadArchive):
        Archive(BytesIO(data), MB).read("a")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * MB


@pytest.mark.parametrize(
    "content, error",
    [
        (lambda: archive({"a": bytes(MB + 1)}), HugeArchive),
        (lambda: empty_files(50_001), HugeArchive),
        (lambda: archive({"a": "text"}, zipfile.ZIP_BZIP2), UnusualArchive),
        (lambda: archive({"b": "text"}), BadArchive),
    ],
)
def test_each_refusal_has_its_own_error(content, error):
    with pytest.raises(BadArchive) as refusal:
        Archive(BytesIO(content()), MB).read("a")
    assert refusal.type is error


@pytest.mark.parametrize("size", [0, MB])
def test_a_member_within_the_limit_is_read_whole(size):
    assert Archive(BytesIO(archive({"a": bytes(size)})), MB).read("a") == bytes(size)
