"""Who may see and change what, at every URL."""

import re

import msgspec
import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import resolve

from essays.models import Assignment, Decision, Essay, Rubric, SchoolClass
from tests.every_url import every_url
from tests.small_talks import load_bases
from webapp.accounts.models import ApiToken
from webapp.chat.models import Conversation, Exchange, Memory, Speaker
from webapp.chat.replying import Reply
from webapp.desk.models import EssayCheck
from webapp.suggestions.models import Suggestion

PUBLIC = {"/login/", "/admin/logout/", "/logout/", "/language/", "/healthz", "/api/v1/schema/", "/api/v1/docs/"}
PUBLIC |= {"/readyz"}
METHODS = ("get", "post", "put", "patch", "delete")
SECRETS = "Работа 7|хлебопашцах|Секретный журнал|Девятый Б|Эпоха Александра|Тайная беседа|Тайные слова|Тайный ответ"
SECRETS += "|тайное увлечение"
FOR_CURATORS = "Тайная жалоба"
REPLY = Reply("Тайный ответ", "small_talk", (), (), (), "ru", "", "statement", "neutral", 0)


def everything():
    models = Essay, EssayCheck, Decision, Assignment, SchoolClass, Conversation, Exchange, Memory
    return [list(model.objects.values()) for model in models]


@pytest.fixture
def conversation(teacher):
    speaker = Speaker.objects.create(user=teacher)
    conversation = speaker.conversations.create(title="Тайная беседа", bases=["history"], length=1)
    conversation.exchanges.create(number=1, said="Тайные слова", stored_reply=msgspec.to_builtins(REPLY))
    speaker.memories.create(subject="i", relation="has_hobby", object="тайное увлечение", negated=False)
    return conversation


@pytest.fixture
def ids(essay, assignment, teacher, conversation):
    load_bases()
    essay.assignment = assignment
    essay.save()
    ApiToken.issue(teacher, "Секретный журнал")
    suggestion = Suggestion.objects.create(
        kind="wrong_finding", author=teacher, essay=essay, base="history", excerpt=FOR_CURATORS
    )
    return {
        "/rubric/": Rubric.objects.first().pk,
        "/user/": teacher.pk,
        "essays": essay.pk,
        "assignments": assignment.pk,
        "classes": assignment.school_class_id,
        "attributes": Memory.objects.get().pk,
        "chat": conversation.pk,
        "tokens": ApiToken.objects.get().pk,
        "suggestion": suggestion.pk,
        "entries": "peter-1",
        "entities": "peter-1",
    }


@pytest.fixture
def urls(ids):
    urls = sorted(set(every_url(ids)))
    assert all(map(resolve, urls))  # An id of the wrong shape would be refused for that alone.
    return urls


def shown(response):
    return response.getvalue().decode(errors="ignore")


def walk(client, urls):
    for url in urls:
        for method in METHODS if "logout" not in url and "sample" not in url else ["get"]:
            yield (method, url), getattr(client, method)(url)


def test_the_owner_finds_all_that_others_must_not(client_of, teacher, curator, urls):
    client = client_of(teacher)
    pages = "".join(shown(client.get(url)) for url in urls if not url.startswith("/admin/"))
    assert [secret for secret in SECRETS.split("|") if secret not in pages] == []
    assert FOR_CURATORS in shown(client_of(curator).get("/api/v1/suggestions/"))


def test_a_visitor_reaches_only_the_public_pages(client, urls):
    before = everything()
    for (method, url), response in walk(client, set(urls) - PUBLIC):
        is_sent_to_sign_in = response.status_code == 302 and "/login/" in response.url
        assert is_sent_to_sign_in or response.status_code in (401, 404) or "/feedback/" in url, (method, url)
    assert everything() == before


@pytest.mark.parametrize("role", ["visitor", "user", "teacher", "curator", "admin"])
def test_nobody_else_sees_or_changes_a_teachers_things(client_of, make_user, settings, ids, urls, role):
    settings.OPEN_TO_VISITORS = True
    client = Client() if role == "visitor" else client_of(make_user("stranger", role))
    before, owned = everything(), "|".join(str(ids[part]) for part in ("essays", "assignments", "classes", "chat"))
    assert sum(bool(re.search(owned, url)) for url in urls) >= 61
    secrets = SECRETS if role in ("curator", "admin") else f"{SECRETS}|{FOR_CURATORS}"
    for (method, url), response in walk(client, urls):
        assert not re.search(secrets, shown(response)), (method, url)
        assert response.status_code < 500 or url == "/readyz", (method, url)
        assert response.status_code != 429, (method, url)
        if re.search(owned, url):
            assert response.status_code in (302, 401, 403, 404, 405), (method, url)
        cache.clear()  # The rate limit would refuse in place of the rule under test.
    Conversation.objects.exclude(pk=ids["chat"]).delete()  # The walk started one of the stranger's own.
    assert everything() == before
    assert ApiToken.objects.exists() and Suggestion.objects.exists()


def test_a_session_without_its_csrf_token_changes_nothing(teacher, essay):
    client = Client(enforce_csrf_checks=True)
    client.force_login(teacher)
    assert client.post(f"/essays/{essay.pk}/delete/").status_code == 403
    assert client.delete(f"/api/v1/essays/{essay.pk}/").status_code == 403


@pytest.mark.parametrize("url", ["/", "/admin/", "/api/v1/docs/", "/nowhere"])
def test_the_content_security_policy_names_no_other_host(client_of, admin_user, url):
    policy = client_of(admin_user).get(url)["Content-Security-Policy"]
    assert policy.startswith("default-src 'self'") and not re.search(r"http|\*|script-src[^;]*unsafe-inline", policy)
