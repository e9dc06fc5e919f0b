import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile

TOO_MUCH = "a" * settings.DATA_UPLOAD_MAX_MEMORY_SIZE
CAUSE = "One request takes up to 8 MB of text. Send it in parts."


@pytest.mark.parametrize("address", ["essays/", "ask/", "link/", "summarize/"])
def test_the_api_says_in_json_that_a_request_is_too_large(client_of, admin_user, caplog, address):
    response = client_of(admin_user, "en").post(f"/api/v1/{address}", {"text": TOO_MUCH}, "application/json")
    assert (response.status_code, response.json()) == (400, {"detail": CAUSE})
    assert not caplog.records


def test_openais_protocol_gets_its_own_shape(client_of, teacher):
    response = client_of(teacher, "en").post("/v1/chat/completions", {"model": TOO_MUCH}, "application/json")
    assert (response.status_code, response.json()["error"]["message"]) == (400, CAUSE)


def test_htmx_gets_a_notice_that_it_shows(client_of, teacher):
    response = client_of(teacher, "en").post("/link/", {"text": TOO_MUCH}, headers={"HX-Request": "true"})
    assert response.status_code == 400 and response["X-Svod-Notice"]
    assert CAUSE in response.text and "<html" not in response.text


@pytest.mark.parametrize("address", ["/summarize/", "/api/v1/summarize/"])
def test_too_many_files_are_counted(client_of, teacher, address):
    files = [SimpleUploadedFile(f"{number}.txt", b"Text.") for number in range(501)]
    response = client_of(teacher, "en").post(address, {"files": files})
    assert response.status_code == 400 and "up to 500 files" in response.text
