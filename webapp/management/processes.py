"""Spreads a long batch of Python's own work over the processor's cores."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import get_context, parent_process
from typing import TypeVar

from django.core.management import CommandError
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from webapp.cli import set_up

Item = TypeVar("Item")
Done = TypeVar("Done")


def map_in_processes(work: Callable[[Item], Done], items: Iterable[Item], count: int) -> Iterator[Done]:
    """In the items' order. `work` travels as a pickle."""
    with ProcessPoolExecutor(count, get_context("spawn"), partial(_start, get_language() or "")) as pool:
        try:
            yield from pool.map(work, items)
        except BrokenProcessPool as error:
            message = _("A process was killed, perhaps for lack of memory. With OMP_NUM_THREADS=1 only one is used.")
            raise CommandError(message) from error


def _start(language: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command takes Ctrl+C, and drops what is left.
    threading.Thread(target=_end_with_the_command, daemon=True).start()
    set_up(language)


def _end_with_the_command() -> None:
    """The pool's processes would wait forever for a command that was killed."""
    if command := parent_process():
        command.join()
        os._exit(1)
