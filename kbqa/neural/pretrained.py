"""Loads a checkpoint into transformers."""

from threading import RLock
from typing import Any

import torch
import transformers

from kbqa.neural.checkpoints import Checkpoint

# While transformers builds a model it changes torch's default type, for all threads. Hold this to make any weights.
BUILDING = RLock()


def pretrained(kind: str, files: Checkpoint, dtype: torch.dtype, **changes: Any) -> Any:
    """`kind` is a class of transformers: «AutoModel». The model is on the processor."""
    with BUILDING:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        return getattr(transformers, kind).from_pretrained(files.folder, dtype=dtype, **changes)
