"""The usual way to check facts without rules: retrieve what the base says, and ask an entailment model."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from kbqa.store.base import Base
from kbqa.store.wording import statements_in_words
from kbqa.text.russian.morphology import lemma_key

MODEL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
_TOLD = ("date", "start", "end", "born", "died", "office", "place", "led", "issued", "winner")
_BATCH = 8


class EntailmentPeer:
    """Each sentence meets only its one best fact, which is the peer at its fastest."""

    def __init__(self, base: Base) -> None:
        entities = [entity for entity in base if entity.having(*_TOLD)]
        self._facts = [statements_in_words(base, entity, entity.having(*_TOLD)) for entity in entities]
        self._postings: dict[str, list[int]] = defaultdict(list)
        for number, entity in enumerate(entities):
            names = " ".join(name.text for name in entity.names if name.language == "ru")
            for key in set(lemma_key(names).split()):
                self._postings[key].append(number)
        self._tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self._model = AutoModelForSequenceClassification.from_pretrained(MODEL, dtype=torch.float32).eval()

    def contradictions(self, sentences: Sequence[str]) -> list[float]:
        """The chance of each, from batches of even length."""
        pairs = [(self._best_fact(sentence), sentence) for sentence in sentences]
        order, chances = sorted(range(len(pairs)), key=lambda at: len("".join(pairs[at]))), torch.zeros(len(pairs))
        for start in range(0, len(order), _BATCH):
            places = order[start : start + _BATCH]
            batch = self._tokenizer(
                [pairs[at] for at in places], padding=True, truncation=True, max_length=256, return_tensors="pt"
            )
            with torch.no_grad():
                logits = self._model(**batch).logits
            chances[places] = logits.softmax(-1)[:, self._model.config.label2id["contradiction"]]
        return chances.tolist()

    def _best_fact(self, sentence: str) -> str:
        scores: Counter[int] = Counter()
        for postings in (self._postings.get(key, []) for key in set(lemma_key(sentence).split())):
            for number in postings:
                scores[number] += round(100 * math.log(len(self._facts) / len(postings)))
        return self._facts[scores.most_common(1)[0][0]] if scores else ""
