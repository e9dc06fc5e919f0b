"""What a worker loads so that no user waits for it: before it takes calls, and the rarer things while it serves."""

from functools import partial

from kbqa.builtin import BASES
from kbqa.neural.entailment import entailment
from kbqa.neural.reranking import relevance
from kbqa.neural.spans import likely_spans
from webapp.asking import answering
from webapp.chat import replying
from webapp.jobs.worker import Step, start_warming
from webapp.linking.finding import link_text
from webapp.summaries.orders import Order, fulfil

# Each has a name that the built-in bases lack, which is then sought by its meaning.
_TEXTS = ("Его издало Общество Дальних Странствий.", "It is sold at the Far Harbour Market.", "普希金出生在莫斯科。")


def _warm_texts() -> None:
    for text in _TEXTS:
        fulfil(Order((text,)))
        link_text(text, BASES)


def _warm_generator() -> None:
    from dialog.generation import wording  # A heavy import.

    wording.warm_up()


MEANWHILE: list[Step] = [
    partial(relevance, [_TEXTS[:2]]),
    partial(likely_spans, _TEXTS[0], _TEXTS[:1]),
    _warm_texts,
    partial(entailment, [_TEXTS[:2]]),
    _warm_generator,
]
BEFORE_CALLS: list[Step] = [answering.warm_up, replying.warm_up, lambda: start_warming(*MEANWHILE)]
