"""Summaries through the REST API."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from webapp.accounts.askers import CALL_ERRORS, AskersView
from webapp.api.serializers.reports import SpanSerializer
from webapp.jobs.calls import call, refusals
from webapp.summaries.orders import MAX_CHARACTERS, METHODS, Order, fulfil, read_documents


def _line(help_text: str) -> serializers.CharField:
    return serializers.CharField(default="", allow_blank=True, allow_null=True, help_text=help_text)


class SummaryOrderSerializer(serializers.Serializer):
    id = serializers.CharField(default=None, allow_null=True, help_text="Comes back with the summary.")
    documents = serializers.ListField(
        child=serializers.CharField(allow_blank=True, trim_whitespace=False),
        default=list,
        help_text=f"Texts, up to {MAX_CHARACTERS} characters in all.",
    )
    files = serializers.ListField(
        child=serializers.FileField(), default=list, help_text="In a multipart request. They follow `documents`."
    )
    words = serializers.IntegerField(default=None, allow_null=True, help_text="The most words; by default 100.")
    share = serializers.FloatField(default=None, allow_null=True, help_text="Or the length as a share: 0.2.")
    title = _line("What the text is about.")
    query = _line("Summarise what the text says about this.")
    lang = _line("`ru`, `en` or `zh`; by default told from the text.")
    method = serializers.ChoiceField(METHODS, default="best")


class SummarySentenceSerializer(SpanSerializer):
    document = serializers.IntegerField(help_text="Counted from 0.")
    is_cut = serializers.BooleanField(help_text="Only a part of the sentence fits the length.")
    matches = SpanSerializer(many=True, help_text="Where the query's words are in the document.")


class SummarySerializer(serializers.Serializer):
    id = serializers.CharField(allow_null=True)
    summary = serializers.CharField(allow_blank=True)
    sentences = SummarySentenceSerializer(many=True)
    words = serializers.IntegerField()
    source_words = serializers.IntegerField()
    lang = serializers.CharField()
    seconds = serializers.FloatField()
    documents = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Only with `files`: the texts that offsets count in."
    )


class Summarize(AskersView):
    @extend_schema(request=SummaryOrderSerializer, responses={200: SummarySerializer, **CALL_ERRORS})
    def post(self, request: Request) -> Response:
        """Picks the sentences that sum up one or many documents. Nothing is kept."""
        serializer = SummaryOrderSerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        fields = serializer.validated_data
        with refusals():
            documents = (*fields["documents"], *read_documents((file.name, file) for file in fields["files"]))
            title, query, lang = (fields[name] or "" for name in ("title", "query", "lang"))
            order = Order(documents, fields["words"], fields["share"], title, query, lang, fields["method"]).vetted()
        texts = {"documents": documents} if fields["files"] else {}
        return Response({"id": fields["id"], **call(fulfil, order).to_json(), **texts})
