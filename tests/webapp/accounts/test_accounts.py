import re

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from tests.samples import PASSWORD
from webapp.accounts.models import ApiToken, User
from webapp.accounts.passwords import create_first_admin


def sign_in(client, username, password, **extra):
    return client.post("/login/", {"username": username, "password": password}, **extra).status_code


def test_guessing_locks_out_one_name_at_one_address(client, teacher, curator):
    assert [sign_in(client, "teacher", "guess") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert sign_in(client, "teacher", PASSWORD) == 429
    assert sign_in(client, "curator", PASSWORD) == 302
    assert sign_in(client, "teacher", PASSWORD, REMOTE_ADDR="127.0.0.2") == 302


def test_the_first_admin_is_made_once(client, db):
    assert sign_in(client, "admin", create_first_admin().split()[-1]) == 302
    assert User.objects.get().is_superuser
    assert create_first_admin() is None


def test_a_reset_gives_a_working_password_and_lifts_the_lockout(client, admin_user, monkeypatch):
    monkeypatch.setattr("webapp.preparation.load_builtin_bases", lambda progress: None)
    for _ in range(5):
        sign_in(client, "admin", "guess")
    assert sign_in(client, "admin", call_command("reset_password").split()[-1]) == 302
    with pytest.raises(CommandError, match="Администраторы: admin"):
        call_command("reset_password", "nobody")


def test_changing_a_password(client_of, teacher):
    def change(new):
        data = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
        client_of(teacher).post(reverse("password-change"), data)
        return User.objects.get().check_password(new)

    assert not change("12345678")
    assert change("длинный новый пароль")


def test_a_token_is_shown_once_stored_hashed_and_revoked(client, client_of, teacher):
    browser = client_of(teacher)
    secret = re.search(r"svod_[\w-]+", browser.post("/account/", {"name": "Журнал"}).text)[0]
    assert secret not in browser.get("/account/").text + str(ApiToken.objects.values().get())
    headers = {"authorization": f"Bearer {secret}"}
    assert client.get("/api/v1/essays/", headers=headers).status_code == 200
    browser.post(reverse("token-revoke", args=[ApiToken.objects.get().pk]))
    assert client.get("/api/v1/essays/", headers=headers).status_code == 401


def test_a_blocked_users_token_stops_working(client, teacher):
    headers = {"authorization": f"Bearer {ApiToken.issue(teacher, 'Журнал')}"}
    User.objects.update(is_active=False)
    assert client.get("/api/v1/essays/", headers=headers).status_code == 401


def test_an_admin_adds_a_teacher(client, client_of, admin_user):
    data = {"username": "историк", "role": "teacher", "password1": PASSWORD, "password2": PASSWORD}
    client_of(admin_user).post(reverse("admin:accounts_user_add"), data)
    assert sign_in(client, "историк", PASSWORD) == 302
    assert "Проверить сочинение" in client.get("/").text


def test_editing_a_user_keeps_the_password_and_deleting_counts_the_essays(client_of, admin_user, teacher, essay):
    client, address = client_of(admin_user), f"/admin/accounts/user/{teacher.pk}"
    fields = {"username": "teacher", "full_name": "Иванова", "role": "teacher", "is_active": "on"}
    assert "Сохранено: «" in client.post(f"{address}/change/", fields, follow=True).text
    assert User.objects.get(full_name="Иванова").check_password(PASSWORD)
    shown = client.get(f"{address}/delete/").text
    assert "Сочинения: 1" in shown and str(essay.pk) not in shown


def test_an_admin_cannot_lock_themselves_out(client_of, admin_user):
    browser = client_of(admin_user)
    browser.post(reverse("admin:accounts_user_change", args=[admin_user.pk]), {"username": "boss", "role": "user"})
    browser.post(reverse("admin:accounts_user_delete", args=[admin_user.pk]), {"post": "yes"})
    assert User.objects.get(username="boss").is_superuser


@pytest.mark.parametrize(
    "role, statuses",
    [("user", [403, 302, 302]), ("teacher", [200, 302, 302]), ("curator", [200, 200, 403]), ("admin", [200, 200, 200])],
)
def test_what_each_role_may_open(client_of, make_user, role, statuses):
    browser = client_of(make_user("someone", role))
    assert [browser.get(url).status_code for url in ("/api/v1/essays/", "/admin/", "/admin/accounts/user/")] == statuses


def test_people_are_found_in_any_case(client_of, admin_user, teacher):
    teacher.full_name = "Семёнова Анна"
    teacher.save()
    found = client_of(admin_user).get("/admin/accounts/user/", {"q": "АННА семенова"}).context["cl"].result_list
    assert list(found) == [teacher]
