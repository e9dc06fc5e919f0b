"""Tells a waiting request that its call is done, so that it need not poll. A lost ring costs it a second."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from uuid import UUID

from django.conf import settings
from redis import Redis, RedisError

_UNHEARD_SECONDS = 60

_events: dict[UUID, threading.Event] = {}


@contextmanager
def listening(call: UUID) -> Iterator[Callable[[float], bool]]:
    """Gives a function that waits for so many seconds at most, and says whether the bell rang."""
    _events[call] = event = threading.Event()
    try:
        yield partial(_wait_on_redis, call) if settings.REDIS_URL else event.wait
    finally:
        del _events[call]


def ring(call: UUID) -> None:
    if settings.REDIS_URL:
        with suppress(RedisError):
            together = redis().pipeline()
            together.rpush(_key(call), 1)
            together.expire(_key(call), _UNHEARD_SECONDS)
            together.execute()
    elif event := _events.get(call):
        event.set()


@cache
def redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=3)


def _wait_on_redis(call: UUID, seconds: float) -> bool:
    try:
        return redis().blpop([_key(call)], seconds) is not None
    except RedisError:
        time.sleep(seconds)
        return False


def _key(call: UUID) -> str:
    return f"svod:done:{call}"
