"""Real clients against a running site: Chromium and OpenAI's own library."""

from functools import partial

import openai
import pytest
from django.core.cache import cache

from tests.samples import PASSWORD
from tests.small_talks import load_bases
from webapp.accounts.models import ApiToken
from webapp.suggestions.models import Suggestion

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def pupil(make_user):
    load_bases()
    return make_user("pupil", "user")


def test_the_official_openai_client_holds_a_conversation(live_server, pupil):
    client = openai.OpenAI(base_url=f"{live_server.url}/v1", api_key=ApiToken.issue(pupil, "chat"), max_retries=0)
    assert {"svod", "svod/history"} <= {model.id for model in client.models.list()}
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Кто написал «Муму»?"}]
    first = client.chat.completions.create(model="svod", messages=messages)
    assert "Тургенев" in first.choices[0].message.content and "Источник:" in first.choices[0].message.content
    assert first.svod["evidence"] and first.usage.total_tokens

    messages += [first.choices[0].message, {"role": "user", "content": [{"type": "text", "text": "Когда он умер?"}]}]
    whole = client.chat.completions.create(model="svod", messages=messages).choices[0].message.content
    cache.clear()  # As when another process of the site takes the request.
    with client.chat.completions.stream(
        model="svod", messages=messages, stream_options={"include_usage": True}
    ) as stream:
        deltas = [event.delta for event in stream if event.type == "content.delta"]
        final = stream.get_final_completion()
    assert "1883" in whole and "".join(deltas) == whole and len(deltas) > 3
    assert (final.choices[0].finish_reason, final.usage.completion_tokens) == ("stop", len(whole.split()))

    with pytest.raises(openai.BadRequestError, match="nowhere"):
        client.chat.completions.create(model="svod/nowhere", messages=messages)
    for wrong in ([], messages[:1], [{"role": "user", "content": 5}], [None]):
        with pytest.raises(openai.BadRequestError) as refusal:
            client.chat.completions.create(model="svod", messages=wrong)
        assert (refusal.value.type, refusal.value.param) == ("invalid_request_error", "messages")
    with pytest.raises(openai.AuthenticationError) as refusal:
        client.with_options(api_key="wrong").models.list()
    assert refusal.value.code == "invalid_api_key"


def test_the_official_client_is_told_what_svod_lacks(live_server, pupil):
    key, english = ApiToken.issue(pupil, "chat"), {"Accept-Language": "en"}
    client = openai.OpenAI(base_url=f"{live_server.url}/v1", api_key=key, max_retries=0, default_headers=english)
    assert client.models.retrieve("svod/history").id == "svod/history"
    with pytest.raises(openai.NotFoundError) as refusal:
        client.models.retrieve("svod/nowhere")
    assert refusal.value.code == "model_not_found"
    with pytest.raises(openai.NotFoundError, match="/v1/chat/completions"):
        client.responses.create(model="svod", input="Hello")

    ask = partial(client.chat.completions.create, model="svod", messages=[{"role": "user", "content": "Hello"}])
    for param, value in {"response_format": {"type": "json_object"}, "tool_choice": "required"}.items():
        with pytest.raises(openai.BadRequestError, match="only in text") as refusal:
            ask(**{param: value})
        assert refusal.value.param == param
    with pytest.raises(openai.BadRequestError, match=r"messages\.0\.content: The content"):
        ask(messages=[{"role": "user", "content": 5}])
    harmless = {"response_format": {"type": "text"}, "tool_choice": "auto", "temperature": 0}
    *words, last = ask(stream=True, stream_options={"include_usage": True}, **harmless)
    assert all(chunk.to_dict()["usage"] is None for chunk in words) and last.usage.prompt_tokens == 1


def test_a_pupil_holds_a_conversation_in_a_browser(live_server, pupil, page):
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.goto(f"{live_server.url}/chat/")
    page.get_by_label("Имя пользователя").fill("pupil")
    page.get_by_label("Пароль").fill(PASSWORD)
    page.keyboard.press("Enter")
    box, last = page.get_by_label("Ваше сообщение"), page.locator("#log .exchange").last

    def say(text, expected):
        box.fill(text)
        page.wait_for_load_state()  # Enter sends only once the page's script has run.
        box.press("Enter")
        last.locator(".words", has_text=expected).wait_for()

    say("Привет", "Здравствуйте")
    page.wait_for_load_state()
    say("Кто написал «Муму»?", "Тургенев")
    assert last.locator(".cards").get_by_text("русский писатель").is_visible()
    assert page.get_by_role("navigation", name="Разговоры").get_by_text("Кто написал «Муму»?").is_visible()

    held = []
    page.route(page.url, lambda route: held.append(route), times=1)
    box.fill("А когда он родился?")
    box.press("Enter")
    page.get_by_text("Свод печатает").wait_for()
    while not held:
        page.wait_for_timeout(10)
    held[0].abort()
    page.get_by_text("Запрос не прошёл").wait_for()
    box.press("Enter")
    last.locator(".words", has_text="1818").wait_for()
    last.get_by_text("Источник", exact=True).click()
    assert last.get_by_text("Встроенная база").is_visible()

    last.get_by_alt_text("Реплика неверна").click()
    last.get_by_label("Как на самом деле").fill("28 октября")
    last.get_by_role("button", name="Сообщить кураторам").click()
    last.get_by_text("Кураторы это проверят").wait_for()
    assert Suggestion.objects.get().comment == "28 октября"

    page.get_by_role("button", name="В каком году умер").click()
    last.locator(".words", has_text="1883").wait_for()
    say("Меня зовут Аня", "Аня")
    page.set_viewport_size({"width": 360, "height": 740})
    page.reload()
    assert page.locator("#log .exchange").count() == 5
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_text("Разговоры").click()
    page.get_by_role("link", name="Что Свод обо мне помнит").click()
    page.get_by_role("button", name="Забыть", exact=True).click()
    page.get_by_text("Пока ничего").wait_for()
    assert problems == []
