"""A machine with no models, whose hub is a port of its own that accepts a connection and never answers."""

import socket

import pytest
from huggingface_hub import constants

from kbqa.neural import checkpoints, errors
from kbqa.neural.checkpoints import NEEDED_FILES, checkpoint
from kbqa.neural.errors import ModelUnavailable


@pytest.fixture
def connections(monkeypatch, tmp_path):
    """Counts those that the hub got since it was last asked."""

    def count():
        try:
            hub.accept()[0].close()
        except BlockingIOError:
            return 0
        return 1 + count()

    with socket.create_server(("127.0.0.1", 0)) as hub:
        hub.setblocking(False)
        address = f"http://127.0.0.1:{hub.getsockname()[1]}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/{revision}/{filename}")
        monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 0.1)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(checkpoints, "_failures", {})
        yield count


def refusal(name):
    with pytest.raises(ModelUnavailable) as error:
        checkpoint(name)
    return str(error.value)


def test_a_silent_hub_is_waited_for_once_and_tried_again_later(connections, monkeypatch):
    refusal("school/first")
    assert connections()

    for name in ("school/first", "school/second"):
        assert name in refusal(name) and "./run download_models" in refusal(name)
    assert not connections()

    monkeypatch.setattr(checkpoints, "RETRY_SECONDS", 0)
    refusal("school/first")
    assert connections()


def test_a_model_that_another_process_downloads_is_used_at_once(connections, tmp_path):
    refusal("school/first")
    (folder := tmp_path / "models--school--first/snapshots/1").mkdir(parents=True)
    (refs := tmp_path / "models--school--first/refs").mkdir()
    (refs / "main").write_text("1")
    for name in NEEDED_FILES:
        (folder / name).write_bytes((2).to_bytes(8, "little") + b"{}")

    assert checkpoint("school/first").folder == folder


def test_work_that_goes_on_without_a_model_is_logged_once(monkeypatch, caplog):
    monkeypatch.setattr(errors, "_warned", set())
    for _ in range(3):
        errors.warn_once("Names are linked by spelling.", ModelUnavailable("No model."))
    assert caplog.messages == ["Names are linked by spelling. No model."]
