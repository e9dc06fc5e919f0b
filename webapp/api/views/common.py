"""What the desk's endpoints share."""

from collections.abc import Callable
from typing import Any, cast

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import mixins, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response

from essays.files.refusals import RefusedEssay
from webapp.accounts.models import User

REFUSED = OpenApiResponse(OpenApiTypes.OBJECT, "`detail`, or the name of a field, says what is wrong.")


class AnyAccept(DefaultContentNegotiation):
    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


def download(view: Callable[..., Any]) -> Callable[..., Any]:
    """An action that answers with a file, whatever the client says that it accepts."""
    described = extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY, 400: REFUSED})
    return described(action(["get"], detail=True, content_negotiation_class=AnyAccept)(view))


class DeskViewSet(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet):
    @property
    def teacher(self) -> User:
        return cast(User, self.request.user)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, RefusedEssay | ValidationError):
            exc = ParseError(exc.args[0])
        return super().handle_exception(exc)

    def validated(self, kind: type[serializers.BaseSerializer], partial: bool = False) -> dict[str, Any]:
        serializer = kind(data=self.request.data, partial=partial, context=self.get_serializer_context())
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data

    def narrowed(self, rows: QuerySet[Any], parameter: str) -> QuerySet[Any]:
        """By the id in this query parameter, if there is one."""
        if chosen := self.request.query_params.get(parameter):
            return rows.filter(**{parameter: serializers.UUIDField().run_validation(chosen)})
        return rows

    def current(self, code: int = status.HTTP_200_OK) -> Response:
        """The object as it is after a change."""
        return Response(self.get_serializer(self.get_object()).data, code)
