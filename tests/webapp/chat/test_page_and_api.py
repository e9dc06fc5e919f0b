from io import BytesIO

import pytest
from django.test import Client

from kbqa.store.rdf.importing import import_file
from webapp.chat import talking
from webapp.chat.models import Conversation, Memory
from webapp.jobs.calls import CallError
from webapp.suggestions.models import Suggestion

API = "/api/v1/chat/"


def started(client, text):
    return client.post("/chat/", {"text": text}).url.partition("#")[0]


def post(client, path, **fields):
    return client.post(API + path, fields, content_type="application/json")


def test_the_page_works_without_scripts_and_shows_markup_as_text(client_of, pupil):
    client = client_of(pupil)
    address = started(client, "Кто написал «Муму»?")
    client.post(address, {"suggested": "А когда он родился?"})
    client.post(address, {"text": "<script>alert(1)</script>\0"})
    page = client.get(address).text
    assert "1818" in page and "&lt;script&gt;" in page and "<script>alert" not in page


@pytest.mark.parametrize(("text", "reason"), [(" \u200b", "пустое"), ("слово " * 400, "не больше 2000")])
def test_a_refused_message_says_why_and_is_not_lost(client_of, pupil, text, reason):
    response = client_of(pupil).post("/chat/", {"text": text})
    assert response.status_code == 400 and reason in response.text and text in response.text
    assert not Conversation.objects.exists()


def test_a_conversation_and_a_complaint_through_the_api(client_of, pupil):
    client = client_of(pupil)
    messages = f"conversations/{post(client, 'conversations/').json()['id']}/messages/"
    post(client, messages, text="Who wrote Mumu?")
    reply = post(client, messages, text="When was he born?").json()["reply"]
    assert (reply["skill"], reply["understood"]) == ("questions", "When was Ivan Turgenev born?")
    assert reply["entities"][0]["id"].endswith("/turgenev") and reply["evidence"][0]["source"]
    assert post(client, f"{messages}2/complaints/", comment="1819").status_code == 201
    sent = Suggestion.objects.get()
    assert (sent.entity, sent.comment, "Ivan Turgenev" in sent.excerpt) == ("turgenev", "1819", True)
    assert [each["is_reported"] for each in client.get(API + messages).json()["results"]] == [False, True]
    assert "nowhere" in post(client, "conversations/", bases=["nowhere"]).json()["detail"]


def test_a_reply_that_quotes_a_nul_is_stored(client_of, pupil):
    graph = r"""@prefix : <http://films.example/> .
    :Solaris :director [ <http://schema.org/name> "Tark\u0000ovsky" ] ."""
    import_file("films", "films.ttl", BytesIO(graph.encode()))
    client = client_of(pupil)
    messages = f"conversations/{post(client, 'conversations/', bases=['films']).json()['id']}/messages/"
    assert "Tark\ufffdovsky" in post(client, messages, text="Who is the director of Solaris?").json()["reply"]["text"]


def test_what_is_remembered_serves_other_conversations_until_it_is_deleted(client_of, pupil):
    client = client_of(pupil)
    started(client, "Меня зовут Аня. Я не люблю Гоголя.")
    assert "Аня!" in client.get(started(client, "привет")).text
    name, taste = client.get(f"{API}attributes/").json()["results"]
    assert (name["object"], taste["relation"], taste["negated"]) == ("Аня", "likes", True)
    assert name["text"] in client.get("/chat/memory/").text
    client.delete(f"{API}attributes/{name['id']}/")
    assert "Аня!" not in client.get(started(client, "привет")).text
    client.post("/chat/memory/", {"forget": "all"})
    assert not Memory.objects.exists()


def test_nobody_else_sees_or_changes_a_users_conversations(client_of, pupil, admin_user, settings):
    address = started(client_of(pupil), "Меня зовут Аглая")
    own = f"{API}conversations/{Conversation.objects.get().pk}/"
    assert Client().get(address).status_code == 302
    settings.OPEN_TO_VISITORS = True
    for stranger in (client_of(admin_user), Client()):
        for path in (address, f"{address}delete/", f"{address}1/complaints/", f"{own}messages/"):
            assert stranger.post(path, {"text": "да"}).status_code == 404
        assert stranger.delete(own).status_code == 404
        assert stranger.delete(f"{API}attributes/{Memory.objects.get().pk}/").status_code == 404
        stranger.post("/chat/memory/", {"forget": "all"})
        for path in ("/chat/", "/chat/memory/", f"{API}conversations/", f"{API}attributes/"):
            assert "Аглая" not in stranger.get(path).text
    assert Memory.objects.exists()


def test_a_visitors_conversation_belongs_to_the_session(pupil, settings):
    settings.OPEN_TO_VISITORS = True
    visitor = Client()
    address = started(visitor, "Кто написал «Муму»?")
    assert (visitor.get(address).status_code, Client().get(address).status_code) == (200, 404)


def test_of_two_messages_at_once_the_second_is_refused(client_of, pupil):
    started(client_of(pupil), "привет")
    one, other = Conversation.objects.get(), Conversation.objects.get()
    talking.say(one, "да")
    with pytest.raises(CallError) as refusal:
        talking.say(other, "нет")
    assert (refusal.value.status_code, one.exchanges.count()) == (409, 2)
