import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event, current_thread

import pytest

from kbqa.neural.batching import Batcher


class Card:
    """Holds its first batch until the other callers wait. A text with «!» fails, and so does a batch too large."""

    def __init__(self, most_tokens, most_rows=99):
        self.batcher, self.most_rows = Batcher(self.run, most_tokens), most_rows
        self.batches, self.started, self.free = [], Event(), Event()

    def run(self, batch):
        self.batches.append(batch)
        self.started.set()
        self.free.wait(10)
        if "!" in "".join(batch) or len(batch) > self.most_rows:
            raise ValueError(batch)
        return [text.upper() for text in batch]

    def asked(self, first, *others):
        with ThreadPoolExecutor(1 + len(others)) as pool:
            futures = [pool.submit(self.batcher, first)]
            self.started.wait(10)
            for inputs in others:
                waiting = len(self.batcher._turns)
                futures.append(pool.submit(self.batcher, inputs))
                while len(self.batcher._turns) == waiting:
                    time.sleep(0.001)
            self.free.set()
        return futures


def test_a_lone_caller_runs_at_once_in_its_own_thread_the_longest_first():
    batches = []
    batcher = Batcher(lambda batch: batches.append((current_thread(), batch)) or batch, 6)

    assert batcher(["a", "ccc", "bb", "d" * 9]) == ["a", "ccc", "bb", "d" * 9]
    assert batches == [(current_thread(), batch) for batch in (["d" * 9], ["ccc", "bb"], ["a"])]
    assert batcher([]) == []


def test_callers_who_arrive_during_a_batch_share_the_next():
    card = Card(100)

    futures = card.asked(["first"], ["a", "ccc"], ["bb"], ["dddd"])

    assert card.batches == [["first"], ["dddd", "ccc", "bb", "a"]]
    assert [each.result() for each in futures] == [["FIRST"], ["A", "CCC"], ["BB"], ["DDDD"]]


def test_a_question_does_not_wait_for_an_import():
    card = Card(40)

    passages, question = card.asked(["text"] * 1000, ["why?"])

    assert "why?" in card.batches[1] and len(card.batches) == 101
    assert (passages.result(), question.result()) == (["TEXT"] * 1000, ["WHY?"])


def test_a_bad_input_fails_only_its_caller():
    card = Card(100)

    _, before, bad, after = card.asked(["first"], ["a", "b"], ["c", "oh!", "d"], ["eeee"])

    assert (before.result(), after.result()) == (["A", "B"], ["EEEE"])
    assert bad.exception().args == (["oh!"],)
    assert card.batcher(["next"]) == ["NEXT"]


def test_a_batch_that_does_not_fit_in_memory_is_halved():
    [future] = Card(100, most_rows=2).asked(list("abcdefg"))

    assert future.result() == list("ABCDEFG")


def test_an_interrupt_leaves_the_model_free():
    def run(batch):
        if batch == ["stop"]:
            raise KeyboardInterrupt
        return batch

    batcher = Batcher(run, 4)
    with pytest.raises(KeyboardInterrupt):
        batcher(["stop", "a"])

    assert batcher(["b"]) == ["b"]


def test_a_crowd_gets_its_own_results_from_batches_within_the_budget():
    card, random = Card(30), Random(0)
    card.free.set()
    calls = [[f"{call}x" * random.randint(1, 4) for _ in range(random.randint(0, 20))] for call in range(300)]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(card.batcher, calls)) == [[text.upper() for text in texts] for texts in calls]
    assert max(len(batch) * len(batch[0]) for batch in card.batches) <= 30
