"""A model that reads a question together with a text, and says how well the text answers it."""

import hashlib
import json
import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nutgraf.arrays import Floats
from nutgraf_plugins.embeddings.batching import load_tokenizer, without_surrogates
from nutgraf_plugins.embeddings.bert import classifier_graph
from nutgraf_plugins.embeddings.models import find_weights, loading
from nutgraf_plugins.embeddings.onnx import Onnx

_LONGEST_QUESTION = 48
_LONGEST_TOPIC = 12
_LONGEST_TEXT = 128
#: A pair has a token at its start, and one after each of its two parts.
_MARKERS = 3
_MOST_THREADS = 4


class Text(NamedTuple):
    """The first words of `topic`, if there is one, are read before `text`."""

    topic: str
    text: str


class Readings(NamedTuple):
    """For each text: the model's logit, and its last layer's vector for the first token, joined
    to the mean for the question's tokens and the mean for the text's."""

    logits: Floats
    vectors: Floats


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
        self._start, self._separator = self._tokenizer.encode("").ids
        self._colon = self._tokens(":", 1)
        with weights.open("rb") as file:
            #: Tells the model from any other, whatever its folder is called.
            self.checksum = hashlib.file_digest(file, "sha256").hexdigest()

    def read(self, question: str, texts: Iterable[Text], most_tokens: float = np.inf) -> Readings:
        """Reads the first of the texts: as many as it can within `most_tokens`."""
        asked = self._tokens(question, _LONGEST_QUESTION)
        pairs = []
        for topic, text in texts:
            lead_in = [*self._tokens(topic, _LONGEST_TOPIC), *self._colon] if topic else []
            pairs.append((asked, lead_in, self._tokens(text, _LONGEST_TEXT)))
            most_tokens -= sum(map(len, pairs[-1])) + _MARKERS
            if most_tokens <= 0:
                break
        with ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1)) as pool:
            logits, vectors = zip(*pool.map(lambda pair: self._read(*pair), pairs), strict=True)
        return Readings(np.array(logits), np.array(vectors))

    def _read(self, asked: list[int], lead_in: list[int], text: list[int]) -> tuple[float, Floats]:
        """One pair at a time needs no padding, and is rounded alike whatever else is read."""
        first = [self._start, *asked, self._separator]
        ids = np.array([[*first, *lead_in, *text, self._separator]], np.int64)
        types = (np.arange(ids.size) >= len(first)).astype(np.int64)
        [[logit]], [states] = self._network(ids, np.ones_like(ids), types[None])
        parts = states[:1], states[1 : len(first)], states[len(first) + len(lead_in) :]
        return float(logit), np.concatenate([part.mean(axis=0) for part in parts])

    def _tokens(self, text: str, limit: int) -> list[int]:
        encoding = self._tokenizer.encode(without_surrogates(text), add_special_tokens=False)
        return list(encoding.ids[:limit])
