"""The query operation of the SPARQL 1.1 Protocol, for one base."""

import threading
from codecs import getincrementaldecoder
from collections.abc import Sequence
from http import HTTPStatus
from typing import IO, Any

from django.conf import settings
from django.http import HttpResponse, QueryDict
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser, FormParser
from rest_framework.request import Request

from kbqa.store.errors import StoreError
from kbqa.store.rdf.local import LocalGraph
from kbqa.store.rdf.querying import GRAPH_TYPES, MAX_QUERY_LENGTH, TABLE_TYPES, run_query
from kbqa.store.rdf.snapshots import current_graph
from webapp.accounts.askers import AskersView
from webapp.api.views.common import REFUSED, AnyAccept
from webapp.curation.api.views import BASE
from webapp.curation.pages.common import base_or_404
from webapp.jobs.calls import RETRY_SECONDS, CallError

AT_ONCE = 2
_places = threading.BoundedSemaphore(AT_ONCE)
_RESPONSES = {(200, TABLE_TYPES[0]): OpenApiTypes.OBJECT, (200, GRAPH_TYPES[0]): OpenApiTypes.STR, 400: REFUSED}


class QueryParser(BaseParser):
    media_type = "application/sparql-query"

    def parse(self, stream: IO[bytes], media_type: Any = None, parser_context: Any = None) -> dict[str, str]:
        try:  # Incrementally, since an overlong query is cut, perhaps inside a letter.
            return {"query": getincrementaldecoder("utf-8-sig")().decode(stream.read(4 * MAX_QUERY_LENGTH + 8))}
        except UnicodeDecodeError as error:
            raise ParseError(_("Send the query in UTF-8.")) from error


class QuerySerializer(serializers.Serializer):
    query = serializers.CharField()


@extend_schema(tags=["graphs"], parameters=[BASE])
class Sparql(AskersView):
    """Runs a SELECT, ASK, CONSTRUCT or DESCRIBE query on the base, by the SPARQL 1.1 Protocol."""

    parser_classes = [FormParser, QueryParser]
    content_negotiation_class = AnyAccept

    @extend_schema(parameters=[OpenApiParameter("query", str, required=True)], responses=_RESPONSES)
    def get(self, request: Request, base: str) -> HttpResponse:
        return _answer(request, base, request.query_params)

    @extend_schema(
        request={FormParser.media_type: QuerySerializer, QueryParser.media_type: OpenApiTypes.STR}, responses=_RESPONSES
    )
    def post(self, request: Request, base: str) -> HttpResponse:
        return _answer(request, base, request.data)


def _answer(request: Request, base: str, given: Any) -> HttpResponse:
    if "update" in given:
        raise ParseError(_("The endpoint is read-only."))
    if {"default-graph-uri", "named-graph-uri"} & {*given, *request.query_params}:
        raise ParseError(_("A base is one graph. Leave out default-graph-uri and named-graph-uri."))
    if isinstance(given, QueryDict) and len(given.getlist("query")) > 1:
        raise ParseError(_("Send one query at a time."))
    serializer = QuerySerializer(data=given)
    serializer.is_valid(raise_exception=True)
    graph = None if hasattr(base_or_404(base), "remote") else current_graph(base)
    if not isinstance(graph, LocalGraph):
        raise ParseError(_("This base lies on another server. Send the query there."))
    if not _places.acquire(timeout=1):
        raise CallError(
            _("Too many requests. Wait a little and try again."), HTTPStatus.SERVICE_UNAVAILABLE, RETRY_SECONDS
        )
    try:
        types = _preferred(request, TABLE_TYPES), _preferred(request, GRAPH_TYPES)
        result = run_query(graph, serializer.validated_data["query"], settings.SPARQL_SECONDS, *types)
    except StoreError as error:
        raise ParseError(str(error)) from error
    finally:
        _places.release()
    return HttpResponse(result.body, f"{result.media_type}; charset=utf-8", headers={"Vary": "Accept"})


def _preferred(request: Request, offered: Sequence[str]) -> str:
    return request.get_preferred_type(offered) or offered[0]
