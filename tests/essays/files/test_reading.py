import unicodedata
import zipfile
from io import BytesIO
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from essays.files.limits import MAX_CHARACTERS, MAX_FILE_BYTES, MAX_MARKUP, MAX_PAGES, MAX_UNPACKED_BYTES
from essays.files.pdf import join_broken_word
from essays.files.reading import read_essay, read_limited
from essays.files.refusals import RefusedEssay
from essays.files.text import vet
from tests import oversized
from tests.oversized import MB, archive, docx
from tests.samples import SAMPLE_ESSAY

SAMPLES = Path(__file__).with_name("samples")  # The sample essay as LibreOffice saves it.
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def pdf(pages=0, scans=0, after=None):
    document = pdfium.PdfDocument(after.read_bytes()) if after else pdfium.PdfDocument.new()
    for number in range(pages + scans):
        page = document.new_page(595, 842)
        if number < scans:
            image = pdfium.PdfImage.new(document)
            image.set_bitmap(pdfium.PdfBitmap.new_native(8, 8, pdfium.raw.FPDFBitmap_BGR))
            page.insert_obj(image)
            page.gen_content()
    document.save(buffer := BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize("name", ["essay.docx", "essay.odt", "essay.rtf", "essay.pdf", "hyphenated.pdf"])
def test_every_format_gives_the_same_paragraphs(name):
    assert read_essay(name, (SAMPLES / name).read_bytes()) == SAMPLE_ESSAY


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"])
@pytest.mark.parametrize("text", [SAMPLE_ESSAY, "Пётр I основал Петербург."], ids=["long", "short"])
def test_text_in_any_usual_encoding(text, encoding):
    assert read_essay("ЭССЕ.TXT", text.replace("\n", "\r\n\r\n").encode(encoding)) == text


def test_decomposed_letters_and_invisible_characters_are_tidied():
    typed = unicodedata.normalize("NFD", "Пётр\xa0I  осно\xadвал\u200b\tновый\x00 город")
    assert read_essay("a.txt", typed.encode()) == "Пётр I основал новый город"


def test_a_joiner_is_kept_only_inside_an_emoji():
    assert read_essay("a.txt", "Хи\u200dмик 👩\u200d🔬".encode()) == "Химик 👩\u200d🔬"


def test_content_decides_the_format():
    assert read_essay("essay.doc", (SAMPLES / "essay.rtf").read_bytes()) == SAMPLE_ESSAY


def test_docx_is_read_with_changes_accepted_and_tables_in_order():
    body = (
        f"<w:p>{run('В ')}<w:del><w:r><w:delText>1713</w:delText></w:r></w:del><w:ins>{run('1703')}</w:ins>"
        f"<w:moveFrom>{run(' перенесено')}</w:moveFrom><w:hyperlink>{run(' году')}</w:hyperlink></w:p>"
        f"<w:tbl><w:tr><w:tc><w:p>{run('Причина')}</w:p></w:tc><w:tc><w:p>{run('Итог')}</w:p></w:tc></w:tr></w:tbl>"
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Один ')}</w:p><w:p>{run('абзац')}</w:p>"
        f"<mc:AlternateContent><mc:Choice><w:p>{run('Надпись')}</w:p></mc:Choice>"
        f"<mc:Fallback><w:p>{run('Надпись')}</w:p></mc:Fallback></mc:AlternateContent>"
    )
    assert read_essay("a.docx", docx(body)) == "В 1703 году\nПричина\nИтог\nОдин абзац\nНадпись"


def test_odt_leaves_out_deletions_and_comments():
    content = (
        '<o:document xmlns:o="urn:o" xmlns:t="urn:t"><o:body><o:text>'
        "<t:tracked-changes><t:p>1713</t:p></t:tracked-changes><t:h>Пётр</t:h>"
        "<t:p>В<t:s/><t:span>1703</t:span><o:annotation><t:p>Проверь!</t:p></o:annotation> году</t:p>"
        "</o:text></o:body></o:document>"
    )
    assert read_essay("a.odt", archive({"content.xml": content})) == "Пётр\nВ 1703 году"


def test_rtf_leaves_out_tracked_deletions():
    rtf = r"{\rtf1\ansi\ansicpg1251 В {\deleted\revauthdel1 1713}{\revised 1703} году\par}"
    assert read_essay("a.rtf", rtf.encode("cp1251")) == "В 1703 году"


def test_rtf_keeps_the_words_between_two_links():
    link = r'{\field{\*\fldinst{HYPERLINK "https://example.org/"}}{\fldrslt{\ul %s}}}'
    rtf = r"{\rtf1\ansi\ansicpg1251 " + link % "Пётр" + " основал " + link % "город" + r".\par}"
    assert read_essay("a.rtf", rtf.encode("cp1251")) == "Пётр основал город."


@pytest.mark.parametrize("picture", [(b"0f" * 64 + b"\r\n") * 150_000, b"\\bin3000000 " + b"}\\{" * 10**6], ids=len)
def test_rtf_with_a_large_picture_is_read(picture):
    rtf = r"{\rtf1 Пётр {\pict\pngblip %b}основал город.}".encode("cp1251") % picture
    assert read_essay("a.rtf", rtf) == "Пётр основал город."


def test_a_page_with_thousands_of_unclosed_tags_is_read_to_its_end():
    page = "<title>Эссе</title>" + "<font>слово " * 3000 + "</html>конец"
    assert read_essay("a.html", page.encode()).split() == ["слово"] * 3000 + ["конец"]


@pytest.mark.parametrize(
    "before, after, joined",
    [
        ("воен-", "ная реформа", "военная реформа"),
        ("русско-", "турецкая война", "русско-турецкая война"),
        ("военно-", "полевые суды", "военно-полевые суды"),
        ("само-", "державие", "самодержавие"),
        ("из-", "за войны", "из-за войны"),
        ("Санкт-", "Петербург", "Санкт-Петербург"),
        ("1812-", "1815", "1812-1815"),
        ("Алес-", "кандр", "Алескандр"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(before, after, joined):
    assert join_broken_word(before, after) == joined


REFUSALS = {
    "empty": ("a.txt", lambda: b"", "empty"),
    "blank docx": ("a.docx", lambda: docx("<w:p/>"), "empty"),
    "blank pdf": ("a.pdf", lambda: pdf(pages=1), "empty"),
    "scan": ("a.pdf", lambda: pdf(scans=2), "scan"),
    "one scanned page": ("a.pdf", lambda: pdf(scans=1, after=SAMPLES / "essay.pdf"), "scan"),
    "photo": ("a.JPG", lambda: b"\xff\xd8\xff\xe0", "scan"),
    "photo in docx": ("a.docx", lambda: docx("<w:p/>", **{"word/media/1.jpg": "x"}), "scan"),
    "doc": ("a.doc", lambda: OLD_OFFICE, r"\.doc\)"),
    "encrypted docx": ("a.docx", lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
    "encrypted odt": ("a.odt", lambda: archive({"META-INF/manifest.xml": "<m:encryption-data/>"}), "password"),
    "encrypted pdf": ("a.pdf", (SAMPLES / "encrypted.pdf").read_bytes, "password"),
    "oversized": ("a.txt", lambda: bytes(MAX_FILE_BYTES + 1), "larger than 20 MB"),
    "zip bomb": ("a.docx", lambda: docx(" " * MAX_UNPACKED_BYTES), "unpacks"),
    "tag bomb": ("a.docx", lambda: docx("<w:p/>" * MAX_MARKUP), "formatting"),
    "brace bomb": ("a.rtf", lambda: rb"{\rtf1 " + b"{" * MAX_MARKUP, "formatting"),
    "bzip2": ("a.docx", lambda: archive({"word/document.xml": "<a/>"}, zipfile.ZIP_BZIP2), "kind of file"),
    "attribute bomb": ("a.docx", lambda: docx('<w:p a="" b="" c="" d="" e="" f=""/>' * 200_000), "formatting"),
    "a million files": ("a.docx", lambda: oversized.empty_files(400_000), "unpacks"),
    "pdf bomb": ("a.pdf", lambda: oversized.pdf(1, b"BT /F 9 Tf (Text) Tj ET " * 3 * MB), "formatting"),
    "long pdf": ("a.pdf", lambda: oversized.pdf(90, b"BT /F 1 Tf 9 9 Td (%b) Tj ET" % (b"1812 " * 999)), "far longer"),
    "long rtf": ("a.rtf", lambda: rb"{\rtf1 " + b"\xff " * 9 * MB + b"}", "far longer"),
    "long text": ("a.txt", lambda: "я ".encode() * 6 * MB, "far longer than the limit of 100000"),
    "unclosed tags": ("a.html", lambda: b"<a " * 100_000, "empty"),
    "a book": ("a.pdf", lambda: pdf(pages=MAX_PAGES + 1), "100 pages"),
    "too long": ("a.txt", lambda: "я".encode() * (MAX_CHARACTERS + 1), "limit is 100000"),
    "cut off": ("a.docx", lambda: (SAMPLES / "essay.docx").read_bytes()[:2000], "damaged"),
    "spreadsheet": ("a.xlsx", lambda: archive({"xl/workbook.xml": ""}), "kind of file"),
    "English": ("a.txt", lambda: b"Peter the Great founded the city in 1703.", "not in Russian"),
    "Ukrainian": ("a.txt", "Північна війна тривала від 1700 до 1721 року.".encode, "not in Russian"),
    "mojibake": ("a.txt", SAMPLE_ESSAY.encode().decode("cp1251", "ignore").encode, "not in Russian"),
}


@pytest.mark.parametrize("name, content, cause", REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_names_its_cause(name, content, cause):
    with translation.override("en"), pytest.raises(RefusedEssay, match=cause):
        vet(read_essay(name, read_limited(BytesIO(content()))))


@given(st.sampled_from(sorted(SAMPLES.glob("essay.*"))), st.floats(0, 0.99), st.binary(min_size=1, max_size=30))
def test_a_corrupted_file_is_read_or_refused(path, place, noise):
    data = bytearray(path.read_bytes())
    at = int(place * len(data))
    data[at : at + len(noise)] = noise
    try:
        assert "\x00" not in read_essay(path.name, bytes(data))
    except RefusedEssay as refusal:
        assert str(refusal)


@pytest.mark.parametrize(
    ("text", "encoding"), [("图书馆每天早上九点开门，晚上关门。", "gb18030"), ("Brontë’s café", "cp1252")]
)
def test_a_text_to_summarise_may_be_chinese_or_western(text, encoding):
    assert read_essay("a.txt", text.encode(encoding), as_book=True) == text
