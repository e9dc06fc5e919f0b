"""Offers the chat a generated wording of a sourced sentence."""

import os
import re
import zlib

from dialog.generation.guard import is_supported, tells_all
from dialog.turn import Turn
from kbqa.neural.errors import ModelUnavailable, warn_once
from kbqa.neural.generation.records import Control, Decoding, Request
from kbqa.text.languages import sentences

# None by default: see docs/models.md.
LANGUAGES = frozenset(os.environ.get("SVOD_GENERATION_LANGUAGES", "").lower().replace(",", " ").split())
LONGEST_SENTENCE = 240
DECODING = Decoding(guidance=0.5, longest=112)  # Strong guidance would pull the reply away from its fact.


def reworded(sentence: str, turn: Turn) -> str:
    """A reply in the user's own mood, or the sentence as it is."""
    if turn.language not in LANGUAGES or not _is_retellable(sentence):
        return sentence
    try:
        return worded(Request(turn.text, Control("inform", turn.sentiment), sentence)) or sentence
    except (ModelUnavailable, RuntimeError) as error:  # The latter is how torch runs out of memory.
        warn_once("Replies are not generated.", error)
        return sentence


def worded(request: Request) -> str | None:
    """The best sample that tells the whole fact and nothing else."""
    from kbqa.neural.generation.generator import generate  # This imports torch.

    [samples] = generate([request], DECODING, seed=zlib.crc32(request.fact.encode()))
    replies = dict.fromkeys(sample.text for sample in samples if sample.finished)
    return next((one for one in replies if tells_all(one, request.fact) and is_supported(one, request.fact)), None)


def warm_up() -> None:
    if LANGUAGES:
        worded(Request("Hello!", Control("inform", "neutral"), "Owls hunt."))


def _is_retellable(text: str) -> bool:
    """A list, or a yes or no, does not fit after «I read that»."""
    return len(text) <= LONGEST_SENTENCE and len(sentences(text)) == 1 and not re.match(r"(?:Yes|No)[.,:]", text)
