from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from rest_framework.throttling import UserRateThrottle

from essays.models import Essay
from tests.samples import SAMPLE_ESSAY, sample_report

ESSAYS = "/api/v1/essays/"
JSON = "application/json"


def test_a_text_is_kept_unchanged_and_its_report_is_the_commands(api, run_jobs):
    text = f"  🙂 {SAMPLE_ESSAY}\r\n"
    sent = api.post(ESSAYS, {"text": text, "topic": "1801-1825"}, JSON)
    assert (sent.status_code, sent.json()["state"]) == (202, "open")
    assert sent.json()["findings"] is sent.json()["score"] is None
    run_jobs()
    result = api.get(sent["Location"]).json()
    assert result.items() >= sample_report(text).to_json().items()
    assert (result["state"], result["score"]) == ("done", Essay.objects.get().score.to_json())


def test_a_file_is_uploaded_listed_downloaded_and_deleted(api):
    content = SAMPLE_ESSAY.encode("utf-16")
    url = api.post(ESSAYS, {"file": SimpleUploadedFile("Работа.txt", content)})["Location"]
    assert [essay["title"] for essay in api.get(ESSAYS).json()["results"]] == ["Работа"]
    assert api.get(url + "original/", headers={"accept": "application/octet-stream"}).getvalue() == content
    assert api.delete(url).status_code == 204
    assert api.get(url).status_code == 404


def test_points_are_entered_and_undone(api, essay):
    def enter(**criteria):
        return api.post(f"{ESSAYS}{essay.pk}/points/", {"criteria": criteria}, JSON)

    assert enter(К2=2, К6=3).json()["score"]["total"] == 7
    assert enter(К6=None).json()["score"]["total"] == 6
    assert enter(К2=3).json() == {"detail": "К2 takes 0 to 2 points."}
    assert enter(К9=1).status_code == 400


def test_a_recheck_opens_the_job_again(api, essay):
    assert api.post(f"{ESSAYS}{essay.pk}/recheck/").json()["state"] == "open"


@pytest.mark.parametrize(
    "body, cause",
    [
        ({}, "empty"),
        ({"text": "Онегин", "subject": "chemistry"}, "subject"),
        ({"text": "Пётр", "rubric": "none"}, "rubric"),
        ({"text": "Пётр", "rubric": "\x00"}, "rubric"),
        ({"text": "Пётр\x00"}, "Null"),
        ({"text": "я" * 100_001}, "limit"),
        ({"text": "я" * 100_001}, "one essay at a time"),
        (["Пётр"], "dictionary"),
    ],
    ids=range(8),
)
def test_bad_input_gets_400_and_its_cause(api, body, cause):
    response = api.post(ESSAYS, body, JSON)
    assert response.status_code == 400 and cause in response.text


def test_rubrics_name_their_exam_and_source(api):
    rubrics = {rubric["slug"]: rubric for rubric in api.get("/api/v1/rubrics/").json()}
    assert "2020–2021" in rubrics["period-essay"]["exam"] and all(rubric["source"] for rubric in rubrics.values())


def test_too_many_requests_are_throttled(api, monkeypatch):
    monkeypatch.setattr(UserRateThrottle, "THROTTLE_RATES", {"user": "2/min"})
    *allowed, refused = [api.get(ESSAYS) for _ in range(3)]
    assert [response.status_code for response in (*allowed, refused)] == [200, 200, 429]
    assert int(refused["Retry-After"]) > 0


def test_the_schema_is_valid():
    call_command("spectacular", validate=True, fail_on_warn=True, stdout=(schema := StringIO()))
    assert "/api/v1/essays/{id}/points/" in schema.getvalue()
