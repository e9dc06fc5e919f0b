"""The chat in OpenAI's protocol. The client keeps the conversation, so the database holds nothing of it."""

import json
import re
import time
from collections.abc import Iterator
from hashlib import sha256
from typing import Any, NoReturn
from uuid import uuid4

from django.core.cache import cache
from django.http import StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response

from webapp.accounts.askers import CALL_ERRORS, AskersView
from webapp.api.views.common import REFUSED, AnyAccept
from webapp.asking.bases import chosen_bases, offered_bases
from webapp.chat.replying import MAX_MESSAGE_CHARACTERS, Mind, Reply, message_of, replies_to, source_lines, to_json
from webapp.jobs.calls import call, refusals

MODEL = "svod"
MOST_MESSAGES = 2000
REPLAYED = 20
_KEPT_SECONDS = 3600
_ERROR_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}
_ERROR_CODES = {"authentication_failed": "invalid_api_key", "model_not_found": "model_not_found"}


@extend_schema_field(OpenApiTypes.ANY)
class ContentField(serializers.Field):
    """A string, or a list of parts, of which only text is read."""

    def to_internal_value(self, data: Any) -> str:
        parts = data if isinstance(data, list) else [{"text": data}]
        texts = [part.get("text", "") if isinstance(part, dict) else None for part in parts]
        if not all(isinstance(text, str) for text in texts):
            raise serializers.ValidationError(_("The content is neither a string nor a list of parts."))
        return "\n".join(map(str, texts))


class CompletionMessageSerializer(serializers.Serializer):
    role = serializers.CharField(help_text="Only the messages of `user` are read.")
    content = ContentField(default=None, allow_null=True)


class StreamOptionsSerializer(serializers.Serializer):
    include_usage = serializers.BooleanField(default=False, allow_null=True)


class CompletionRequestSerializer(serializers.Serializer):
    model = serializers.CharField(
        default=MODEL, help_text="`svod/NAME,NAME` names bases; any other, the built-in ones."
    )
    messages = serializers.ListField(child=CompletionMessageSerializer(), min_length=1, max_length=MOST_MESSAGES)
    stream = serializers.BooleanField(default=False, allow_null=True)
    stream_options = StreamOptionsSerializer(default=None, allow_null=True)
    n = serializers.IntegerField(default=1, allow_null=True, min_value=1, max_value=1)
    response_format = serializers.DictField(default=None, allow_null=True, help_text="Only of the type `text`.")
    tool_choice = serializers.JSONField(default=None, allow_null=True, help_text="Only `auto` or `none`.")

    # Other options may be ignored. These two promise the client a reply that it can parse.
    def validate_response_format(self, given: dict[str, Any] | None) -> None:
        if given and given.get("type") != "text":
            raise serializers.ValidationError(_("Svod replies only in text, and calls no tools."))

    def validate_tool_choice(self, given: Any) -> None:
        if given not in (None, "auto", "none"):
            raise serializers.ValidationError(_("Svod replies only in text, and calls no tools."))


class OpenAiView(AskersView):
    content_negotiation_class = AnyAccept
    parser_classes = [JSONParser]

    def handle_exception(self, exc: Exception) -> Response:
        response = super().handle_exception(exc)
        field, problem = next(iter(response.data.items()))
        param = None if field in ("detail", "non_field_errors") else field
        status, code = response.status_code, _ERROR_CODES.get(getattr(problem, "code", ""))
        kind = _ERROR_TYPES.get(status, "invalid_request_error" if status < 500 else "server_error")
        response.data = {"error": {"message": _in_words(problem, param), "type": kind, "param": param, "code": code}}
        return response


@extend_schema(exclude=True)
class Elsewhere(OpenAiView):
    """A client shows an error's message only if it has OpenAI's shape."""

    def http_method_not_allowed(self, request: Any, *args: Any, **kwargs: Any) -> NoReturn:
        raise NotFound(_("Svod serves only /v1/chat/completions and /v1/models."))


class Models(OpenAiView):
    @extend_schema(operation_id="openai_models", tags=["chat"], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """`svod` talks over the built-in bases, and `svod/NAME` over one base."""
        return Response({"object": "list", "data": list(_models().values())})


class OneModel(OpenAiView):
    @extend_schema(operation_id="openai_model", tags=["chat"], responses={200: OpenApiTypes.OBJECT, 404: REFUSED})
    def get(self, request: Request, model: str) -> Response:
        """One of the listed models."""
        if not (found := _models().get(model)):
            raise NotFound(_("There is no such model. /v1/models lists them."), "model_not_found")
        return Response(found)


class Completions(OpenAiView):
    @extend_schema(
        operation_id="openai_chat_completions",
        tags=["chat"],
        request=CompletionRequestSerializer,
        responses={200: OpenApiTypes.OBJECT, **CALL_ERRORS},
    )
    def post(self, request: Request) -> HttpResponseBase:
        """OpenAI's chat completion. The reply ends with its sources, and the field `svod` holds the evidence."""
        serializer = CompletionRequestSerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        fields = serializer.validated_data
        said = [each["content"] or "" for each in fields["messages"] if each and each["role"] == "user"]
        if not said:
            raise serializers.ValidationError({"messages": _("There is no message with the role “user”.")})
        reply = _reply(said, fields["model"], request.user.pk)
        content = "\n\n".join(filter(None, [reply.text, "\n".join(source_lines(reply))]))
        head: dict[str, Any] = {"id": f"chatcmpl-{uuid4().hex}", "created": int(time.time()), "model": fields["model"]}
        heard, told = sum(len(text.split()) for text in said), len(content.split())
        usage = {"prompt_tokens": heard, "completion_tokens": told, "total_tokens": heard + told}
        if fields["stream"]:
            wants_usage = (fields["stream_options"] or {}).get("include_usage")
            chunks = _chunks(content, reply, usage if wants_usage else None)
            head |= {"object": "chat.completion.chunk"} | ({"usage": None} if wants_usage else {})
            events = (json.dumps(head | chunk) for chunk in chunks)
            lines = (f"data: {event}\n\n" for event in [*events, "[DONE]"])
            return StreamingHttpResponse(lines, content_type="text/event-stream", headers={"Cache-Control": "no-cache"})
        message = {"role": "assistant", "content": content, "refusal": None}
        choices = [{"index": 0, "message": message, "logprobs": None, "finish_reason": "stop"}]
        return Response(
            head | {"object": "chat.completion", "choices": choices, "usage": usage, "svod": to_json(reply)}
        )


def _models() -> dict[str, dict[str, Any]]:
    names = [MODEL, *(f"{MODEL}/{base.name}" for base in offered_bases())]
    return {name: {"id": name, "object": "model", "created": 0, "owned_by": MODEL} for name in names}


def _in_words(problem: Any, place: str | None) -> str:
    """The first of a serializer's nested errors, as in `messages.0.content: …`."""
    if isinstance(problem, dict):
        key, inner = next(iter(problem.items()))
        return _in_words(inner, place if key == "non_field_errors" else f"{place}.{key}")
    if isinstance(problem, list):
        return _in_words(problem[0], place)
    return f"{place}: {problem}" if place else str(problem)


def _reply(said: list[str], model: str, user: object) -> Reply:
    """The state after the earlier messages is cached. Without it, saying the last of them again restores it."""
    with refusals():
        bases = chosen_bases(model.removeprefix(f"{MODEL}/").split(",") if model.startswith(f"{MODEL}/") else ())
        last = message_of(said[-1])
        mind = cache.get(_key(user, bases, said[:-1]))
        earlier = [] if mind else [text for text in said[-REPLAYED:-1] if any(map(str.isalnum, text[:100]))]
        messages = [*(message_of(text[:MAX_MESSAGE_CHARACTERS]) for text in earlier), last]
        replies, mind = call(replies_to, messages, mind or Mind(), bases)
    cache.set(_key(user, bases, said), mind, _KEPT_SECONDS)
    return replies[-1]


def _key(*parts: object) -> str:
    return f"chat:{sha256(json.dumps(parts, default=str).encode()).hexdigest()}"


def _chunks(content: str, reply: Reply, usage: dict[str, int] | None) -> Iterator[dict[str, Any]]:
    def chunk(delta: dict[str, str], finish: str | None = None) -> dict[str, Any]:
        return {"choices": [{"index": 0, "delta": delta, "logprobs": None, "finish_reason": finish}]}

    yield chunk({"role": "assistant", "content": ""})
    yield from (chunk({"content": word}) for word in re.findall(r"\s*\S+", content))
    yield chunk({}, "stop") | {"svod": to_json(reply)}
    if usage:
        yield {"choices": [], "usage": usage}
