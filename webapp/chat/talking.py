"""Stored conversations: what the page and the API do with them."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import timedelta
from http import HTTPStatus
from uuid import uuid4

import msgspec
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.timezone import now
from django.utils.translation import gettext as _

from dialog.state import State
from essays.files.text import one_line, tidy
from kbqa.answers import Answer, Question
from kbqa.text.storable import storable_json
from webapp.accounts.models import User
from webapp.asking import answering, feedback
from webapp.asking.bases import chosen_bases
from webapp.chat.models import Conversation, Exchange, Memory, Speaker
from webapp.chat.replying import Mind, message_of, replies_to
from webapp.jobs.calls import CallError, call, refusals
from webapp.suggestions.models import MAX_SUGGESTION_CHARACTERS, Suggestion

MAX_CONVERSATIONS = 500
MAX_EXCHANGES = 5000
TITLE_CHARACTERS = 60
_IN_SESSION = "speaker"


def conversations_of(request: HttpRequest) -> QuerySet[Conversation]:
    return Conversation.objects.filter(speaker__in=_speakers(request))


def memories_of(request: HttpRequest) -> QuerySet[Memory]:
    return Memory.objects.filter(speaker__in=_speakers(request))


def new_conversation(request: HttpRequest, bases: Iterable[str]) -> Conversation:
    """Not saved yet, so that a first message that fails leaves nothing behind."""
    if conversations_of(request).count() >= MAX_CONVERSATIONS:
        message = _("You have %(limit)d conversations, which is the limit. Delete some.")
        raise CallError(message % {"limit": MAX_CONVERSATIONS}, HTTPStatus.BAD_REQUEST)
    with refusals():
        return Conversation(bases=list(chosen_bases(bases)), speaker=_speaker(request))


def say(conversation: Conversation, text: str) -> Exchange:
    if conversation.length >= MAX_EXCHANGES:
        message = _("The conversation has reached %(limit)d messages. Start a new one.")
        raise CallError(message % {"limit": MAX_EXCHANGES}, HTTPStatus.BAD_REQUEST)
    memories = list(Memory.objects.filter(speaker=conversation.speaker_id))
    before = Mind(msgspec.convert(conversation.state, State), tuple(each.attribute for each in memories))
    with refusals():
        text = message_of(text)
        [reply], after = call(replies_to, [text], before, tuple(conversation.bases))
    number = conversation.length + 1
    with transaction.atomic():
        if conversation._state.adding:
            conversation.save()
        is_in_turn = Conversation.objects.filter(pk=conversation.pk, length=conversation.length).update(
            title=conversation.title or _title(text, reply.skill),
            state=storable_json(msgspec.to_builtins(after.state)),
            length=number,
            updated_at=now(),
        )
        if not is_in_turn:
            message = _("The conversation has changed in another window. Send the message again.")
            raise CallError(message, HTTPStatus.CONFLICT)
        # Only the difference is written: what the user deleted meanwhile must not come back.
        Memory.objects.filter(pk__in=[each.pk for each in memories if each.attribute not in after.attributes]).delete()
        learnt = (each for each in after.attributes if each not in before.attributes)
        Memory.objects.bulk_create(Memory(speaker_id=conversation.speaker_id, **asdict(each)) for each in learnt)
        stored_reply = storable_json(msgspec.to_builtins(reply))  # It quotes imported graphs as they are.
        return conversation.exchanges.create(number=number, said=text, stored_reply=stored_reply)


def report(user: User | AnonymousUser, exchange: Exchange, comment: str) -> Suggestion:
    """The curators get this one exchange and nothing else of the conversation."""
    if len(comment := tidy(comment)) > MAX_SUGGESTION_CHARACTERS:
        message = _("The comment is longer than %(limit)d characters.") % {"limit": MAX_SUGGESTION_CHARACTERS}
        raise CallError(message, HTTPStatus.BAD_REQUEST)
    reply = exchange.reply
    question = Question(f"{exchange.said} ({reply.understood})" if reply.understood else exchange.said, reply.lang)
    kind = "none" if reply.skill == "questions" and not reply.evidence else "long"
    topics = tuple(card.item for card in reply.entities)
    answer = Answer(kind, None, 0.0, sentence=reply.text, evidence=reply.evidence, topics=topics)  # type: ignore[arg-type]
    suggestion = feedback.report(
        user, answering.Reply(question, tuple(exchange.conversation.bases), answer, 0), comment
    )
    Exchange.objects.filter(pk=exchange.pk).update(is_reported=True)
    return suggestion


def _title(text: str, skill: str) -> str:
    """A greeting tells no conversation from another."""
    return "" if skill == "small_talk" else Truncator(one_line(text)).chars(TITLE_CHARACTERS)[: TITLE_CHARACTERS + 10]


def _speakers(request: HttpRequest) -> QuerySet[Speaker]:
    if request.user.is_authenticated:
        return Speaker.objects.filter(user=request.user)
    return Speaker.objects.filter(user=None, pk=request.session.get(_IN_SESSION, uuid4()))


def _speaker(request: HttpRequest) -> Speaker:
    if request.user.is_authenticated:
        return Speaker.objects.get_or_create(user=request.user)[0]
    if not (visitor := _speakers(request).first()):
        # Nobody can open a visitor's conversations once the session is over.
        Speaker.objects.filter(
            user=None, created_at__lt=now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
        ).delete()
        visitor = Speaker.objects.create()
        request.session[_IN_SESSION] = str(visitor.pk)
    return visitor
