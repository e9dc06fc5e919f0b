"""Runs any encoder that transformers knows: in half precision on CUDA, in full precision on a processor."""

import logging
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from tokenizers import Encoding
from torch.nn.utils.rnn import pad_sequence

from kbqa.neural.batching import Batcher
from kbqa.neural.checkpoints import Checkpoint
from kbqa.neural.model import Output
from kbqa.neural.pretrained import pretrained

BATCH_TOKENS = {"cpu": 512, "cuda": 16_384}
PRECISIONS = {"cpu": torch.float32, "cuda": torch.float16}
_CLASSES = {
    "states": "AutoModel",
    "labels": "AutoModelForSequenceClassification",
    "spans": "AutoModelForQuestionAnswering",
}

log = logging.getLogger(__name__)


class TorchEncoder:
    def __init__(
        self,
        checkpoint: Checkpoint,
        changes: Mapping[str, int],
        replaced: Mapping[str, np.ndarray],
        output: Output,
        device: str,
    ) -> None:
        self.output, self.device = output, torch.device(device)
        head = {"num_labels": 2} if output == "spans" else {}
        self.model = pretrained(_CLASSES[output], checkpoint, PRECISIONS[self.device.type], **head, **changes)
        self.model.load_state_dict({name: torch.tensor(weight) for name, weight in replaced.items()}, strict=False)
        self.model.to(self.device)
        self._batcher = Batcher(self._finite, BATCH_TOKENS[self.device.type])

    def __call__(self, inputs: Sequence[Encoding]) -> list[np.ndarray]:
        return self._batcher(inputs)

    def _finite(self, batch: list[Encoding]) -> list[np.ndarray]:
        """Half precision ends at 65,504. A model that goes past that once stays in full precision."""
        results = self._results(batch)
        if self.model.dtype == torch.float32 or all(np.isfinite(result).all() for result in results):
            return results
        log.warning("%s overflows in half precision, and now runs in full", self.model.name_or_path)
        self.model.float()
        return self._results(batch)

    @torch.inference_mode()
    def _results(self, batch: list[Encoding]) -> list[np.ndarray]:
        def padded(field: str, pad: int = 0) -> torch.Tensor:
            return pad_sequence([torch.tensor(getattr(tokens, field)) for tokens in batch], True, pad).to(self.device)

        config = self.model.config
        types = {"token_type_ids": padded("type_ids")} if getattr(config, "type_vocab_size", 0) > 1 else {}
        found = self.model(
            input_ids=padded("ids", config.pad_token_id or 0), attention_mask=padded("attention_mask"), **types
        )
        values = torch.stack([found.start_logits, found.end_logits], 2) if self.output == "spans" else found[0]
        rows = values.cpu().float().numpy()
        return [row if self.output == "labels" else row[: len(tokens)] for row, tokens in zip(rows, batch, strict=True)]
