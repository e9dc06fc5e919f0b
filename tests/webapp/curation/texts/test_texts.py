import gzip
import json
import zipfile
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from essays.rubrics.builtin import add_builtin_rubrics
from kbqa.passages.quotes.snapshots import current_library
from kbqa.store.catalogue import catalogue_of
from kbqa.store.documents import current_headings, text_of
from kbqa.store.importing.files import File
from kbqa.store.loading import current_base
from kbqa.store.models import Revision
from tests.small_library import SAIL, WAR
from webapp.curation.texts.importing import import_texts

LINES = SAIL.split("\n")
FB2 = f"""<?xml version="1.0" encoding="windows-1251"?>
<FictionBook xmlns="http://www.gribuser.ru/xml/fictionbook/2.0"><description><title-info>
<author><first-name>Михаил</first-name><last-name>Лермонтов</last-name></author><book-title>Парус</book-title>
<annotation><p>Аннотация</p></annotation><lang>ru</lang></title-info></description>
<body><section><poem><stanza><v>{'<a type="note">[1]</a></v><v>'.join(LINES)}</v></stanza></poem></section></body>
<binary id="cover">AAAA</binary></FictionBook>""".encode("cp1251")


def zipped(members):
    with zipfile.ZipFile(buffer := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def epub(**more):
    def chapter(lines):
        body = "<br/>".join(lines).replace(" ", "&nbsp;", 1).replace(" он ", "\n<i>он</i> ")
        return f'<?xml version="1.0"?><html><head><title>Глава</title></head><body><p>{body}</p></body></html>'

    package = """<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">
    <metadata><dc:title>Парус</dc:title><dc:creator>Лермонтов, Михаил Юрьевич</dc:creator></metadata>
    <manifest><item id="b" href="a.xhtml"/><item id="a" href="part%20one.xhtml"/></manifest>
    <spine><itemref idref="a"/><itemref idref="b"/></spine></package>"""
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
            "OPS/book.opf": package,
            "OPS/a.xhtml": chapter(LINES[2:]),
            "OPS/part one.xhtml": chapter(LINES[:2]),
            **more,
        }
    )


def jsonl(*records):
    return "\n".join(json.dumps(record, ensure_ascii=False) for record in records).encode()


def stored():
    catalogue = catalogue_of(current_base("literature"))
    return [(getattr(catalogue.work_of(h), "id", None), text_of(h)) for h in current_headings("literature")]


def load(name, data):
    return import_texts("literature", [File(name, data)], Revision())


DOCX = zipped({"word/document.xml": "<document>" + "".join(f"<p><t>{line}</t></p>" for line in LINES) + "</document>"})
BOOKS = {
    "Лермонтов М.Ю. - Парус.txt": SAIL.replace("\n", "\r\n\r\n").encode("cp1251"),
    "Лермонтов/Парус.TXT": SAIL.encode("utf-16"),
    "Парус.docx": DOCX,
    "12345.fb2": FB2,
    "12345.fb2.zip": zipped({"12345.fb2": FB2}),
    "book.epub": epub(),
    "poems.jsonl.gz": gzip.compress(jsonl({"id": 1, "title": "Парус", "author": "М. Ю. Лермонтов", "text": SAIL})),
}


@pytest.mark.parametrize("name", BOOKS)
def test_every_format_gives_the_same_text_once(name):
    assert (load(name, BOOKS[name]).created, load(name, BOOKS[name]).unchanged) == (1, 1)
    assert stored() == [("sail", SAIL)]


@pytest.mark.parametrize(
    ("name", "text", "work"),
    [
        ("1.txt", "Михаил Лермонтов\nПРОРОК\nС тех пор…", "lermontov-prophet"),
        ("Пушкин. Пророк.txt", "Восстань, пророк", "pushkin-prophet"),
        ("Пророк_(Пушкин).txt", "Восстань, пророк", "pushkin-prophet"),
        ("Война и мир/Том 2.txt", WAR, "war"),
        ("Высоцкий - Парус.txt", "Парус\nА у дельфина…", None),
    ],
)
def test_a_plain_text_is_known_by_its_name_folder_or_first_lines(name, text, work):
    load(name, text.encode())
    assert stored() == [(work, text)]


def test_a_corrected_file_updates_and_a_renamed_one_adds_nothing():
    load("a.fb2", FB2.replace("моря".encode("cp1251"), b"..."))
    assert (load("a.fb2", FB2).changed, load("b.fb2", FB2).unchanged) == (1, 1)
    assert stored() == [("sail", SAIL)]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.fb2", FB2[:-30], "Разметка книги повреждена"),
        ("a.epub", epub()[:-40], "Книга повреждена"),
        ("a.epub", epub(**{"META-INF/encryption.xml": '<e><CipherReference URI="OPS/a.xhtml"/></e>'}), "DRM"),
        ("a.zip", zipped({"a.txt": "…"}), "нет книг .fb2"),
        ("a.txt", b" \n ", "Текста нет"),
        ("a.mobi", b"...", "загрузить нельзя"),
        ("a.jsonl", jsonl({"title": ["Парус"], "text": "…"}), 'a.jsonl:1: Поле "title"'),
    ],
    ids=range(7),
)
def test_a_bad_file_names_its_cause(name, data, cause):
    (error,) = load(name, data).errors
    assert cause in error
    assert stored() == []


def test_the_command_takes_a_folder_of_tables_and_texts_and_goes_past_a_bad_line(tmp_path, capsys):
    (tmp_path / "Парус.txt").write_text(SAIL, encoding="utf-8")
    (tmp_path / "события.txt").write_text("Открытие Лицея\t1811", encoding="utf-8")
    (tmp_path / "more.jsonl").write_bytes(jsonl({"id": "x"}, {"id": "x", "title": "Чужой", "text": WAR}))
    with pytest.raises(CommandError, match=r"more\.jsonl:1") as refusal:
        call_command("import_knowledge", tmp_path, "--json", base="literature")
    table, bad, stranger, sail = map(json.loads, capsys.readouterr().out.splitlines())
    assert (refusal.value.returncode, table["counts"]["created"]) == (2, 1)
    assert (bad["id"], set(bad)) == ("x", {"id", "error"})
    assert (stranger, sail["work"]) == ({"id": "x", "title": "Чужой", "author": "", "work": None}, "sail")
    assert len(current_library("literature").headings) == 2


def test_a_curator_uploads_joins_deletes_and_restores_a_text(client_of, curator, run_jobs):
    client, texts = client_of(curator), reverse("admin:curation_texts", args=["literature"])
    client.post(texts, {"file": [SimpleUploadedFile("<b>дуб.txt", WAR.encode()), SimpleUploadedFile("1.fb2", FB2)]})
    run_jobs()
    page = client.get(texts).text
    assert "Без произведения в базе: «&lt;b&gt;дуб»" in page
    assert "Произведения без текста: 9" in page
    (oak,) = [heading for heading in current_headings("literature") if "дуб" in heading.title]
    address = f"{texts}one/?id={oak.id}"
    assert "На краю дороги" in client.post(address, {"work": "war"}, follow=True).text
    assert "Война и мир" not in client.get(texts + "?lacking").text
    client.post(address, {"delete": ""})
    assert stored() == [("sail", SAIL)]
    change = reverse("admin:curation_revision", args=["literature", current_base("literature").revision])
    assert "текст удалён" in client.get(change).text
    client.post(change)
    assert ("war", WAR) in stored()


def test_the_api(client_of, curator, teacher, run_jobs):
    client, root = client_of(curator), "/api/v1/bases/literature/"
    file = SimpleUploadedFile("a.jsonl", jsonl({"id": "a/b.1", "title": "Дуб", "text": WAR}))
    job = client.post(root + "text-imports/", {"file": file})["Location"]
    run_jobs()
    assert client.get(job).json()["outcome"]["unjoined"] == ["Дуб"]
    assert client.get(root + "revisions/2/changes/").json()["results"][0]["action"] == "created"
    one = root + "texts/a/b.1/"
    assert client.patch(one, {"work": "pushkin"}, "application/json").status_code == 400
    assert client.patch(one, {"work": "war"}, "application/json").json()["text"] == WAR
    assert client.get(root + "texts/").json()["results"][0]["work"] == "war"
    assert client.get(root + "works-without-text/").json()["count"] == 9
    assert client_of(teacher).delete(one).status_code == 403
    assert (client.delete(one).status_code, stored()) == (204, [])


def test_the_command_reads_a_file_too_large_to_upload(tmp_path, client_of, curator, monkeypatch):
    monkeypatch.setattr("kbqa.store.importing.files.MAX_BYTES", 10)
    upload = {"file": SimpleUploadedFile("Парус.txt", SAIL.encode())}
    page = client_of(curator).post(reverse("admin:curation_texts", args=["literature"]), upload, follow=True)
    assert "Файл больше" in page.text
    (tmp_path / "Парус.txt").write_text(SAIL, encoding="utf-8")
    call_command("import_knowledge", tmp_path, base="literature")
    assert len(stored()) == 1


def test_a_literature_essay_fills_the_literature_queue(client_of, curator, run_jobs):
    add_builtin_rubrics()
    client = client_of(curator)
    client.post("/", {"text": "В романе «Евгений Онегин» Пушкин вывел и Шмыгалёва.", "subject": "literature"})
    run_jobs()
    page = client.get(reverse("admin:curation_missing", args=["literature"]))
    assert [(name.text[:6], kind) for name, kind in page.context["names"]] == [("Шмыгал", "character")]


def test_the_timeline_of_literature_opens_on_its_works(client_of, curator):
    assert client_of(curator).get(reverse("admin:curation_timeline", args=["literature"])).context["group"] == "work"
