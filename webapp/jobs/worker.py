"""Celery workers in threads of this process: one for each lane, so an import never holds up an essay, and a few for
the calls of the interactive lane, so neither holds up a question."""

import logging
import os
import socket
import sys
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial

from django.conf import settings
from django.db import connection
from django.utils.timezone import now

from kbqa.neural.errors import ModelUnavailable, warn_once
from webapp.jobs.calls import forget_abandoned_calls
from webapp.jobs.celery import make_app
from webapp.jobs.heap import give_back_free_memory, share_one_heap
from webapp.jobs.models import CALLS, Lane, Worker
from webapp.jobs.queue import sweep
from webapp.operating.retention import delete_expired

CALL_THREADS = 3  # A long summary or a slow remote base takes one, and the others go on.
WARMING_PATIENCE_SECONDS = 40  # A first start may download models for minutes, and many calls need none.
RETENTION_SECONDS = 3600
SWITCH_SECONDS = 0.001  # Beside a busy job, a question waits this long for Python's lock after each of its queries.

Step = Callable[[], object]

log = logging.getLogger(__name__)


def start_workers(lanes: Sequence[str], warm_up: Step, before_calls: Sequence[Step] = ()) -> list[threading.Thread]:
    """A job taken before the warm-up ends would load everything a second time, and a warm worker might have had it."""
    sys.setswitchinterval(SWITCH_SECONDS)
    share_one_heap()
    warming = start_warming(warm_up)
    workers, queues = [_start(lane, partial(_serve, lane, warming.join)) for lane in lanes], list(lanes)
    if Lane.INTERACTIVE in lanes:
        warming = start_warming(warming.join, *before_calls)
        serve_calls = partial(_serve, CALLS, partial(warming.join, WARMING_PATIENCE_SECONDS))
        workers += [_start(f"{CALLS}-{number}", serve_calls) for number in range(CALL_THREADS)]
        queues.append(CALLS)
    _start("sweep", partial(_sweep_forever, queues, warming))
    _start("retention", _expire_forever)
    return workers


def start_warming(*steps: Step) -> threading.Thread:
    """A step that fails is logged, and the next ones run."""
    return _start("warm-up", partial(_attempt, *steps))


def _serve(queue: str, wait_until_warm: Step) -> None:
    wait_until_warm()
    app = make_app()  # The choice of queues belongs to an app, so each worker has its own.
    app.set_current()  # For this thread. setup_worker_optimizations would name one app for the whole process.
    app.WorkController(
        hostname=f"{threading.current_thread().name}@{socket.gethostname()}",
        queues=[queue],
        pool="solo",
        concurrency=1,
        use_eventloop=False,  # Celery has one event loop a process, and none on Windows.
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()


def _start(name: str, target: Step) -> threading.Thread:
    thread = threading.Thread(target=target, name=name, daemon=True)
    thread.start()
    return thread


def _sweep_forever(queues: list[str], warming: threading.Thread) -> None:
    pause = settings.JOB_LEASE.total_seconds() / 3
    while True:
        is_warm = not warming.is_alive()
        _attempt(partial(_report_life, queues, is_warm), sweep, forget_abandoned_calls, give_back_free_memory)
        (time.sleep if is_warm else warming.join)(pause)


def _expire_forever() -> None:
    while True:
        _attempt(delete_expired)
        time.sleep(RETENTION_SECONDS)


def _report_life(queues: list[str], is_warm: bool) -> None:
    name = f"{socket.gethostname()}:{os.getpid()}"
    Worker.objects.update_or_create(name=name, defaults={"queues": queues, "is_warm": is_warm})
    Worker.objects.filter(seen_at__lt=now() - settings.JOB_LEASE).delete()


def _attempt(*steps: Step) -> None:
    for step in steps:
        try:
            step()
        except ModelUnavailable as error:
            warn_once("What needs a model will be refused.", error)
        except Exception:  # The database or the broker may be restarting.
            log.exception("%s failed", threading.current_thread().name)
    connection.close()
