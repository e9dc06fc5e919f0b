import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from kbqa.store.documents import current_headings, text_of
from tests.small_library import HAMLET, ONEGIN, SAIL, WAR
from tests.small_wikibase import skipped_waits, wikibase
from webapp.curation.models import TextImport

__all__ = ["wikibase"]

PROPHET = "Духовной жаждою томим,\nВ пустыне мрачной я влачился,"
SNOWSTORM = "В конце 1811 года, в эпоху нам достопамятную, жил в своем поместье добрый Гаврила Гаврилович."


def links(*titles):
    """As Parsoid writes them, with one to a missing page and one to another wiki."""
    others = '<li><a class="new" title="Метель (Пушкин)/2">2</a><a class="extiw" title="w:Метель (Пушкин)">Статья</a>'
    return (
        "<ul>" + "".join(f'<li><a href="./x" title="{title}">{title}</a></li>' for title in titles) + f"{others}</ul>"
    )


def poem(text):
    return (
        '<div class="poem"><span class="linenumright">5</span><p>'
        + text.replace("\n", '<sup class="reference">[1]</sup><br>\n')
        + "</p></div>"
    )


PAGES = {
    "Парус (Белеет парус одинокой — Лермонтов)": poem(SAIL),
    "Евгений Онегин (Пушкин)": f"<p>{'Об изданиях романа. ' * 100}</p>"
    + links(*(f"Евгений Онегин (Пушкин)/{name}" for name in ("1837 (ДО)", "ПСС 1977 (СО)", "СС 1959"))),
    "Евгений Онегин (Пушкин)/1837 (ДО)": poem(ONEGIN.replace("е", "ѣ")),
    "Евгений Онегин (Пушкин)/СС 1959": poem(ONEGIN),
    "Евгений Онегин (Пушкин)/ПСС 1977 (СО)": links("Евгений Онегин (Пушкин)/ПСС 1977 (СО)/Глава 2"),
    "Евгений Онегин (Пушкин)/ПСС 1977 (СО)/Глава 2": poem(ONEGIN),
    "Война и мир (Толстой)": "",
    "Война и мир (Толстой)/Весь текст": f"<p>{WAR}</p>",
    **{f"Война и мир (Толстой)/Глава {number}": f"<p>{number} {WAR}</p>" for number in (1, 2, 10)},
    "Пророк (Пушкин)": links("Пророк (Иное — Пушкин)", "Пророк (Духовной жаждою томим — Пушкин)"),
    "Пророк (Иное — Пушкин)": poem(SAIL),
    "Пророк (Духовной жаждою томим — Пушкин)": poem(PROPHET),
    "Повести Белкина (Пушкин)": links("Метель (Пушкин)", "Метель (Толстой)"),
    "Метель (Пушкин)": f"<p>{SNOWSTORM}</p>",
    "Гамлет (Белинский)": f"<p>Шекспир. {WAR}</p>",
    "Гамлет (Шекспир)/Отзывы": f"<p>{WAR}</p>",
    "Гамлет (Шекспир; Кронеберг)": poem(HAMLET),
    "Уроки французского (Распутин)": f"<p>{WAR}</p>",
}
REDIRECTS = {"Парус (Лермонтов)": "Парус (Белеет парус одинокой — Лермонтов)"}
HEADER = '<div id="headertemplate"><a href="/wiki/x" title="Метель (Пушкин)">Следующее произведение</a></div>'
LICENCE = '<table class="licensetemplate"><tr><td>Это произведение перешло в общественное достояние.</td></tr></table>'
FETCHED = {
    "sail": SAIL,
    "onegin": ONEGIN,
    "war": "\n".join(f"{number} {WAR}" for number in (1, 2, 10)),
    "pushkin-prophet": PROPHET,
    "belkin": SNOWSTORM,
    "hamlet": HAMLET,
}


def answer(asked):
    """The Action API in format version 2, two items to a portion."""
    if asked["action"] == "parse":
        title = REDIRECTS.get(asked["page"], asked["page"]) if "redirects" in asked else asked["page"]
        if title.startswith("Special:"):
            return {"error": {"code": "pagecannotexist", "info": "Namespace doesn't allow actual pages."}}
        if title not in PAGES:
            return {"error": {"code": "missingtitle", "info": "The page you specified doesn't exist."}}
        properties = {"disambiguation": ""} if title == "Пророк (Пушкин)" else {}
        categories = [{"sortkey": "", "category": "Списки_редакций"}] * (title == "Евгений Онегин (Пушкин)")
        parts = {"text": HEADER + PAGES[title] + LICENCE, "properties": properties, "categories": categories}
        return {"parse": {"title": title, **{name: parts[name] for name in asked["prop"].split("|")}}}
    if "titles" in asked:
        wanted = asked["titles"].replace("灯", "燈") if "converttitles" in asked else asked["titles"]
        titles = [REDIRECTS.get(title, title) for title in wanted.split("|")]
        return {
            "query": {"pages": [{"title": t, **({"pageid": 1} if t in PAGES else {"missing": True})} for t in titles]}
        }
    if asked["list"] == "allpages":
        key, titles = "apcontinue", sorted(title for title in PAGES if title.startswith(asked["apprefix"]))
    else:
        words = asked["srsearch"].lower().split()
        key, titles = "sroffset", [t for t in PAGES if all(word in (t + PAGES[t]).lower() for word in words)]
    start = int(asked.get(key, 0))
    more = {"continue": {key: start + 2, "continue": "-||"}} if start + 2 < len(titles) else {}
    return {**more, "query": {asked["list"]: [{"ns": 0, "title": title} for title in titles[start : start + 2]]}}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        asked = dict(parse_qsl(urlsplit(self.path).query))
        self.server.requests.append((self.headers["User-Agent"], asked))
        status, wait, body = self.server.trouble(len(self.server.requests)) or (200, None, answer(asked))
        self.send_response(status)
        if wait:
            self.send_header("Location" if status == 301 else "Retry-After", wait)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def wiki(settings, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.trouble = [], lambda number: None
        settings.WIKISOURCE_URL = f"http://127.0.0.1:{server.server_port}/w/api.php"
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        server.waits = skipped_waits(monkeypatch)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def fetched():
    return {heading.work: text_of(heading) for heading in current_headings("literature")}


def test_the_command_fetches_the_public_domain_and_lists_the_rest(wiki, capsys, settings):
    settings.CONTACT = "admin@school.example"
    call_command("fetch_texts", "--json")
    assert fetched() == FETCHED
    lacking = {(work := json.loads(line))["id"]: work["public_domain"] for line in capsys.readouterr().out.splitlines()}
    assert lacking == {"corpse": True, "lermontov-prophet": True, "lessons": False}
    assert all("admin@school.example" in agent and asked["maxlag"] == "5" for agent, asked in wiki.requests)
    assert "Распутин" not in str(wiki.requests)


def test_it_waits_as_long_as_it_is_told(wiki):
    wiki.trouble = {2: (429, "7", "Too many requests"), 3: (200, "5", {"error": {"code": "maxlag", "lag": 9}})}.get
    call_command("fetch_texts")
    assert (wiki.waits, fetched()) == ([7, 5], FETCHED)


@pytest.mark.parametrize("code", ["concurrency-limit", "cirrussearch-too-busy-error"])
def test_a_busy_parser_or_search_is_asked_again(wiki, code):
    wiki.trouble = {2: (200, None, {"error": {"code": code}})}.get
    call_command("fetch_texts")
    assert (wiki.waits, fetched()) == ([5], FETCHED)


def test_a_redirect_is_followed_only_on_the_configured_server(wiki, wikibase):
    wiki.trouble = {1: (301, "/moved?action=query&titles=X", ""), 3: (301, wikibase.api_url, "")}.get
    with pytest.raises(CommandError, match=f"другой сервер, {wikibase.api_url}. .*SVOD_WIKISOURCE_URL"):
        call_command("fetch_texts")
    assert len(wiki.requests) == 3 and not wikibase.requests


@pytest.mark.parametrize(("trouble", "cause"), [((429, "3600", ""), "перегружен"), ((403, None, ""), "HTTP 403")])
def test_a_fetch_that_is_stopped_keeps_whole_works_and_resumes(wiki, trouble, cause):
    wiki.trouble = lambda number: trouble if number > 12 else None
    with pytest.raises(CommandError, match=cause):
        call_command("fetch_texts")
    assert set() < set(fetched().items()) < set(FETCHED.items())
    wiki.trouble = lambda number: None
    call_command("fetch_texts")
    assert fetched() == FETCHED


def test_the_button_fetches_in_rounds(wiki, client_of, curator, run_jobs, monkeypatch):
    monkeypatch.setattr("webapp.curation.texts.fetching.ROUND_SECONDS", 0)
    client, texts = client_of(curator), reverse("admin:curation_texts", args=["literature"])
    client.post(texts, {"fetch": ""})
    assert client.post("/api/v1/bases/literature/text-imports/wikisource/").json()["id"] == TextImport.objects.get().pk
    run_jobs()
    assert (len(fetched()), TextImport.objects.get().is_open) == (1, True)
    for _ in range(10):
        run_jobs()
    assert fetched() == FETCHED
    assert "Новых текстов: 6. Не найдено: 2." in client.get(texts).text
