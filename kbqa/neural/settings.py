"""Which models run, and where. Each setting is an environment variable: see docs/models.md."""

import os

_setting = os.environ.get

BACKBONE = _setting("SVOD_BACKBONE") or "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"  # Adapters change its weights.
EMBEDDING_MODEL = _setting("SVOD_EMBEDDING_MODEL") or "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER_MODEL = _setting("SVOD_RERANKER_MODEL") or BACKBONE
READER_MODEL = _setting("SVOD_READER_MODEL", "")  # Empty: the shipped adapter.
ENTAILMENT_MODEL = _setting("SVOD_ENTAILMENT_MODEL") or "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
GENERATOR_MODEL = _setting("SVOD_GENERATOR_MODEL") or "HuggingFaceTB/SmolLM2-135M-Instruct"
GENERATOR_LAYERS = _setting("SVOD_GENERATOR_LAYERS", "")  # Empty: the shipped ones, for non-commercial use only.

DEVICE = _setting("SVOD_DEVICE") or "auto"
THREADS = int(_setting("OMP_NUM_THREADS") or 0)  # 0: one for each core.
CORES = THREADS or os.cpu_count() or 1


def pretrained_models() -> list[str]:
    """What `./run download_models` fetches: every setting above that names one."""
    names = [BACKBONE, *(value for setting, value in globals().items() if setting.endswith("_MODEL"))]
    return [name for name in dict.fromkeys(names) if name and not name.endswith(".npz")]
