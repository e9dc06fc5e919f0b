"""Haystack's usual extractive pipeline, with Svod's three models: hybrid retrieval, a cross-encoder, a reader."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from kbqa.neural import settings
from kbqa.neural.adapters import adapted
from kbqa.neural.checkpoints import checkpoint
from kbqa.neural.spans import ADAPTER_LAYERS, SHIPPED_ADAPTER
from kbqa.passages.passage import Passage
from kbqa.text.chinese import HAN

RANKED = 10  # Haystack's default for a retriever.


def save_reader(folder: Path) -> None:
    """The shipped adapter, merged into an ordinary model."""
    from transformers import AutoTokenizer

    from kbqa.neural.torch_encoder import TorchEncoder

    backbone, layers = checkpoint(settings.BACKBONE), {"num_hidden_layers": ADAPTER_LAYERS}
    TorchEncoder(backbone, layers, adapted(SHIPPED_ADAPTER, backbone), "spans", "cpu").model.save_pretrained(folder)
    AutoTokenizer.from_pretrained(backbone.folder).save_pretrained(folder)


def answerer(
    passages: Sequence[Passage], vectors: np.ndarray, reader: Path, most_read: int
) -> Callable[[str, str], str]:
    """From a question and its language to the best span among the passages in that language."""
    os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
    from haystack import Document, Pipeline
    from haystack.components.joiners import DocumentJoiner
    from haystack.components.retrievers import InMemoryBM25Retriever, InMemoryEmbeddingRetriever
    from haystack.document_stores.in_memory import InMemoryDocumentStore
    from haystack_integrations.components.embedders.sentence_transformers import SentenceTransformersTextEmbedder
    from haystack_integrations.components.rankers.sentence_transformers import SentenceTransformersSimilarityRanker
    from haystack_integrations.components.readers.transformers import TransformersExtractiveReader

    store = InMemoryDocumentStore(bm25_tokenization_regex=rf"[{HAN}]|[^\W{HAN}]+")
    store.write_documents(
        [
            Document(content=passage.text, meta={"language": passage.language}, embedding=vector)
            for passage, vector in zip(passages, vectors.tolist(), strict=True)
        ]
    )
    embedder, ranker = (str(checkpoint(name).folder) for name in (settings.EMBEDDING_MODEL, settings.RERANKER_MODEL))
    pipeline = Pipeline()
    pipeline.add_component(
        "embedder", SentenceTransformersTextEmbedder(model=embedder, progress_bar=False, normalize_embeddings=True)
    )
    pipeline.add_component("vectors", InMemoryEmbeddingRetriever(store, top_k=RANKED))
    pipeline.add_component("words", InMemoryBM25Retriever(store, top_k=RANKED))
    pipeline.add_component("joiner", DocumentJoiner("reciprocal_rank_fusion", top_k=RANKED))
    pipeline.add_component("ranker", SentenceTransformersSimilarityRanker(model=ranker, top_k=most_read))
    pipeline.add_component("reader", TransformersExtractiveReader(reader, top_k=1, no_answer=False))
    pipeline.connect("embedder.embedding", "vectors.query_embedding")
    for source, target in (("vectors", "joiner"), ("words", "joiner"), ("joiner", "ranker"), ("ranker", "reader")):
        pipeline.connect(f"{source}.documents", f"{target}.documents")

    def answer(question: str, language: str) -> str:
        query, own = {"query": question}, {"filters": {"field": "meta.language", "operator": "==", "value": language}}
        inputs = {
            "embedder": {"text": question},
            "vectors": own,
            "words": query | own,
            "ranker": query,
            "reader": query,
        }
        return next((found.data for found in pipeline.run(inputs)["reader"]["answers"]), "")

    return answer
