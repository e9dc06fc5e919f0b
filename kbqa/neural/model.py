"""A tokenizer and an encoder, on the fastest runtime that this machine has for it."""

import hashlib
import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import msgspec
import numpy as np

from kbqa.neural import settings
from kbqa.neural.checkpoints import Checkpoint
from kbqa.neural.errors import ModelUnavailable
from kbqa.neural.loading import loaded_once

if TYPE_CHECKING:
    from tokenizers import Encoding, Tokenizer

# What comes out for each input: a vector a token, the logits of the labels, or a start and an end logit a token.
Output = Literal["states", "labels", "spans"]
Network = Callable[[Sequence["Encoding"]], list[np.ndarray]]

MOST_CHARACTERS_A_TOKEN = 16
_SURROGATE = re.compile("[\ud800-\udfff]")
_tokenizers: dict[bytes, "Tokenizer"] = {}


@dataclass(frozen=True)
class Model:
    checkpoint: Checkpoint
    tokenizer: "Tokenizer"
    run: Network

    def encode(self, first: str, second: str | None = None, *, limit: int) -> "Encoding":
        """Cut to `limit` tokens. Of a pair that is too long, the first text keeps at least half."""
        room = limit - self.tokenizer.num_special_tokens_to_add(second is not None)
        one = self._tokens(first, room)
        if second is None:
            return self.tokenizer.post_process(one)
        other = self._tokens(second, room - min(len(one), room // 2))
        one.truncate(room - len(other))
        return self.tokenizer.post_process(one, other)

    def _tokens(self, text: str, limit: int) -> "Encoding":
        text = _SURROGATE.sub(" ", text[: limit * MOST_CHARACTERS_A_TOKEN])
        tokens = self.tokenizer.encode(text, add_special_tokens=False)
        tokens.truncate(limit)
        return tokens


def load(
    checkpoint: Checkpoint, output: Output, replaced: Mapping[str, np.ndarray] | None = None, layers: int | None = None
) -> Model:
    """`replaced` weights take the place of the checkpoint's, or join them. `layers` keeps only the lowest."""
    from kbqa.neural.onnx_encoder import family_of

    network: Network
    on, changes = device(), {"num_hidden_layers": layers} if layers else {}
    config = checkpoint.settings() | changes
    if on == "cpu" and settings.DEVICE != "torch" and (family := family_of(config)):
        words = next(each for name, each in checkpoint.stored().items() if name.endswith("word_embeddings.weight"))
        network = family(config, {**checkpoint.weights(), **(replaced or {})}, words, output)
    else:
        from kbqa.neural.torch_encoder import TorchEncoder

        network = TorchEncoder(checkpoint, changes, replaced or {}, output, on)
    return Model(checkpoint, tokenizer_in(checkpoint.folder), network)


def device() -> str:
    """Importing torch takes seconds, so it is asked about CUDA only where NVIDIA's driver is installed."""
    named = settings.DEVICE
    if not re.fullmatch(r"auto|cpu|torch|cuda(:(0|[1-9]\d*))?", named):
        raise ModelUnavailable(f"SVOD_DEVICE is {named}; write auto, cpu, torch, cuda or cuda:N.")
    if named in ("cpu", "torch") or (named == "auto" and not shutil.which("nvidia-smi")):
        return "cpu"
    import torch

    cards = torch.cuda.device_count() if torch.cuda.is_available() else 0
    if named == "auto":
        return "cuda" if cards else "cpu"
    if int(named.partition(":")[2] or 0) >= cards:
        raise ModelUnavailable(f"SVOD_DEVICE is {named}, but torch {torch.__version__} finds {cards} CUDA devices.")
    return named


@loaded_once
def tokenizer_in(folder: Path) -> "Tokenizer":
    """Models with one vocabulary share a tokenizer: a multilingual one takes 300 MB and a second to build."""
    described = msgspec.json.encode(
        msgspec.json.decode((folder / "tokenizer.json").read_bytes()) | {"truncation": None, "padding": None},
        order="sorted",
    )
    if (digest := hashlib.sha256(described).digest()) not in _tokenizers:
        _tokenizers[digest] = _tokenizer(described)
    return _tokenizers[digest]


def _tokenizer(described: bytes) -> "Tokenizer":
    from tokenizers import Regex, Tokenizer, normalizers

    tokenizer = Tokenizer.from_buffer(described)
    tokenizer.encode_special_tokens = True  # A «</s>» in a user's text stays text.
    # Stress marks and soft hyphens would break «Пу́шкин» into pieces that the model has never seen together.
    unmarked = normalizers.Replace(Regex("(?<=[А-яЁё])[\u0300\u0301]|\u00ad"), "")
    tokenizer.normalizer = normalizers.Sequence([unmarked, *filter(None, [tokenizer.normalizer])])
    return tokenizer
