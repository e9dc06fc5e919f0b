import json
from io import BytesIO, StringIO

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from tests.kbqa.summaries.texts import BRIDGE, FLOOD
from webapp.summaries.orders import MAX_CHARACTERS

API = "/api/v1/summarize/"
FORM = {"length": 25, "unit": "words", "method": "best"}
GIST = "Городской совет одобрил строительство нового моста через Волгу."


@pytest.fixture
def signed_in(client_of, teacher):
    return client_of(teacher, "en")


def word_file():
    document, data = docx.Document(), BytesIO()
    heading, *paragraphs = BRIDGE.split("\n")
    document.add_heading(heading)
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(data)
    return SimpleUploadedFile("мост.docx", data.getvalue())


def summarize(*arguments):
    out = StringIO()
    try:
        call_command("summarize", *arguments, "--json", stdout=out, stderr=StringIO())
        status = 0
    except CommandError as error:
        status = error.returncode
    return status, [json.loads(line) for line in out.getvalue().splitlines()]


def test_the_page_marks_sentences_in_place_and_keeps_markup_as_text(signed_in):
    text = BRIDGE.replace("осетров", "осетров <script>alert(1)</script>")
    page = signed_in.post("/summarize/", FORM | {"text": text, "query": "нерестилище"}).text
    assert "<b>нерестилища</b> осетров &lt;script&gt;" in page and "<script>alert" not in page
    assert page.count("<mark id=") > 1 and "пирожки" in page


def test_the_page_takes_files_together_and_names_a_bad_one(signed_in):
    plain = SimpleUploadedFile("flood.txt", FLOOD[0].encode("utf-16"))
    page = signed_in.post("/summarize/", FORM | {"length": 100, "unit": "percent", "files": [word_file(), plain]}).text
    assert "<h3>мост.docx</h3>" in page and "Firefighters rescued forty people from their homes.</mark>" in page
    refused = signed_in.post("/summarize/", FORM | {"text": BRIDGE, "files": SimpleUploadedFile("scan.jpg", b"1")})
    assert refused.status_code == 400 and "scan.jpg: This is a scan" in refused.text and GIST in refused.text


def test_a_visitor_is_asked_to_sign_in(client, db):
    assert client.get("/summarize/").status_code == 302
    assert client.post(API, {"documents": FLOOD}, "application/json").status_code == 401


def test_the_api_and_the_command_give_the_same_object(signed_in, tmp_path):
    record = {"id": "a", "documents": ["  \r\n" + FLOOD[0], "", FLOOD[1]], "query": "shelter", "lang": "en-GB"}
    (path := tmp_path / "in.jsonl").write_text(json.dumps(record))
    status, [printed] = summarize(path, "--words", "20")
    served = signed_in.post(API, record | {"words": 20}, "application/json").json()
    assert status == 0 and printed | {"seconds": 0} == served | {"seconds": 0}
    last = served["sentences"][-1]
    assert record["documents"][last["document"]][last["start"] : last["end"]].startswith("The council opened a shelter")


def test_the_api_returns_the_text_that_a_files_offsets_count_in(signed_in):
    result = signed_in.post(API, {"files": word_file(), "words": 25}).json()
    first = result["sentences"][0]
    assert result["documents"] == [BRIDGE] and BRIDGE[first["start"] : first["end"]] == GIST


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"documents": [" … "]}, "no words"),
        ({"documents": ["a" * (MAX_CHARACTERS + 1)]}, "Split the text"),
        ({"documents": ["я" * (MAX_CHARACTERS + 1)]}, "Split the text"),
        ({"documents": ["A. " * 70_000]}, "sentences and lines"),
        ({"words": 0}, "from 1 to"),
        ({"share": 20}, "at most 1"),
        ({"words": 5, "share": 0.5}, "not both"),
        ({"lang": "de"}, "ru, en or zh"),
        ({"method": "snippet"}, "needs a query"),
    ],
)
def test_a_refusal_names_its_cause(signed_in, fields, cause):
    response = signed_in.post(API, {"documents": FLOOD} | fields, "application/json")
    assert response.status_code == 400 and cause in response.text


def test_a_bad_record_spoils_only_itself(tmp_path):
    lines = [json.dumps({"id": 1, "documents": "text"}), "{", json.dumps({"id": 3, "documents": [BRIDGE]})]
    (path := tmp_path / "in.jsonl").write_text("\n".join(lines))
    status, results = summarize(path, tmp_path / "absent.txt")
    assert status == 2 and ["error" in result for result in results] == [True, True, False, True]


def test_files_get_a_summary_each_or_one_together(tmp_path):
    paths = [tmp_path / "a.txt", tmp_path / "b.txt"]
    for path, text in zip(paths, FLOOD, strict=True):
        path.write_text(text)
    assert [result["summary"] for result in summarize(*paths)[1]] == FLOOD
    [together] = summarize(*paths, "--together", "--share", "100%")[1]
    assert together["summary"].count("flooded") == 1 and together["documents"] == FLOOD
