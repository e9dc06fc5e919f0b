"""Whether the thread carries the right entity over, with the set's own answers as Svod's and no base to lean on."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dialog.thread.following import after_question
from dialog.thread.records import Referent, Thread
from dialog.thread.rewriting import rewritten
from kbqa.answers import Item
from kbqa.evaluation.datasets import Datasets, Record
from kbqa.evaluation.results import Figure, percent
from kbqa.store.base import NO_BASE
from kbqa.store.rdf.graph import Graph
from kbqa.store.rdf.local import graph_of_base
from kbqa.text.languages import content_keys, words

CANARD, CONVQUESTIONS = "dialog/canard", "dialog/convquestions"
TARGET = 75.0


@dataclass(frozen=True)
class WrongEntity:
    id: str
    question: str
    carried: str
    wanted: str
    is_case = True


def measure(name: str, data: Datasets) -> Iterator[Figure | WrongEntity]:
    """A turn's history gives away its neighbours, so the parts are the set's own files: `train` to develop on."""
    files = {"dev": ["train"], "held-out": ["dev"], "all": ["train", "dev"]}[data.part]
    records = [record for file in files for record in Datasets(data.folder, "all", data.limit).records(name, file)]
    labels = json.loads(Path(__file__).with_name("convquestions.referents.json").read_text(encoding="utf-8"))
    graph, scores = graph_of_base("empty", NO_BASE), []
    for record in records:
        if wanted := _added_names(record) if name == CANARD else set(content_keys(labels.get(record["id"], ""))):
            carried = rewritten(record["question"], "en", _thread(record, name, graph), graph).carried
            text = carried.item.text if carried else ""
            scores.append(not wanted.isdisjoint(content_keys(text)))
            if not scores[-1]:
                yield WrongEntity(record["id"], record["question"], text, record["rewrite"] or " ".join(wanted))
    yield Figure(Path(name).name, "right entity carried over", percent(scores), len(scores), TARGET)


def _thread(record: Record, name: str, graph: Graph) -> Thread:
    """CANARD opens with an article's title and section, as a talk on a topic would."""
    thread, history = Thread(), record["history"]
    if name == CANARD:
        thread, history = thread.turned_to([Referent(Item(history[0]))]), history[2:]
    for question, answer in zip(history[::2], history[1::2], strict=True):
        answers = [Item(each.strip()) for each in answer.split(";")]
        thread = after_question(thread, question, rewritten(question, "en", thread, graph), "en", graph, (), answers)
    return thread


def _added_names(record: Record) -> set[str]:
    """The capitalised words that the human rewrite takes from the history."""
    names = {word.key for word in words(record["rewrite"])[1:] if word.text[0].isupper() and not word.is_stop}
    return names.difference(content_keys(record["question"])).intersection(content_keys(" ".join(record["history"])))
