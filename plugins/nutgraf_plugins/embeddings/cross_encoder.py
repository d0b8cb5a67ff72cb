"""A model that reads a question together with a text, and says how well the text answers it."""

import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.embeddings.batching import load_tokenizer, without_surrogates
from nutgraf_plugins.embeddings.bert import classifier_graph
from nutgraf_plugins.embeddings.models import find_weights, loading
from nutgraf_plugins.embeddings.onnx import Onnx

_LONGEST_QUESTION = 48
_LONGEST_TEXT = 128
_MOST_THREADS = 4


@lru_cache(maxsize=2)
def load_cross_encoder(model: str) -> "CrossEncoder":
    """The cross-encoder in a folder, or the one of this name on Hugging Face. It stays loaded."""
    with loading(model):
        files = "config.json", "tokenizer.json"
        return CrossEncoder(*find_weights(model, files, ["model.safetensors"]))


class CrossEncoder:
    """A BERT with a head of one output (Nogueira & Cho 2019)."""

    def __init__(self, folder: Path, weights: Path) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        has_head = "BertForSequenceClassification" in config.get("architectures", [])
        if not has_head or len(config.get("id2label", [])) != 1:
            raise ValueError("it is not a BERT cross-encoder with one output")
        self._tokenizer = load_tokenizer(folder, _LONGEST_TEXT)
        self._network = Onnx(classifier_graph(weights, config), threads=1)

    def logits(self, question: str, texts: Sequence[str], most_tokens: float = np.inf) -> Floats:
        """A logit for each of the first texts: as many as can be read within `most_tokens`."""
        asked = self._tokens(question, _LONGEST_QUESTION)
        pairs: list[list[int]] = []
        for text in texts:
            # The second text of a pair has no [CLS] of its own.
            pairs.append(asked + self._tokens(text, _LONGEST_TEXT)[1:])
            most_tokens -= len(pairs[-1])
            if most_tokens <= 0:
                break
        with ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1)) as pool:
            return np.array(list(pool.map(partial(self._read, len(asked)), pairs)))

    def _read(self, question_length: int, pair: list[int]) -> float:
        """One pair at a time needs no padding, and is rounded alike whatever else is read."""
        ids = np.array([pair], np.int64)
        types = (np.arange(len(pair)) >= question_length).astype(np.int64)
        return self._network(ids, np.ones_like(ids), types[None])[0].item()

    def _tokens(self, text: str, limit: int) -> list[int]:
        *tokens, separator = self._tokenizer.encode(without_surrogates(text)).ids
        return [*tokens[: limit - 1], separator]
