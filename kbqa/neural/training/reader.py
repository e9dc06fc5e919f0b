"""Teaches the backbone's upper layers to mark an answer's first and last token.

The first token stands for "no answer" and competes with every span, so a span's score less that token's has the same
scale in every passage. The sum of these losses over a question's passages bounds the loss of one softmax over them all.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from kbqa.neural import settings
from kbqa.neural.adapters import save_adapter
from kbqa.neural.checkpoints import checkpoint
from kbqa.neural.lessons import Lesson
from kbqa.neural.model import device, tokenizer_in
from kbqa.neural.pretrained import pretrained
from kbqa.neural.spans import ADAPTER_LAYERS

FROZEN_LAYERS = 3
HEAD_HASTE = 10  # The head starts from nothing, so it learns this many times faster.
LONGEST = 320
STEP_LESSONS = 32
BATCH_TOKENS = 900  # Few enough for a batch's activations to stay in the processor's cache.
SORTED_STEPS = 4  # Steps whose lessons are sorted together into batches of even length.
WARM_UP_STEPS = 40
SAVE_STEPS = 100
SOFT_TEMPERATURE = 0.1


@dataclass(frozen=True)
class Recipe:
    steps: int
    rate: float = 1.2e-4  # Falls evenly to nothing.
    soft_share: float = 0.0  # Of the label, spread over the spans that overlap the answer.
    perturbation: float = 0.0  # The norm of the adversarial step on a lesson's hidden states; doubles the cost.
    noise_share: float = 0.0  # Of the noisy lessons in a batch, those with the highest loss are left out.


@dataclass(frozen=True)
class _Encoded:
    ids: Tensor
    allowed: Tensor
    labels: Tensor  # Token by (start, end).
    noisy: bool


class Trainer:
    def __init__(self, state: Path) -> None:
        """Keeps its weights and optimiser in the file `state`, and goes on from it if it exists."""
        torch.manual_seed(0)
        self.state, self.backbone = state, checkpoint(settings.BACKBONE)
        self.tokenizer = tokenizer_in(self.backbone.folder)
        self.device = torch.device(device())
        self.model = pretrained(
            "AutoModelForQuestionAnswering",
            self.backbone,
            torch.float32,
            num_labels=2,
            num_hidden_layers=ADAPTER_LAYERS,
            # On a processor, dropout and the fused attention's backward pass each cost a fifth of the time or more.
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
            attn_implementation="eager",
        ).to(self.device)
        body = self.model.base_model
        for frozen in (body.embeddings, *body.encoder.layer[:FROZEN_LAYERS]):
            frozen.requires_grad_(False)
        self.trained = {name: weight for name, weight in self.model.named_parameters() if weight.requires_grad}
        *layers, head, head_bias = self.trained.values()
        groups = [{"params": layers, "haste": 1}, {"params": [head, head_bias], "haste": HEAD_HASTE}]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
        self.shift = torch.zeros(())
        body.encoder.layer[FROZEN_LAYERS].register_forward_pre_hook(lambda _, args: (args[0] + self.shift, *args[1:]))
        self.steps_done = 0
        if state.exists():
            saved = torch.load(state, self.device)
            self.model.load_state_dict(saved["weights"], strict=False)
            self.optimizer.load_state_dict(saved["optimizer"])
            self.steps_done = saved["steps"]

    def train(self, lessons: Iterator[Lesson], recipe: Recipe, progress: Callable[[int, float], None]) -> None:
        self.model.train()
        for step, batches in zip(range(1, recipe.steps + 1), self._steps(lessons, recipe), strict=False):
            self.steps_done += 1
            rate = recipe.rate * (1 - (step - 1) / recipe.steps)
            for group in self.optimizer.param_groups:
                group["lr"] = group["haste"] * rate * min(1.0, self.steps_done / WARM_UP_STEPS)
            loss = sum(self._learn(batch, recipe) for batch in batches) / sum(map(len, batches))
            torch.nn.utils.clip_grad_norm_(self.trained.values(), 1.0)
            self.optimizer.step()
            self.optimizer.zero_grad(set_to_none=False)
            progress(step, loss)
            if step % SAVE_STEPS == 0 or step == recipe.steps:
                self._save()

    def export(self, adapter: Path) -> None:
        weights = {name: weight.detach().cpu().numpy() for name, weight in self.trained.items()}
        save_adapter(adapter, weights, self.backbone)

    def _learn(self, batch: list[_Encoded], recipe: Recipe) -> float:
        shape = (len(batch), _padded_length(batch[-1]), self.model.config.hidden_size)
        self.shift = torch.zeros(shape, device=self.device, requires_grad=recipe.perturbation > 0)
        loss = self._loss(batch, recipe)
        loss.backward()
        if (slope := self.shift.grad) is not None:
            self.shift = recipe.perturbation * slope / (slope.norm(dim=(1, 2), keepdim=True) + 1e-12)
            self._loss(batch, recipe).backward()
        return loss.item() * STEP_LESSONS

    def _loss(self, batch: list[_Encoded], recipe: Recipe) -> Tensor:
        pad = self.model.config.pad_token_id
        ids = self._padded([one.ids for one in batch], pad)
        allowed = self._padded([one.allowed for one in batch])
        labels = self._padded([one.labels for one in batch])
        with torch.autocast(self.device.type, torch.bfloat16):
            output = self.model(input_ids=ids, attention_mask=ids != pad)
        logits = torch.stack([output.start_logits, output.end_logits], 2).float()
        losses = -(labels * logits.masked_fill(~allowed[..., None], -1e4).log_softmax(1)).sum((1, 2)) / 2
        noisy = torch.tensor([one.noisy for one in batch], device=self.device)
        if recipe.noise_share and noisy.any():
            losses = losses * ~(noisy & (losses > losses[noisy].quantile(1 - recipe.noise_share)))
        return losses.sum() / STEP_LESSONS

    def _padded(self, rows: list[Tensor], pad: int = 0) -> Tensor:
        full = rows[0].new_zeros((self.shift.shape[1], *rows[0].shape[1:]))
        return pad_sequence([*rows, full], True, pad)[:-1].to(self.device)

    def _steps(self, lessons: Iterator[Lesson], recipe: Recipe) -> Iterator[list[list[_Encoded]]]:
        order = random.Random(0)
        while pool := list(islice(lessons, STEP_LESSONS * SORTED_STEPS)):
            batches: list[list[_Encoded]] = [[]]
            encoded = filter(None, (encode(lesson, self.tokenizer, recipe.soft_share) for lesson in pool))
            for one in sorted(encoded, key=lambda one: len(one.ids)):
                if (len(batches[-1]) + 1) * _padded_length(one) > BATCH_TOKENS:
                    batches.append([])
                batches[-1].append(one)
            order.shuffle(batches)
            yield from (batches[first::SORTED_STEPS] for first in range(min(SORTED_STEPS, len(batches))))

    def _save(self) -> None:
        unfinished = self.state.with_suffix(".part")
        saved = {"weights": self.trained, "optimizer": self.optimizer.state_dict(), "steps": self.steps_done}
        torch.save(saved, unfinished)
        unfinished.replace(self.state)


def _padded_length(one: _Encoded) -> int:
    """The processor's kernels are compiled anew for each shape, so there should be few."""
    return -(-len(one.ids) // 8) * 8


def encode(lesson: Lesson, tokenizer: Tokenizer, soft_share: float) -> _Encoded | None:
    """None if the lesson is too long, or its answer has no tokens."""
    tokens = tokenizer.encode(lesson.question, lesson.passage)
    allowed = torch.tensor([part == 1 for part in tokens.sequence_ids])
    labels = torch.zeros(len(tokens), 2)
    if len(tokens) > LONGEST:
        return None
    if lesson.answer is None:
        labels[0] = 1
    else:
        starts, ends = torch.tensor(tokens.offsets).T
        inside = (allowed & (ends > lesson.answer.start) & (starts < lesson.answer.end)).nonzero()
        if not len(inside):
            return None
        first, last = int(inside[0]), int(inside[-1])
        labels[first, 0] = labels[last, 1] = 1 - soft_share
        if soft_share:
            labels += soft_share * _soft_labels(first, last, allowed)
    allowed[0] = True
    return _Encoded(torch.tensor(tokens.ids), allowed, labels, lesson.noisy)


def _soft_labels(first: int, last: int, allowed: Tensor) -> Tensor:
    """Where spans start and end, if each is the likelier the higher its token F1 against the answer."""
    end = torch.arange(len(allowed))
    start = end[:, None]
    shared = end.clamp(max=last) - start.clamp(min=first) + 1
    f1 = 2 * shared / (end - start + last - first + 2).clamp(min=1)
    spans = (f1 / SOFT_TEMPERATURE).exp() * ((shared > 0) & allowed & allowed[:, None])
    return torch.stack([spans.sum(1), spans.sum(0)], 1) / spans.sum()
