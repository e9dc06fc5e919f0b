"""Runs an encoder of the BERT or DeBERTa 3 family on a processor.

The graph is written straight from the checkpoint. That takes a moment and no torch, so nothing is exported or cached.
"""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from tokenizers import Encoding

from kbqa.neural import settings
from kbqa.neural.checkpoints import Stored
from kbqa.neural.model import Output
from kbqa.neural.onnx_graph import FUSED, Graph

Config = Mapping[str, Any]
_MOST_AT_ONCE = 4
_POSITIONS, _TYPES = "embeddings.position_embeddings.weight", "embeddings.token_type_embeddings.weight"


class Bert:
    """Also RoBERTa and XLM-R, which differ only in where they begin to count positions."""

    def __init__(self, config: Config, weights: Mapping[str, np.ndarray], words: Stored, output: Output) -> None:
        self.config, self.words, self.heads = config, words, config["num_attention_heads"]
        weights = {
            name.removeprefix("roberta.").removeprefix("bert.").removeprefix("deberta."): weight
            for name, weight in weights.items()
        }
        self.tables = {name: np.array(weights[name], np.float32) for name in (_POSITIONS, _TYPES) if name in weights}
        graph = Graph(weights, config["layer_norm_eps"])
        self.session = graph.session(self._head(graph, self._encoder(graph), output))

    def __call__(self, inputs: Sequence[Encoding]) -> list[np.ndarray]:
        """One at a time: padding would cost more than a batch saves, and since values are quantised by their range,
        a text's result would depend on its neighbours in the batch. A short text keeps only one core busy, so
        several run side by side."""
        if (at_once := min(len(inputs), settings.CORES, _MOST_AT_ONCE)) <= 1:
            return list(map(self._run, inputs))
        with ThreadPoolExecutor(at_once) as pool:
            return list(pool.map(self._run, inputs))

    def _run(self, tokens: Encoding) -> np.ndarray:
        return self.session.run(None, self._feed(tokens))[0][0]

    def _feed(self, tokens: Encoding) -> dict[str, np.ndarray]:
        first = 0 if self.config["model_type"] == "bert" else self.config["pad_token_id"] + 1
        types = np.minimum(tokens.type_ids, self.config["type_vocab_size"] - 1)
        places = self.tables[_POSITIONS][first : first + len(tokens)] + self.tables[_TYPES][types]
        return {"vectors": (self.words.rows(tokens.ids) + places)[None]}

    def _encoder(self, graph: Graph) -> str:
        states = graph.normalised(graph.input("vectors", np.float32), "embeddings.LayerNorm")
        for layer in (f"encoder.layer.{number}" for number in range(self.config["num_hidden_layers"])):
            attended = self._attention(graph, states, f"{layer}.attention.self")
            change = self._linear(graph, attended, f"{layer}.attention.output.dense")
            states = graph.residual(change, states, f"{layer}.attention.output.LayerNorm")
            wide = graph.add("Gelu", self._linear(graph, states, f"{layer}.intermediate.dense"), domain=FUSED)
            states = graph.residual(
                self._linear(graph, wide, f"{layer}.output.dense"), states, f"{layer}.output.LayerNorm"
            )
        return states

    def _attention(self, graph: Graph, states: str, name: str) -> str:
        parts = [self._linear(graph, states, f"{name}.{part}") for part in ("query", "key", "value")]
        return graph.add("MultiHeadAttention", *parts, domain=FUSED, num_heads=self.heads)

    def _linear(self, graph: Graph, values: str, name: str) -> str:
        return graph.quantised(values, name)

    def _head(self, graph: Graph, states: str, output: Output) -> str:
        if output == "states":
            return states
        if output == "spans":
            return graph.exact(states, "qa_outputs")
        first = graph.add("Gather", states, np.array(0, np.int64), axis=1)
        if "classifier.dense.weight" in graph.weights:
            return graph.exact(graph.add("Tanh", graph.exact(first, "classifier.dense")), "classifier.out_proj")
        pooled, is_gelu = graph.exact(first, "pooler.dense"), self.config.get("pooler_hidden_act") == "gelu"
        return graph.exact(
            graph.add("Gelu", pooled, domain=FUSED) if is_gelu else graph.add("Tanh", pooled), "classifier"
        )


class Deberta(Bert):
    """Positions enter each layer's attention, as distances between tokens (He et al., 2021)."""

    SETTINGS = {
        "model_type": "deberta-v2",
        "relative_attention": True,
        "share_att_key": True,
        "position_biased_input": False,
        "norm_rel_ebd": "layer_norm",
        "type_vocab_size": 0,
        "max_relative_positions": -1,
    }

    def _feed(self, tokens: Encoding) -> dict[str, np.ndarray]:
        places, buckets = np.arange(len(tokens)), self.config["position_buckets"]
        distances, near = places[:, None] - places, buckets // 2
        far = np.log(np.maximum(abs(distances), near) / near) / np.log(
            (self.config["max_position_embeddings"] - 1) / near
        )
        bucket = np.where(abs(distances) <= near, distances, np.sign(distances) * (np.ceil(far * (near - 1)) + near))
        rows = np.clip(bucket + buckets, 0, 2 * buckets - 1).astype(np.int64)
        of_pairs = np.tile(rows - rows.min(), (1, self.heads, 1, 1))
        return {
            "vectors": self.words.rows(tokens.ids)[None],
            "used_rows": np.arange(rows.min(), rows.max() + 1),
            "query_rows": of_pairs,
            "key_rows": of_pairs.swapaxes(2, 3).copy(),
        }

    def _encoder(self, graph: Graph) -> str:
        for name in ("used_rows", "query_rows", "key_rows"):
            graph.input(name, np.int64)
        table = graph.weights["encoder.rel_embeddings.weight"].astype(np.float32)
        self.distances = graph.normalised(table[None], "encoder.LayerNorm")
        return super()._encoder(graph)

    def _attention(self, graph: Graph, states: str, name: str) -> str:
        query, key, value = (self._linear(graph, states, f"{name}.{part}_proj") for part in ("query", "key", "value"))

        def by_heads(values: str, order: list[int]) -> str:
            return graph.add("Transpose", graph.add("Reshape", values, np.array([0, 0, self.heads, -1])), perm=order)

        def by_distance(content: str, layer: str, rows: str) -> str:
            # The runtime works this table out once, since it does not depend on the input.
            table = by_heads(self._linear(graph, self.distances, layer), [0, 2, 3, 1])
            scores = graph.add(
                "MatMul", by_heads(content, [0, 2, 1, 3]), graph.add("Gather", table, "used_rows", axis=3)
            )
            return graph.add("GatherElements", scores, rows, axis=3)

        to_keys = by_distance(query, f"{name}.key_proj", "query_rows")
        to_queries = graph.add("Transpose", by_distance(key, f"{name}.query_proj", "key_rows"), perm=[0, 1, 3, 2])
        scale = (3 * self.config["hidden_size"] / self.heads) ** -0.5
        bias = graph.add("Mul", graph.add("Add", to_keys, to_queries), np.array(scale, np.float32))
        inputs = (query, key, value, "", "", bias)
        return graph.add("MultiHeadAttention", *inputs, domain=FUSED, num_heads=self.heads, scale=scale)

    def _linear(self, graph: Graph, values: str, name: str) -> str:
        return graph.quantised_in_blocks(values, name)


def family_of(config: Config) -> type[Bert] | None:
    """None for an architecture that only torch can run."""
    if config.get("hidden_act") != "gelu" or config.get("position_embedding_type", "absolute") != "absolute":
        return None
    if config.get("model_type") in ("bert", "roberta", "xlm-roberta"):
        return Bert
    is_third = config.get("position_buckets", 0) > 0 and not config.get("conv_kernel_size")
    return Deberta if is_third and Deberta.SETTINGS.items() <= config.items() else None
