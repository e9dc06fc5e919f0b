"""Finds a model's files, in a folder or on the Hugging Face hub, and reads them without torch."""

import json
import mmap
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open

from kbqa.command import COMMAND
from kbqa.neural.errors import ModelUnavailable
from kbqa.store.language import gettext as _

_WEIGHTS = "model.safetensors"
NEEDED_FILES = ("config.json", "tokenizer.json", _WEIGHTS)
_FILE_PATTERNS = ["*.json", _WEIGHTS]
RETRY_SECONDS = 600

_HUB = ""
_failures: dict[str, tuple[float, str]] = {}  # When and why a model, or the whole hub, could not be reached.


@dataclass(frozen=True)
class Stored:
    """Where a matrix lies in a safetensors file."""

    path: Path
    start: int
    kind: np.dtype
    shape: tuple[int, ...]

    def rows(self, numbers: Sequence[int]) -> np.ndarray:
        """The table of word vectors is most of a multilingual model, so it stays on disk, in the system's cache."""
        found = np.empty((len(numbers), self.shape[1]), self.kind)
        with self.path.open("rb", buffering=0) as file:
            for number, row in zip(numbers, found.view(np.uint8), strict=True):
                file.seek(self.start + number * len(row))
                file.readinto(row)
        return found.astype(np.float32)


@dataclass(frozen=True)
class Checkpoint:
    folder: Path

    def settings(self, file: str = "config.json") -> dict[str, Any]:
        """Empty if the model has no such file."""
        path = self.folder / file
        return json.loads(path.read_text("utf-8")) if path.exists() else {}

    def is_for(self, task: str) -> bool:
        """`task` is as transformers names it: «QuestionAnswering»."""
        return any(name.endswith(f"For{task}") for name in self.settings().get("architectures", []))

    def weights(self) -> dict[str, np.ndarray]:
        """Views of the mapped file, which cost no memory until they are read or once they are dropped."""
        with (self.folder / _WEIGHTS).open("rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        return {name: np.ndarray(each.shape, each.kind, data, each.start) for name, each in self.stored().items()}

    def stored(self) -> dict[str, Stored]:
        from ml_dtypes import bfloat16

        path, kinds = self.folder / _WEIGHTS, {"F32": np.float32, "F16": np.float16, "BF16": bfloat16}
        with path.open("rb") as file:
            size = int.from_bytes(file.read(8), "little")
            header = json.loads(file.read(size))
        return {
            name: Stored(path, 8 + size + entry["data_offsets"][0], np.dtype(kinds[entry["dtype"]]), (*entry["shape"],))
            for name, entry in header.items()
            if entry.get("dtype") in kinds
        }


def checkpoint(name: str) -> Checkpoint:
    """`name` is a folder or a hub name. The network is used only if the model is not yet on this machine."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        folder = _from_hub(name)
    if missing := _missing(folder):
        raise ModelUnavailable(f"The model {name} has no {' and no '.join(missing)}. See docs/models.md.")
    try:
        safe_open(folder / _WEIGHTS, "numpy")
    except SafetensorError as error:
        raise ModelUnavailable(f"{folder / _WEIGHTS} is damaged ({error}). Copy or download it again.") from error
    return Checkpoint(folder)


def _from_hub(name: str) -> Path:
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    with suppress(HFValidationError):  # A folder that does not exist.
        cached = try_to_load_from_cache(name, _WEIGHTS)
        if isinstance(cached, str) and not _missing(Path(cached).parent):
            return Path(cached).parent
    for when, reason in filter(None, map(_failures.get, (name, _HUB))):
        if time.monotonic() < when + RETRY_SECONDS:  # Or every question would wait for the network again.
            raise _not_downloaded(name, reason)
    return _downloaded(name)


def _downloaded(name: str) -> Path:
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url, snapshot_download
    from huggingface_hub.errors import HfHubHTTPError, HFValidationError

    try:
        # `snapshot_download` starts with a request that has no timeout, and a firewall may never answer.
        get_hf_file_metadata(hf_hub_url(name, "config.json"), timeout=constants.HF_HUB_ETAG_TIMEOUT)
        return Path(snapshot_download(name, allow_patterns=_FILE_PATTERNS))
    except Exception as error:  # The hub's client lets through the errors of whichever HTTP library it uses.
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        _failures[name if isinstance(error, HfHubHTTPError | HFValidationError) else _HUB] = time.monotonic(), reason
        raise _not_downloaded(name, reason) from error


def _not_downloaded(name: str, reason: str) -> ModelUnavailable:
    message = _(
        "The model %(name)s is not on this machine and could not be downloaded (%(reason)s). "
        "Run `%(command)s download_models` with the network on, or name a folder that holds it: see docs/models.md."
    )
    return ModelUnavailable(message % {"name": name, "reason": reason, "command": COMMAND})


def _missing(folder: Path) -> list[str]:
    return [file for file in NEEDED_FILES if not (folder / file).is_file()]
