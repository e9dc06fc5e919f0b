"""What holds at every address of the site, the admin and the API."""

import csv
import json
import re
from io import BytesIO, StringIO
from pathlib import PureWindowsPath
from urllib.parse import urlencode
from zipfile import ZipFile

import docx
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape
from django.utils.http import parse_header_parameters
from openpyxl import load_workbook

from kbqa.store.loading import current_base
from kbqa.store.rdf.models import ImportedGraph
from kbqa.store.rdf.vocabulary import entity_iri
from tests.every_url import every_url
from tests.small_school import HUB, MARKUP, School
from webapp.chat.models import Memory
from webapp.curation.models import KnowledgeImport, TextImport
from webapp.graphs.models import GraphJob
from webapp.suggestions.models import Suggestion

BASE, BASE_API = "/admin/store/knowledgebase/history", "/api/v1/bases/history"
WITH_NO_ROWS = {"/api/v1/schema/", "/readyz"}  # One is slow, and the other fails without workers.


@pytest.fixture
def school(fixed_report, settings, tmp_path, monkeypatch):
    settings.SVOD_HOME = tmp_path
    school = School()
    monkeypatch.setattr("kbqa.asking.ask", lambda question, bases: school.answer())
    return school


def addresses(school):
    ids = {
        "/rubric/": school.rubric.pk,
        "/user/": school.teacher.pk,
        "essays": school.essay.pk,
        "feedback": school.essay.link_token,
        "assignments": school.assignment.pk,
        "classes": school.assignment.school_class_id,
        "attributes": Memory.objects.latest("pk").pk,
        "chat": school.conversation.pk,
        "suggestion": Suggestion.objects.latest("pk").pk,
        "text-imports": TextImport.objects.latest("pk").pk,
        "graph-imports": GraphJob.objects.latest("pk").pk,
        "imports": KnowledgeImport.objects.latest("pk").pk,
        "graphs": ImportedGraph.objects.latest("pk").pk,
        "texts": "text-0",
        "entries": HUB,
        "entities": HUB,
    }
    latest, hub = current_base("history").revision, entity_iri("history", HUB)
    return [
        *sorted(set(every_url(ids)) - WITH_NO_ROWS),
        *(f"{root}/assignments/{school.assignment.pk}/moodle/?individual=true" for root in ("", "/api/v1")),
        *(f"{BASE}/changes/{number}/" for number in (latest - 1, latest)),
        *(f"{BASE_API}/revisions/{number}/changes/" for number in (latest - 1, latest)),
        *(f"{BASE}/texts/{page}" for page in ("?kind=faq", "?kind=article", "one/?id=text-0", "write/?id=faq-0")),
        f"{BASE}/changes/?entry={HUB}",
        f"{BASE}/entries/{HUB}/merge/?into=event-0",
        f"{BASE_API}/node/?iri={hub}",
        f"/entity/?base=history&iri={hub}",
        "/entity/?base=history&iri=e:1",
        "/admin/scenarios/storedscenario/edit/own-0/",
        "/ask/?base=history&q=Кто",
    ]


def test_no_page_queries_more_for_more_rows(school, client_of):
    client = client_of(school.teacher)

    def queries(address):
        if client.get(address).status_code == 200:  # The first visit also fills the process's caches.
            with CaptureQueriesContext(connection) as captured:
                client.get(address)
            return len(captured)

    few = list(map(queries, addresses(school)))
    for _ in range(2):
        school.grow()
    many = {address: queries(address) for address in addresses(school)}
    assert {address: (one, more) for one, (address, more) in zip(few, many.items(), strict=True) if one != more} == {}
    assert sum(count is not None for count in few) >= 135


def test_markup_and_formulas_stay_text(school, client_of):
    client, seen, suffixes = client_of(school.teacher), set(), set()
    refusal = client.post(f"{BASE}/graphs/", {"base": f"={MARKUP}"}, follow=True).text
    assert "Имя базы — это до 50 латинских букв" in refusal and "<xss" not in refusal
    urls, echoed = addresses(school), urlencode(dict.fromkeys(("q", "into", "entry", "next", "page", "id"), MARKUP))
    for url in [*urls, *(f"{url}?{echoed}" for url in urls if "?" not in url and not url.startswith("/api/"))]:
        response = client.get(url)
        content, name = response.getvalue(), attachment_name(response)
        assert response.status_code < 500 and response["X-Content-Type-Options"] == "nosniff", url
        assert [each for each in response.items() if "xss>" in each[1] and each[0] != "Content-Disposition"] == [], url
        if name and "/original/" in url:
            assert (name, response["Content-Type"]) == (school.essay.file_name, "application/octet-stream")
        elif name:
            check_file(name, content)
            suffixes.add(name.rpartition(".")[2])
        elif "html" in response["Content-Type"]:
            # Raw, escaped twice, or made a link.
            assert re.findall(""".{0,40}(?:<xss|["']xss|&amp;lt;xss|(?:href|src)="javascript:)""", response.text) == []
            seen |= {field for field in school.fields if escape(f"={field}{MARKUP}") in response.text}
        elif "json" in response["Content-Type"]:
            assert "&lt;xss" not in json.dumps(response.json()), url
    assert (school.fields - seen, suffixes) == (set(), {"csv", "docx", "svod", "xlsx", "zip"})


def test_every_page_fits_a_phone_and_works_under_the_content_security_policy(live_server, page, school, client_of):
    client, problems = client_of(school.teacher), []
    responses = {url: client.get(url) for url in addresses(school)}
    pages = [url for url, each in responses.items() if each.status_code == 200 and b"<html" in each.getvalue()]
    assert len(pages) >= 70
    page.context.add_cookies([{"name": "sessionid", "value": client.session.session_key, "url": live_server.url}])
    page.set_viewport_size({"width": 360, "height": 740})
    page.on("console", lambda message: message.type == "error" and problems.append((page.url, message.text)))
    page.on("pageerror", lambda error: problems.append((page.url, error.message)))
    for url in pages:
        assert page.goto(live_server.url + url).ok, url
        # The browser refuses a handler in an attribute only when it fires.
        handlers = page.locator("xpath=//*[@*[starts-with(name(), 'on')] or starts-with(@href, 'javascript:')]")
        problems += [(url, tag) for tag in handlers.evaluate_all("all => all.map(each => each.outerHTML)")]
        if (width := page.evaluate("document.documentElement.scrollWidth")) > 360:
            problems.append((url, width))
    page.goto(f"{live_server.url}{BASE}/graphs/")
    page.get_by_label("Запрос SPARQL").fill("SELECT ?words { <e:1> <e:says> ?words }")
    page.get_by_role("button", name="Выполнить запрос").click()
    page.get_by_role("cell", name=f"=literal{MARKUP}").wait_for()
    assert problems == []
    connection.close()  # Inside Playwright's event loop Django opens a connection of its own.


def test_the_admins_menu_has_what_the_role_may_open(school, curator, client_of):
    for user in (school.teacher, curator):
        context = client_of(user).get("/admin/").context
        allowed = {model["admin_url"] for app in context["app_list"] for model in app["models"]}
        assert {item["link"] for group in context["sidebar_navigation"] for item in group["items"]} == {"/", *allowed}


def attachment_name(response):
    disposition, parameters = parse_header_parameters(response.get("Content-Disposition", ""))
    return parameters["filename"] if disposition == "attachment" else ""


def check_file(name, content):
    assert PureWindowsPath(name).name == name and not re.search('[<>"]', name)
    if name.endswith(".csv"):
        cells = [cell for row in csv.reader(StringIO(content.decode("utf-8-sig")), delimiter=";") for cell in row]
        assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []
        assert any(cell.startswith(f"'=pupil{MARKUP}") for cell in cells)
    elif name.endswith(".xlsx"):
        cells = [cell for row in load_workbook(BytesIO(content)).active for cell in row]
        assert [cell.value for cell in cells if cell.data_type == "f"] == []
        assert any(str(cell.value).startswith(f"=pupil{MARKUP}") for cell in cells)
    elif name.endswith(".docx"):
        document = docx.Document(BytesIO(content))
        text = " ".join(each.text for each in [*document.paragraphs, *document.comments])
        assert all(f"={field}{MARKUP}" in text for field in ("pupil", "topic", "essay", "remark", "comment"))
    elif name.endswith(".zip"):
        archive = ZipFile(BytesIO(content))
        for member in archive.namelist():
            check_file(member, archive.read(member))
