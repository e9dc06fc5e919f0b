"""Files of a few kilobytes that could take gigabytes or minutes."""

import zipfile

import pytest
from django.utils import translation

from kbqa.store.errors import StoreError
from kbqa.store.importing.files import File
from kbqa.store.textformat import MOST_PROBLEMS, read_files
from tests.oversized import MB, empty_files, gzipped, workbook
from webapp.curation.texts.pages import read_page
from webapp.curation.texts.reading import read_documents
from webapp.graphs import models
from webapp.jobs.models import JobError

ROW = '<row r="{0}"><c r="A{0}"><v>1812</v></c></row>'.format
STYLES = "<styleSheet><cellXfs>{}</cellXfs></styleSheet>".format


@pytest.fixture(autouse=True)
def in_english():
    with translation.override("en"):
        yield


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("a.xlsx", lambda: workbook(ROW(1) + ROW(100_000)), "over 50000 rows"),
        ("a.xlsx", lambda: workbook("<row>" + "<c/>" * 4 * MB + "</row>"), "too many cells"),
        ("a.xlsx", lambda: workbook(ROW(1), parts={"xl/styles.xml": STYLES("<xf/>" * MB)}), "styles"),
        ("a.xlsx", lambda: workbook(ROW(1), zipfile.ZIP_BZIP2), "damaged"),
        ("a.xlsx", lambda: empty_files(60_000), "over 50000 files"),
        ("a.csv.gz", lambda: gzipped(3, b"\n"), "over 3000000 lines"),
        ("a.csv.gz", lambda: gzipped(25, b";"), "too many cells"),
    ],
    ids=range(7),
)
def test_a_table_is_refused_with_its_cause(name, content, cause):
    with pytest.raises(StoreError, match=cause):
        File(name, content()).sheets()


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("a.jsonl.gz", lambda: gzipped(10, b"{}\n"), "over 3000000 lines"),
        ("a.md.gz", lambda: gzipped(11, b"a *b* "), "over 10000000 characters"),
        ("a.xml.gz", lambda: gzipped(101, b"<a/>", b"<mediawiki>"), "over 100 MB, unpacked. Import it with ./run"),
        ("a.xml.gz", lambda: gzipped(11, b"<logitem>deleted</logitem>", b"<mediawiki>"), "holds no pages"),
        ("a.epub", lambda: empty_files(60_000), "over 50000 files"),
        ("a.html", lambda: b"<font>word " * 3000, "far more markup"),
    ],
    ids=range(6),
)
def test_a_text_is_refused_with_its_cause(name, content, cause):
    [(_place, refusal)] = read_documents(File(name, content()), catalogue=None)
    assert cause in str(refusal)


@pytest.mark.parametrize("middle", ["<font>" * 300, f'<img src="data:{"a" * 11 * MB}">', "</body></html>"], ids=len)
def test_a_page_is_read_to_its_end(middle):
    assert read_page(f"<p>Начало.</p>{middle}<p>Конец.</p>").text.split() == ["Начало.", "Конец."]


def test_the_problems_of_a_file_that_is_no_base_are_not_all_listed():
    assert len(read_files([("a.svod", "a\n" * 3 * MOST_PROBLEMS)]).problems) == MOST_PROBLEMS


def test_comments_count_towards_the_size_of_an_uploaded_graph(monkeypatch):
    monkeypatch.setattr(models, "MAX_UPLOADED_TRIPLE_BYTES", MB)
    data = gzipped(2, b"# A comment.\n", b"<a:a> <a:b> <a:c> .\n")
    with pytest.raises(JobError, match="over 1 MB"):
        models.GraphJob(base="new", kind="graph", name="a.nt.gz", data=data, language="en").perform()
