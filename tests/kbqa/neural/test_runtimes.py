"""The graph that Svod writes gives what transformers gives, on every device that this machine has."""

from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from unittest.mock import patch

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from kbqa.neural import embedding, entailment, reranking, settings, torch_encoder
from kbqa.neural.adapters import adapted, save_adapter
from kbqa.neural.checkpoints import checkpoint
from kbqa.neural.errors import ModelUnavailable
from kbqa.neural.model import device, load
from kbqa.neural.onnx_encoder import Bert, Deberta
from kbqa.neural.spans import likely_spans, reader

WORDS = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", *"abcdefgh"]
SIZES = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 128}
FAMILIES = {
    "bert": SIZES,
    "xlm-roberta": SIZES | {"type_vocab_size": 1},
    "deberta-v2": SIZES
    | {name: value for name, value in Deberta.SETTINGS.items() if name != "model_type"}
    | {"position_buckets": 16, "pos_att_type": ["p2c", "c2p"], "pooler_hidden_size": 64},
    "distilbert": {"dim": 64, "n_layers": 1, "n_heads": 2, "hidden_dim": 128},
}
CLASSES = {"states": "", "labels": "ForSequenceClassification", "spans": "ForQuestionAnswering"}
TORCH_DEVICES = ["torch", *["cuda"] * torch.cuda.is_available()]
DEFAULT_MODELS = {  # Past the caches, which keep the device of their first caller.
    "embedder": lambda: embedding._embedder.__wrapped__()[0],
    "reranker": reranking._reranker.__wrapped__,
    "reader": lambda: reader.__wrapped__(""),
    "entailment": lambda: entailment._judge.__wrapped__()[0],
}


def tiny_model(folder, family, output):
    torch.manual_seed(0)
    sizes = {"vocab_size": len(WORDS), "pad_token_id": 0, "initializer_range": 0.1, **FAMILIES[family]}
    config = transformers.AutoConfig.for_model(family, **sizes)
    getattr(transformers, f"AutoModel{CLASSES[output]}").from_config(config).save_pretrained(folder)
    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(WORDS)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    tokenizer.save(str(folder / "tokenizer.json"))
    return checkpoint(str(folder))


@pytest.fixture
def as_on_a_card(monkeypatch):
    monkeypatch.setitem(torch_encoder.PRECISIONS, "cpu", torch_encoder.PRECISIONS["cuda"])


def on(device, loading, *arguments):
    with patch.object(settings, "DEVICE", device):
        return loading(*arguments)


@pytest.mark.parametrize("device", TORCH_DEVICES)
@pytest.mark.parametrize("output", CLASSES)
@pytest.mark.parametrize("family", ["bert", "xlm-roberta", "deberta-v2"])
def test_int8_agrees_with_torch(tmp_path, family, output, device):
    files = tiny_model(tmp_path, family, output)
    quick, exact = (on(each, load, files, output) for each in ("cpu", device))
    inputs = [quick.encode("a b", "c d e", limit=99), quick.encode("h g", "a b c d e f g h " * 5, limit=99)]

    assert isinstance(quick.run, Bert) and not isinstance(exact.run, Bert)
    for ours, theirs in zip(quick.run(inputs), exact.run(inputs), strict=True):
        assert ours.shape == theirs.shape
        assert np.abs(ours - theirs).mean() < 0.04


@pytest.mark.parametrize("device", TORCH_DEVICES)
@pytest.mark.parametrize("name", DEFAULT_MODELS)
def test_the_default_models_in_half_precision_agree_with_int8(as_on_a_card, name, device):
    quick, halved = (on(each, DEFAULT_MODELS[name]) for each in ("cpu", device))
    pairs = [("Где родился Пушкин?", "Пушкин родился в Москве."), ("Cats sleep.", "Dogs bark.")]
    inputs = [quick.encode(*pair, limit=99) for pair in pairs]

    for ours, theirs in zip(quick.run(inputs), halved.run(inputs), strict=True):
        assert np.linalg.norm(ours - theirs) < 0.2 * np.linalg.norm(theirs)
    assert halved.run.model.dtype == torch.float16


@pytest.mark.parametrize("device", TORCH_DEVICES)
@pytest.mark.parametrize("output", CLASSES)
def test_callers_who_share_batches_get_what_each_would_alone(as_on_a_card, tmp_path, output, device):
    model = on(device, load, tiny_model(tmp_path, "xlm-roberta", output), output)
    calls = [[model.encode("a b", "c d " * size, limit=99) for size in range(call, 24, 6)] for call in range(6)]

    with ThreadPoolExecutor(len(calls)) as pool:
        together = list(pool.map(model.run, calls))

    for tokens, result in zip(chain(*calls), chain(*together), strict=True):
        np.testing.assert_allclose(result, model.run([tokens])[0], atol=0.02)


@pytest.mark.parametrize("device", TORCH_DEVICES)
def test_a_model_that_overflows_half_precision_goes_on_in_full(as_on_a_card, tmp_path, device):
    files = tiny_model(tmp_path, "deberta-v2", "states")
    names = [f"encoder.layer.0.{part}.dense.weight" for part in ("intermediate", "output")]
    huge = {name: files.weights()[name] * 1024 for name in names}
    quick, halved = (on(each, load, files, "states", huge) for each in ("cpu", device))
    inputs = [quick.encode("a b c", limit=9)]

    assert np.abs(quick.run(inputs)[0] - halved.run(inputs)[0]).mean() < 0.04
    assert halved.run.model.dtype == torch.float32


@pytest.mark.parametrize(("named", "cause"), [("cuda:99", "CUDA devices"), ("cudas", "write auto"), ("gpu", "write")])
def test_a_device_that_is_not_there_is_named(named, cause):
    with pytest.raises(ModelUnavailable, match=f"SVOD_DEVICE is {named}.*{cause}"):
        on(named, device)


def test_a_long_pair_is_cut_and_keeps_its_question(tmp_path):
    model = load(tiny_model(tmp_path, "bert", "states"), "states")

    assert model.encode("a b", "c " * 99, limit=8).tokens == ["[CLS]", "a", "b", "[SEP]", "c", "c", "c", "[SEP]"]
    assert model.encode("a " * 99, "c " * 99, limit=7).tokens == ["[CLS]", "a", "a", "[SEP]", "c", "c", "[SEP]"]


def test_a_reader_of_another_architecture_is_a_setting(tmp_path, monkeypatch):
    tiny_model(tmp_path, "distilbert", "spans")
    monkeypatch.setattr(settings, "READER_MODEL", str(tmp_path))

    (spans,) = likely_spans("a b", ["c d"])

    assert {each.span.of("c d") for each in spans} == {"c", "d", "c d"}
    assert spans[0].score >= spans[1].score >= spans[2].score


def test_an_adapter_restores_the_trained_weights_closely(tmp_path):
    files, name = tiny_model(tmp_path, "bert", "states"), "encoder.layer.1.output.dense.weight"
    change = np.random.default_rng(0).normal(0, 0.01, (64, 128)).astype(np.float32)
    trained = {name: files.weights()[name] + change, "head.weight": np.ones((2, 64), np.float32)}

    save_adapter(tmp_path / "adapter.npz", trained, files)
    restored = adapted(tmp_path / "adapter.npz", files)

    assert (restored[name] - trained[name]).std() < 0.0011
    assert (restored["head.weight"] == 1).all()
    assert (tmp_path / "adapter.npz").stat().st_size < change.nbytes / 5
