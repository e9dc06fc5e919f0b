"""Prometheus metrics. Requests are counted by the site; queues and workers are read from the database."""

import os
import time
from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from drf_spectacular.utils import extend_schema
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from webapp.api.views.common import AnyAccept
from webapp.middleware import Handler
from webapp.operating.queues import loads, warm_workers

_REQUESTS = Histogram("svod_request_seconds", "The time that requests take.", ["view", "status"])


def timed_requests(get_response: Handler) -> Handler:
    def timed(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        view = request.resolver_match.view_name if request.resolver_match else ""  # A path may hold a name or a token.
        _REQUESTS.labels(view, response.status_code).observe(time.perf_counter() - started)
        return response

    return timed


class _Queues(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        jobs = GaugeMetricFamily("svod_jobs", "Jobs that are not done.", labels=["kind", "queue", "state"])
        waits = GaugeMetricFamily("svod_job_wait_seconds", "The longest present wait.", labels=["kind", "queue"])
        workers = GaugeMetricFamily("svod_workers", "Warm workers that serve the queue.", labels=["queue"])
        for load in loads():
            labels = [load.kind._meta.label_lower, load.queue]
            waits.add_metric(labels, load.longest_wait)
            for state in ("waiting", "running", "failed"):
                jobs.add_metric([*labels, state], getattr(load, state))
        for queue, count in warm_workers().items():
            workers.add_metric([queue], count)
        yield from (jobs, waits, workers)


class _IsAdministrator(BasePermission):
    def has_permission(self, request: Request, view: APIView) -> bool:
        return request.user.is_superuser


@extend_schema(exclude=True)
class Metrics(APIView):
    permission_classes = [_IsAdministrator]
    content_negotiation_class = AnyAccept

    def get(self, request: Request) -> HttpResponse:
        requests = MultiProcessCollector(None) if "PROMETHEUS_MULTIPROC_DIR" in os.environ else REGISTRY
        return HttpResponse(generate_latest(requests) + generate_latest(_Queues()), content_type=CONTENT_TYPE_LATEST)
