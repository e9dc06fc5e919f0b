"""Svod's own model-written conversations and sentences. Reading them needs no database."""

from pathlib import Path

from kbqa.evaluation.datasets import Datasets, Record

NAME = "conversations"


def own_conversations(data: Datasets) -> list[Record]:
    return own_records(NAME, data)


def own_records(name: str, data: Datasets) -> list[Record]:
    parts = ("dev", "held-out") if data.part == "all" else (data.part,)
    own = Datasets(Path(__file__).parent, "all", data.limit)
    return [record for part in parts for record in own.records(own.folder.name, f"{name}.{part}")]
