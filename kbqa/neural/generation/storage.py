"""The branches' weights in a file, a byte a number."""

from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import torch
from torch import nn

from kbqa.command import COMMAND
from kbqa.neural.errors import ModelUnavailable

SHIPPED = Path(__file__).parents[1] / "weights" / "generation.non-commercial.npz"
LICENCE = "CC BY-NC-SA 4.0, non-commercial use only: trained on DailyDialog (Li and others, 2017)"
_SCALES = ":scales"


def save_branches(branches: nn.Module, path: Path) -> None:
    arrays = {"licence": np.array(LICENCE)}
    for name, weight in branches.state_dict().items():
        scales = weight.abs().amax(-1, keepdim=True).clamp(min=1e-12) / 127
        arrays[name] = (weight / scales).round().to(torch.int8).cpu().numpy()
        arrays[name + _SCALES] = scales.cpu().numpy()
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)
    unfinished.replace(path)


def load_branches(branches: nn.Module, path: Path) -> None:
    try:
        with np.load(path) as saved:
            names = [name for name in saved if name + _SCALES in saved]
            branches.load_state_dict({name: torch.tensor(saved[name] * saved[name + _SCALES]) for name in names})
    except (OSError, ValueError, EOFError, BadZipFile, RuntimeError) as error:
        raise ModelUnavailable(
            f"{path} holds no layers for the model in SVOD_GENERATOR_MODEL. "
            f"Train them with `{COMMAND} train_generator` and name the file in SVOD_GENERATOR_LAYERS."
        ) from error
