"""The Celery application: on Redis when it is configured, in memory otherwise."""

from typing import Any

from celery import Celery
from django.conf import settings
from kombu.transport import memory


class MemoryTransport(memory.Transport):
    """kombu's own polls. Each worker here takes from one queue, so it can block on it and wake at once."""

    class Channel(memory.Channel):
        def _get(self, queue: str, timeout: float | None = None) -> Any:
            return self._queue_for(queue).get(timeout=1)


def make_app() -> Celery:
    app = Celery("svod", set_as_current=False, fixups=[])  # The Django fixup closes connections, as the task does.
    app.conf.update(
        broker_url=settings.REDIS_URL or "localhost",
        broker_transport=None if settings.REDIS_URL else MemoryTransport,
        broker_transport_options=(
            {"socket_connect_timeout": 2, "socket_timeout": 3, "max_retries": 0}
            if settings.REDIS_URL
            else {"polling_interval": 0.001}
        ),
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_channel_error_retry=True,  # In a failover, Redis answers READONLY for a while.
        task_publish_retry=False,  # A page must not wait for a broker that is down: the sweep sends again.
        task_ignore_result=True,
        worker_enable_remote_control=False,
        worker_prefetch_multiplier=1,
    )
    return app


app = make_app()


def backlog(queue: str) -> int:
    """How many messages wait in the broker."""
    with app.pool.acquire(block=True) as broker:
        return broker.default_channel.queue_declare(queue=queue).message_count
