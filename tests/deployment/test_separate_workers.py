"""The site, PostgreSQL, Redis and workers as separate processes."""

import httpx
import psycopg
import pytest

from essays.files.limits import MAX_CHARACTERS
from tests import servers
from tests.samples import SAMPLE_ESSAY

pytestmark = [
    pytest.mark.deployment,
    pytest.mark.skipif(not servers.POSTGRES, reason="PostgreSQL is not installed"),
    pytest.mark.skipif(not servers.REDIS, reason="Redis is not installed"),
]


@pytest.fixture
def database_url():
    with servers.postgres() as url:
        yield url


def test_neither_a_killed_worker_nor_a_dead_broker_loses_an_essay(database_url, page, launch, sign_in):
    port = servers.free_port()
    settings = {"DATABASE_URL": database_url, "REDIS_URL": f"redis://127.0.0.1:{port}", "SVOD_LEASE_SECONDS": "5"}
    with psycopg.connect(database_url, autocommit=True) as database:

        def jobs():
            return database.execute("SELECT state, attempts FROM desk_essaycheck ORDER BY id").fetchall()

        def ask():
            return page.request.get(f"{site.url}ask/", params={"q": "Кто написал «Капитанскую дочку»?"}, timeout=90_000)

        with servers.redis(port):
            site = launch("serve", "--port", "0", **settings)
            sign_in(site)
            page.get_by_label("Или вставьте текст").fill("\n".join([SAMPLE_ESSAY] * 35)[:MAX_CHARACTERS])
            page.get_by_role("button", name="Проверить", exact=True).click()
            page.get_by_text("В очереди").wait_for()
            assert ask().headers["retry-after"] and "Ни один обработчик" in ask().text()

            doomed = launch("worker", **settings)
            servers.wait_for(lambda: jobs() == [("open", 1)])
            doomed.process.kill()
            doomed.process.wait()
            assert jobs() == [("open", 1)]

            launch("worker", **settings)
            page.locator(".summary").wait_for()
            assert jobs() == [("done", 2)]
            assert database.execute("SELECT count(report_json) FROM essays_essay").fetchall() == [(1,)]
            servers.wait_for(lambda: page.request.get(f"{site.url}readyz").ok, seconds=600)
            assert "Сергеевич" in ask().text()
            assert database.execute("SELECT count(*) FROM jobs_call").fetchall() == [(0,)]

        assert ask().status == 503
        page.goto(site.url)
        page.get_by_role("button", name="Проверить пример").click()
        page.get_by_text("В очереди").wait_for()
        with servers.redis(port):
            page.locator(".note.error", has_text="1813").first.wait_for()
        assert jobs() == [("done", 2), ("done", 1)]


def test_gunicorn_keeps_the_sites_rules_and_says_when_the_database_is_away(launch):
    with servers.cluster() as serving, servers.redis(port := servers.free_port()):
        settings = {"REDIS_URL": f"redis://127.0.0.1:{port}", "SVOD_URL": "https://svod.school.example"}
        address = f"http://127.0.0.1:{(port := servers.free_port())}"
        proxy = httpx.Client(base_url=address, headers={"X-Forwarded-Proto": "https"}, trust_env=False, timeout=60)
        with serving() as settings["DATABASE_URL"]:
            launch("serve", "--port", str(port), "--processes", "2", **settings)
            assert "max_connections" in launch("serve", "--port", "0", "--processes", "4", **settings).output
            token = launch("shell", "-v0", "-c", "print(ApiToken.issue(User.objects.get(), 'a'))", **settings).output
            proxy.headers.update({"Authorization": f"Bearer {token.strip()}", "Connection": "close"})

            assert httpx.get(f"{address}/api/v1/essays/", trust_env=False).status_code == 301
            assert {proxy.get("/api/v1/essays/").status_code for _ in range(20)} == {200}
            assert 'svod_request_seconds_count{status="200",view="api:essay-list"} 20.0' in proxy.get("/metrics").text
            assert proxy.post("/api/v1/essays/", content=iter([b"{}"])).status_code == 411

        refusal = proxy.get("/api/v1/essays/")
        assert (
            refusal.status_code == 503 and refusal.headers["Retry-After"] and "База данных" in refusal.json()["detail"]
        )
        page = proxy.get("/", headers={"Cookie": f"sessionid={'a' * 32}"})
        assert page.status_code == 503 and "База данных не отвечает" in page.text
        with serving():
            assert proxy.get("/api/v1/essays/").status_code == 200


def test_a_database_that_cannot_hold_russian_is_refused(database_url, launch):
    with psycopg.connect(database_url, autocommit=True) as database:
        database.execute("CREATE DATABASE plain ENCODING 'SQL_ASCII' TEMPLATE template0")
    site = launch("serve", "--port", "0", DATABASE_URL=database_url.removesuffix("postgres") + "plain")
    assert site.process.wait() == 2 and "must be UTF8" in site.output
