"""The features that `doors` times: their inputs, their way through each door, and what a real result holds."""

import json
import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from httpx import Client, Response

from kbqa.evaluation.datasets import Datasets, Record

SIZES = ("small", "large")
GRAPHS = {"small": "kbqa/rubq", "large": "kbqa/metaqa"}
_POLL_PAUSE = 3  # Times a poll's own time, so that polls take little from the work that they wait for.

Visit = Callable[[Client, Record], Response]


@dataclass(frozen=True)
class Feature:
    """An input is a line of the command's file, and the body for the API. A real result matches `told` or `shown`."""

    inputs: Callable[[Datasets, str], list[Record]]
    told: str
    api: Visit
    shown: str = ""
    page: Visit | None = None
    command: tuple[str, ...] = ()
    most_repeats: int | None = None


def documents_asked(data: Datasets, size: str, count: int) -> list[Record]:
    """What the first questions are about: whole articles, or only the paragraphs that answer."""
    paragraphs = {each["documents"][0]: each["paragraph"] for each in _about_articles(data)[:count]}
    articles = [each for each in data.whole().records("text/rubq", "documents") if each["id"] in paragraphs]
    return articles if size == "large" else [each | {"text": paragraphs[each["id"]]} for each in articles]


def _about_articles(data: Datasets) -> list[Record]:
    """One question for each."""
    return list({each["documents"][0]: each for each in data.records("text/rubq") if each["answers"]}.values())


def _document_questions(data: Datasets, size: str) -> list[Record]:
    return [{"question": each["question"], "bases": ["texts"]} for each in _about_articles(data)]


def _on_the_graph(field: str, data: Datasets, size: str) -> list[Record]:
    """Of a question's translations, the first."""
    records = {each.get("group") or each["id"]: each for each in data.records(GRAPHS[size])[::-1] if each["in_graph"]}
    return [{field: each[field], "bases": ["graph"]} for each in reversed(records.values())]


def _texts(texts: Iterable[str], size: str, small: int, large: int) -> list[Record]:
    """Of so many characters each, and with no text in common."""
    whole, length = "\n".join(texts), small if size == "small" else large
    return [{"text": whole[at : at + length].strip()} for at in range(0, len(whole) - length, length)]


def _essays(data: Datasets, size: str) -> list[Record]:
    history = [each for each in data.records("essays/profacti_labelled", "essays") if each["subject"] == "history"]
    if size == "small":
        return [{"text": each["text"], "topic": each["topic"]} for each in history]
    return _texts((each["text"] for each in history), size, 0, 25_000)


def _news(data: Datasets, size: str) -> list[Record]:
    return _texts((each["text"] for each in data.records("kbqa/nerel")), size, 500, 10_000)


def _papers(data: Datasets, size: str) -> list[Record]:
    papers = (each["documents"][0] for each in data.records("text/ru_science"))
    return [{"documents": [each["text"]]} for each in _texts(papers, size, 5_000, 200_000)]


def _turns(data: Datasets, size: str) -> list[Record]:
    said = [turn["text"] for each in data.records("dialog/toloka_persona_ru") for turn in each["turns"]]
    if size == "small":
        return [{"turns": [each["question"]]} for each in data.records("text/rubq")]
    return [{"turns": [each["text"]]} for each in _texts(said, size, 0, 1_000)]


def _articles(data: Datasets, size: str) -> list[Record]:
    asked = {each["documents"][0] for each in _about_articles(data)[-100:]}
    articles = (each["text"] for each in data.whole().records("text/rubq", "documents") if each["id"] in asked)
    texts = _texts(articles, size, 3_000, 100_000)
    return [{"id": f"new-{at}", "title": f"Text {at}", **each, "bases": ["texts"]} for at, each in enumerate(texts)]


def _post(path: str) -> Visit:
    return lambda api, record: api.post(path, json=record)


def _look_up(path: str) -> Visit:
    return lambda pages, record: pages.get(path, params={"q": record["question"], "base": record["bases"]})


def _submit(path: str, fields: Callable[[Record], Record] = dict) -> Visit:
    return lambda pages, record: _page_at_rest(pages, pages.post(path, data=fields(record)))


def _until(is_over: Callable[[Response], Any], client: Client, address: Any) -> Response:
    while not is_over(response := client.get(address).raise_for_status()):
        time.sleep(_POLL_PAUSE * response.elapsed.total_seconds())
    return response


def _job(api: Client, accepted: Response) -> Response:
    return _until(lambda job: job.json()["state"] != "open", api, accepted.raise_for_status().headers["Location"])


def _page_at_rest(pages: Client, first: Response) -> Response:
    """Where a form leads. A page that waits for a worker reloads a part of itself."""
    if not first.is_redirect:
        return first
    return _until(
        lambda page: not re.search('hx-trigger="(load delay|every)', page.text), pages, first.headers["Location"]
    )


def _say(api: Client, record: Record) -> Response:
    conversation = api.post("chat/conversations/", json={}).raise_for_status().json()["id"]
    return api.post(f"chat/conversations/{conversation}/messages/", json={"text": record["turns"][0]})


def _upload(client: Client, path: str, record: Record) -> Response:
    return client.post(path, files={"file": ("new.jsonl", json.dumps(record).encode())})


def _import(api: Client, record: Record) -> Response:
    job = _job(api, _upload(api, "bases/texts/text-imports/", record))
    _until(lambda indexing: not indexing.json()["is_open"], api, "bases/texts/text-imports/indexing/")
    return job


def _question(inputs: Callable[[Datasets, str], list[Record]], source: str) -> Feature:
    shown = 'class="sentence (?!none)'
    return Feature(inputs, f'"source": "{source}"', _post("ask/"), shown, _look_up("/ask/"), ("ask", "--file"))


FEATURES = {
    "essay": Feature(
        _essays,
        '"verdict": "confirmed"',
        lambda api, record: _job(api, api.post("essays/", json=record)),
        'class="confirmed" width="[1-9]',
        _submit("/"),
        ("check_essay",),
    ),
    "graph-question": _question(partial(_on_the_graph, "question"), "graph"),
    "document-question": _question(_document_questions, "text"),
    "passage-search": Feature(_document_questions, '"highlights"', _post("passages/"), "<mark>", _look_up("/search/")),
    "linking": Feature(_news, '"entity": "', _post("link/"), 'id="entry-1"', _submit("/link/"), ("link", "--file")),
    "summary": Feature(
        _papers,
        r'"sentences": \[\{',
        _post("summarize/"),
        'id="summary"',
        _submit("/summarize/", lambda r: {"text": r["documents"][0], "length": 100, "unit": "words", "method": "best"}),
        ("summarize",),
    ),
    "chat": Feature(
        _turns,
        r'"skill": "\w',
        _say,
        'class="reply"',
        _submit("/chat/", lambda record: {"text": record["turns"][0]}),
        ("chat", "--file"),
    ),
    "sparql": Feature(
        partial(_on_the_graph, "query"),
        r'"bindings": \[\{|"boolean"',
        lambda api, record: api.post("bases/graph/sparql/", data={"query": record["query"]}),
    ),
    "import": Feature(
        _articles,
        r'"created": 1|"title": "Text \d',
        _import,
        r">Text \d",
        lambda pages, record: _page_at_rest(pages, _upload(pages, "/admin/store/knowledgebase/texts/texts/", record)),
        ("import_knowledge",),
        most_repeats=1,
    ),
}
