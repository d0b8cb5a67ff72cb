"""From texts to unit vectors: tokenize, run the network, pool."""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from nutgraf import Corpus
from nutgraf.arrays import Floats, divide, frozen
from nutgraf_plugins.embeddings.batching import batches, load_tokenizer, padded, without_surrogates
from nutgraf_plugins.embeddings.bert import encoder_graph
from nutgraf_plugins.embeddings.models import find_weights, loading
from nutgraf_plugins.embeddings.onnx import Onnx


@lru_cache(maxsize=2)
def load_encoder(model: str) -> "Encoder":
    """The encoder in a folder, or the one of this name on Hugging Face. It stays loaded."""
    with loading(model):
        return Encoder(*find_weights(model))


class Encoder:
    """A sentence-transformers model. It reads a text only up to the model's limit in tokens."""

    def __init__(self, folder: Path, weights: Path) -> None:
        config = _read(folder / "config.json")
        self._first_token_only = _pools_by_first_token(folder)
        limit = _read(folder / "sentence_bert_config.json").get("max_seq_length") or 256
        limit = min(limit, config.get("max_position_embeddings", limit))
        self._tokenizer = load_tokenizer(folder, limit)
        is_exported = weights.suffix == ".onnx"
        self._network = Onnx(weights if is_exported else encoder_graph(weights, config))
        self._width = self._pooled([self._tokenizer.encode("a").ids]).shape[1]
        self._corpora: WeakKeyDictionary[Corpus, Floats] = WeakKeyDictionary()

    def encode(self, texts: Sequence[str]) -> Floats:
        """A float32 row of length 1 for each text."""
        encodings = self._tokenizer.encode_batch(list(map(without_surrogates, texts)))
        tokens = [encoding.ids for encoding in encodings]
        vectors = np.empty((len(tokens), self._width), np.float32)
        for rows in batches(tokens):
            vectors[rows] = self._pooled([tokens[row] for row in rows])
        return vectors

    def sentence_vectors(self, corpus: Corpus) -> Floats:
        """`encode(corpus.texts)`, worked out once however many stages ask."""
        if corpus not in self._corpora:
            self._corpora[corpus] = frozen(self.encode(corpus.texts))
        return self._corpora[corpus]

    def _pooled(self, tokens: Sequence[Sequence[int]]) -> Floats:
        ids, mask = padded(tokens)
        states = self._network(ids, mask, np.zeros_like(ids))[0]
        pooled = (
            states[:, 0] if self._first_token_only else states.sum(1, where=mask[..., None] > 0)
        )
        return divide(pooled, np.linalg.norm(pooled, axis=1, keepdims=True))


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.is_file() else {}


def _pools_by_first_token(folder: Path) -> bool:
    """False for the mean. Refuses a model whose vectors need steps that we would leave out."""
    steps = [module["type"].rpartition(".")[2] for module in _read(folder / "modules.json")]
    for step in steps:
        if step not in ("Transformer", "Pooling", "Normalize"):
            raise ValueError(f"its {step} module is not supported")
    pooling = _read(folder / "1_Pooling" / "config.json")
    if "Pooling" in steps and not pooling:
        raise ValueError("it lacks 1_Pooling/config.json, which says how it pools")
    modes = [name for name, on in pooling.items() if name.startswith("pooling_mode_") and on]
    mode = pooling.get("pooling_mode") or "+".join(modes).replace("pooling_mode_", "") or "mean"
    if mode not in ("mean", "mean_tokens", "cls", "cls_token"):
        raise ValueError(f"pooling by {mode} is not supported")
    return mode in ("cls", "cls_token")
