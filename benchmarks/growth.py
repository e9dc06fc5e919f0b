"""The processor time and memory of a site at the usual size and at ten times it: neither may grow faster.

`--only essay,class,base,conversation` picks the parts.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, cycle, islice

import httpx

from benchmarks.installation import Site
from benchmarks.limit_doors import new_assignment
from benchmarks.settled import finished_job, settled_site, wait_until_idle
from benchmarks.usage import cpu_seconds, forget_peak, peak_mb, resident_mb
from essays.evaluation.datasets import essays_of
from kbqa.evaluation.datasets import Datasets
from tests.oversized import archive
from tests.servers import wait_for

FACTOR = 10
CLASS_ESSAYS, BASE_ROWS, CONVERSATION_TURNS = 30, 1000, 20
_REPEATS = 5  # Of a short step, since Linux counts a process's time in hundredths of a second.
_EVENTS = ("Битва при", "Съезд в", "Договор в", "Восстание в", "Пожар в")
_SYLLABLES = [first + second for first in "бвгдзклмнпрст" for second in "аеиоу"]
_WRITERS = ("Пушкина", "Гоголя", "Чехова", "Тургенева", "Лермонтова", "Блока", "Бунина", "Есенина")
_TURNS = ("Расскажи про {}", "Когда он родился?", "Я люблю {}", "Что мне почитать?", "Какие произведения он написал?")

Step = tuple[str, Callable[[], object], int]  # Its name, the work, and how many times the work does it.


@dataclass(frozen=True)
class Result:
    """Seconds are the processor's. Megabytes are what the site took at its peak on top of what it had."""

    step: str
    usual_seconds: float
    tenfold_seconds: float
    times: float
    usual_mb: int
    tenfold_mb: int


def run(data: Datasets) -> Iterator[Result]:
    texts = {
        subject: [each["text"] for each in essays_of(data.whole(), subject)] for subject in ("history", "literature")
    }
    parts: dict[str, Callable[[Site, int], Iterator[Step]]] = {
        "essay": partial(_essays, texts),
        "class": partial(_class, texts["history"]),
        "base": _base,
        "conversation": _conversation,
    }
    with settled_site(data.cache) as (site, _environment):
        for part in data.only or parts:
            usual, tenfold = ([_measured(site, *step) for step in parts[part](site, scale)] for scale in (1, FACTOR))
            for (name, seconds, megabytes), (_name, more_seconds, more) in zip(usual, tenfold, strict=True):
                yield Result(name, seconds, more_seconds, round(more_seconds / max(seconds, 0.001), 1), megabytes, more)


def _measured(site: Site, name: str, work: Callable[[], object], times: int) -> tuple[str, float, int]:
    forget_peak(pid := site.process.pid)
    cpu, before = cpu_seconds(pid), resident_mb(pid)
    work()
    return name, round((cpu_seconds(pid) - cpu) / times, 3), max(peak_mb(pid) - before, 0)


def _fetching(name: str, client: httpx.Client, *addresses: str, repeats: int = _REPEATS) -> Step:
    if repeats > 1:
        client.get(addresses[0])  # The first may load a template or a library.
    every = addresses * repeats
    return name, lambda: [client.get(address).raise_for_status() for address in every], len(every)


def _essays(texts: dict[str, list[str]], site: Site, scale: int) -> Iterator[Step]:
    """The same essays, one by one and then joined in tens."""
    for subject, every in texts.items():
        sent = ["\n".join(every[start : start + scale]) for start in range(0, 2 * FACTOR, scale)]
        check = partial(_checked, site.api, subject, sent)
        ids = check()  # So that both sizes find their words in the caches.
        yield f"An essay on {subject}: the check", check, len(sent)
        yield _fetching(f"An essay on {subject}: its page", site.pages, *(f"/essays/{id}/" for id in ids))
        yield _fetching(f"An essay on {subject}: .docx", site.api, *(f"essays/{id}/docx/" for id in ids), repeats=2)


def _checked(api: httpx.Client, subject: str, texts: list[str]) -> list[str]:
    return [finished_job(api, api.post("essays/", json={"text": text, "subject": subject}))["id"] for text in texts]


def _class(texts: list[str], site: Site, scale: int) -> Iterator[Step]:
    """The usual class is every tenth essay of the large one."""
    chosen = islice(cycle(texts), 0, FACTOR * CLASS_ESSAYS, FACTOR // scale)
    pile = archive({f"Ученик {number}.txt": text for number, text in enumerate(chosen)})
    address = f"assignments/{new_assignment(site)}/"

    def upload() -> None:
        site.api.post(f"{address}upload/", files={"files": ("class.zip", pile)}).raise_for_status()
        wait_for(lambda: not site.api.get(address).json()["progress"]["open"], 600, 0.5)

    yield f"A class of {CLASS_ESSAYS}: from upload to the last report", upload, 1
    yield _fetching("A class: the register, with common errors and passages", site.pages, f"/{address}")
    for name, export in (("marks as .xlsx", "xlsx"), ("copies to print", "print"), ("copies as .docx", "docx")):
        yield _fetching(
            f"A class: {name}", site.api, f"{address}{export}/", repeats=1 if export == "docx" else _REPEATS
        )


def _base(site: Site, scale: int) -> Iterator[Step]:
    """A table of invented events, each with a date and a person."""
    api, base, chance, edits = site.api, f"rows-{scale}", random.Random(scale), count(1)

    def word() -> str:
        return "".join(chance.choices(_SYLLABLES, k=4)).capitalize()

    rows = [
        (f"{chance.choice(_EVENTS)} {word()}ске", chance.randint(1100, 1990), f"Иван {word()}нов")
        for _ in range(BASE_ROWS * scale)
    ]
    table = "\n".join(";".join(map(str, row)) for row in rows).encode()

    def load() -> None:
        sent = api.post(f"bases/{base}/imports/", files={"file": ("events.csv", table)})
        finished_job(api, sent)
        api.post(f"{sent.headers['Location']}apply/").raise_for_status()
        if (status := finished_job(api, sent)["status"]) != "applied":
            raise SystemExit(f"The import ended as {status}.")
        wait_until_idle(site.process.pid)

    def ask(*events: tuple[str, int, str]) -> None:
        for name, year, _person in events:
            asked = api.post("ask/", json={"question": f"В каком году было событие «{name}»?", "bases": [base]})
            if str(year) not in asked.raise_for_status().json()["sentence"]:
                raise SystemExit(f"The year of «{name}» was not found.")

    def edit() -> None:
        found = api.get(f"bases/{base}/entities/", params={"q": rows[0][0]}).json()["results"][0]
        entity = api.get(address := f"bases/{base}/entities/{found['id']}/").json()
        api.put(address, json=entity | {"description": f"Правка {next(edits)}"}).raise_for_status()

    yield f"A base of {BASE_ROWS} rows: the import, with its preview", load, 1
    yield "A base: the first question, which indexes it", partial(ask, rows[0]), 1
    yield "A base: a question", partial(ask, *rows[1 : 1 + _REPEATS]), _REPEATS
    yield "A base: a search and an edit", edit, 1
    yield "A base: the question after an edit", partial(ask, rows[0]), 1


def _conversation(site: Site, scale: int) -> Iterator[Step]:
    every = (turn.format(writer) for writer in cycle(_WRITERS) for turn in _TURNS)
    id = site.api.post("chat/conversations/", json={}).json()["id"]

    def talk() -> None:
        for text in islice(every, CONVERSATION_TURNS * scale):
            site.api.post(f"chat/conversations/{id}/messages/", json={"text": text}).raise_for_status()

    yield f"A conversation of {CONVERSATION_TURNS} turns", talk, 1
    yield _fetching("A conversation: its page", site.pages, f"/chat/{id}/")
