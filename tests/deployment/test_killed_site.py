"""The default deployment, where a job that kills its worker kills the site."""

import signal

import httpx
import pytest

from tests import poisoned
from tests.samples import SAMPLE_ESSAY
from tests.servers import wait_for

pytestmark = pytest.mark.deployment
SETTINGS = {"DJANGO_SETTINGS_MODULE": poisoned.__name__, "SVOD_LEASE_SECONDS": "3"}
SEND = """
from webapp.desk.actions import submit_essay
from webapp.preparation import prepare
prepare()
teacher = User.objects.create(username="teacher", role="teacher")
for text in {texts!r}:
    submit_essay(teacher, text)
print(ApiToken.issue(teacher, "a"))
"""


def test_an_essay_that_kills_its_process_does_so_once_and_fails_alone(launch):
    texts = [f"{SAMPLE_ESSAY} {ending}" for ending in ("", poisoned.POISON, "Конец.", "Всё.")]
    token = launch("shell", "-v0", "-c", SEND.format(texts=texts)).output.split()[-1]
    assert launch("serve", "--port", "0", **SETTINGS).process.wait(300) == -signal.SIGKILL

    site = launch("serve", "--port", "0", **SETTINGS)
    api = httpx.Client(base_url=f"{site.url}api/v1/", headers={"Authorization": f"Bearer {token}"}, trust_env=False)

    def finished():
        essays = api.get("essays/", timeout=60).json()["results"]
        return all(essay["state"] != "open" for essay in essays) and essays[::-1]

    essays = wait_for(finished, seconds=300, pause=0.5)
    assert [essay["state"] for essay in essays] == ["done", "failed", "done", "done"]
    assert "прерывалась" in essays[1]["failure"]
    assert site.process.poll() is None
