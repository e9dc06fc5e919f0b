"""The frozen language model with its branches.

The frozen model alone reads the prompt; the branches join in at the reply. So training passes no gradient through the
prompt, and one reading of it serves every sample and control.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
import transformers
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from kbqa.neural.checkpoints import Checkpoint
from kbqa.neural.errors import ModelUnavailable
from kbqa.neural.generation.layers import Branches, SteeredAttention, Steering, shares_of
from kbqa.neural.generation.records import Control, Exchange, Request
from kbqa.neural.generation.script import Script
from kbqa.neural.model import device
from kbqa.neural.pretrained import BUILDING, pretrained

# The processor's kernels are compiled for each length of text. By default 1,024 are kept, in hundreds of megabytes.
for _cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_cache, "48")


@dataclass
class Reading:
    """A batch in progress: the frozen model's key-value cache, which places hold no padding, and the branches."""

    cache: Any
    filled: Tensor
    steering: Steering | None = None

    def keep(self, rows: Tensor) -> None:
        """Rows may repeat."""
        self.cache.batch_select_indices(rows)
        self.filled = self.filled[rows]
        if self.steering:
            self.steering.keep(rows)


class Network:
    def __init__(self, files: Checkpoint) -> None:
        if not files.is_for("CausalLM"):
            raise ModelUnavailable(f"The model in {files.folder} does not generate text. See docs/models.md.")
        self.script, self.device = Script(files), torch.device(device())
        halved = self.device.type == "cuda" or torch.cpu.get_capabilities().get("avx512_bf16")
        self.model = pretrained(
            "AutoModelForCausalLM",
            files,
            torch.bfloat16 if halved else torch.float32,
            attn_implementation="eager",  # On short texts it is the faster.
        ).requires_grad_(False)
        layers = getattr(self.model.base_model, "layers", ())
        if not layers or not hasattr(layers[0], "self_attn"):
            raise ModelUnavailable(f"The model in {files.folder} is not laid out like Llama. See docs/models.md.")
        self.branches = nn.ModuleList()
        with BUILDING:
            for at, layer in enumerate(layers):
                self.branches.append(branches := Branches(at, self.model.config.hidden_size))
                layer.self_attn = SteeredAttention(layer.self_attn, branches)
        self.model.to(self.device)

    @torch.no_grad()
    def read(self, requests: Sequence[Request]) -> Reading:
        prompts = [torch.tensor(self.script.prompt(request)) for request in requests]
        tokens = pad_sequence(prompts, True, -1, "left").to(self.device)
        reading = Reading(transformers.DynamicCache(config=self.model.config), tokens[:, :0] >= 0)
        self.advance(reading, tokens)
        return reading

    def steer(self, reading: Reading, controls: Sequence[Control | None]) -> None:
        """A batch is steered whole or not at all."""
        if chosen := [control for control in controls if control]:
            if len(chosen) < len(controls):
                raise ValueError("Requests with a control and without one cannot share a batch.")
            reading.steering = Steering(shares_of(chosen).to(self.device))

    def advance(self, reading: Reading, tokens: Tensor) -> Tensor:
        """The last layer's states for the next tokens of each row. A token of -1 is padding."""
        reading.filled = torch.cat([reading.filled, tokens >= 0], 1)
        return self.model.base_model(
            input_ids=tokens.clamp(min=0),
            attention_mask=reading.filled,
            position_ids=(reading.filled.cumsum(1) - 1).clamp(min=0)[:, -tokens.shape[1] :],
            cache=reading.cache,
            steering=reading.steering,
        ).last_hidden_state

    def logits(self, states: Tensor) -> Tensor:
        return self.model.lm_head(states).float()

    def losses(self, exchanges: Sequence[Exchange]) -> Tensor:
        """The negative log-likelihood of each token of the replies, their ends included."""
        reading = self.read([one.request for one in exchanges])
        self.steer(reading, [one.request.control for one in exchanges])
        replies = [torch.tensor([self.script.opening, *self.script.reply(one.reply)]) for one in exchanges]
        tokens = pad_sequence(replies, True, -1).to(self.device)
        states, targets = self.advance(reading, tokens[:, :-1]), tokens[:, 1:]
        return functional.cross_entropy(self.logits(states[targets >= 0]), targets[targets >= 0], reduction="none")
