"""The ways in which `limits` hands an input to Svod. Each returns the status and the words that the user gets."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from benchmarks.installation import Site
from benchmarks.settled import finished_job

Said = tuple[str, str]
Door = Callable[[Site, Any], Said]
File = tuple[str, bytes]

_NOTICE = re.compile(r'<(\w+)[^>]*(?:role="alert"|class="errornote)[^>]*>(.*?)</\1>', re.DOTALL)


@dataclass(frozen=True)
class Command:
    """The file's name follows the `arguments`."""

    arguments: tuple[str, ...]

    def on(self, file: File, folder: Path) -> list[str]:
        (folder / file[0]).write_bytes(file[1])
        return [*self.arguments, file[0]]


def essay_file(site: Site, file: File) -> Said:
    return _followed(site, site.api.post("essays/", files={"file": file}))


def essay_text(site: Site, text: str) -> Said:
    return _followed(site, site.api.post("essays/", json={"text": text}))


def essay_page(site: Site, file: File) -> Said:
    return _shown(site, site.pages.post("/", files={"file": file}))


def class_files(site: Site, files: list[File]) -> Said:
    sent = site.api.post(f"assignments/{new_assignment(site)}/upload/", files=[("files", file) for file in files])
    if not sent.is_success:
        return _told(sent)
    return _outcome(sent, finished_job(site.api, sent, f"essays/{sent.json()['essays'][0]['id']}/"))


def class_page(site: Site, files: list[File]) -> Said:
    address = f"/assignments/{new_assignment(site)}/upload/"
    return _shown(site, site.pages.post(address, files=[("files", file) for file in files]))


def question(site: Site, text: str) -> Said:
    return _told(site.api.post("ask/", json={"question": text}))


def question_page(site: Site, text: str) -> Said:
    return _shown(site, site.pages.get("/ask/", params={"q": text}))


def chat_turn(site: Site, text: str) -> Said:
    conversation = site.api.post("chat/conversations/", json={}).json()["id"]
    return _told(site.api.post(f"chat/conversations/{conversation}/messages/", json={"text": text}))


def summary(site: Site, documents: list[str]) -> Said:
    return _told(site.api.post("summarize/", json={"documents": documents}))


def summary_page(site: Site, file: File) -> Said:
    fields = {"length": "100", "unit": "words", "method": "best"}
    return _shown(site, site.pages.post("/summarize/", data=fields, files={"files": file}))


def linking(site: Site, text: str) -> Said:
    return _told(site.api.post("link/", json={"text": text}))


def linking_page(site: Site, text: str) -> Said:
    return _shown(site, site.pages.post("/link/", data={"text": text}))


def table_import(site: Site, file: File) -> Said:
    return _followed(site, site.api.post("bases/limits/imports/", files={"file": file}))


def import_page(site: Site, file: File) -> Said:
    return _shown(site, site.pages.post("/admin/store/knowledgebase/history/imports/", files={"file": file}))


def text_import(site: Site, file: File) -> Said:
    return _followed(site, site.api.post("bases/limits/text-imports/", files={"file": file}))


def graph_import(site: Site, file: File) -> Said:
    return _followed(site, site.api.post("bases/limits/graph-imports/", files={"file": file}))


def entry(site: Site, fields: dict[str, Any]) -> Said:
    return _told(site.api.post("bases/history/entities/", json={"type": "event", "names": [{"text": "Пир"}]} | fields))


def scenario_page(site: Site, text: str) -> Said:
    fields = {"name": "long", "text": text, "save": "1"}
    return _shown(site, site.pages.post("/admin/scenarios/storedscenario/add/", data=fields))


def sparql(site: Site, query: str) -> Said:
    return _told(site.api.post("bases/history/sparql/", data={"query": query}))


def until_refused(site: Site, request: tuple[str, str, int]) -> Said:
    method, address, most = request
    responses = (site.api.request(method, address, json={}) for _ in range(most))
    return next((_told(each) for each in responses if not each.is_success), ("200", ""))


def new_assignment(site: Site) -> str:
    school_class = site.api.post("classes/", json={"name": "9 Б"}).json()["id"]
    return site.api.post("assignments/", json={"school_class": school_class, "title": "Эссе"}).json()["id"]


def _told(response: httpx.Response) -> Said:
    if response.is_success:
        return str(response.status_code), ""
    if "json" not in response.headers["Content-Type"]:
        return str(response.status_code), response.text
    field, problem = next(iter(response.json().items()))
    return str(response.status_code), problem if field == "detail" else f"{field}: {problem}"


def _followed(site: Site, response: httpx.Response) -> Said:
    return _outcome(response, finished_job(site.api, response)) if response.is_success else _told(response)


def _outcome(response: httpx.Response, job: dict[str, Any]) -> Said:
    """Each kind of job has its own place for what went wrong."""
    faults = [job.get("failure"), job.get("error"), *(job.get("outcome") or {}).get("errors", ())]
    faults += [remark["message"] for remark in (job.get("preview") or {}).get("errors", ())]
    return f"{response.status_code}, {job.get('status') or job['state']}", next(filter(None, faults), "")


def _shown(site: Site, response: httpx.Response) -> Said:
    page = response
    if response.is_redirect:  # The message travels in a cookie.
        cookies = [site.pages.headers["Cookie"], *(f"{name}={value}" for name, value in response.cookies.items())]
        page = site.pages.get(response.headers["Location"], headers={"Cookie": "; ".join(cookies)})
    notice = _NOTICE.search(page.text)
    return str(response.status_code), html.unescape(re.sub("<.*?>", " ", notice[2])) if notice else ""
