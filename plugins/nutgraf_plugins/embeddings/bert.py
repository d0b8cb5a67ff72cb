"""BERT's encoder (Devlin et al. 2019) in NumPy, for a model that has no ONNX export."""

from pathlib import Path
from typing import Any

import numpy as np

from nutgraf.arrays import Floats, Ints


class Bert:
    """Gives a vector for each token of each row."""

    def __init__(self, weights: Path, config: dict[str, Any]) -> None:
        from safetensors.numpy import load_file

        positions = config.get("position_embedding_type", "absolute")
        kind = config.get("model_type"), config.get("hidden_act"), positions
        if kind != ("bert", "gelu", "absolute"):
            raise ValueError("only plain BERT runs from safetensors; export this one to ONNX")
        self._weights = {
            name.removeprefix("bert."): array.astype(np.float32, copy=False)
            for name, array in load_file(weights).items()
        }
        self._layers: int = config["num_hidden_layers"]
        self._heads: int = config["num_attention_heads"]
        self._epsilon: float = config["layer_norm_eps"]

    def __call__(self, ids: Ints, mask: Ints) -> Floats:
        return self._states(ids, mask, np.zeros_like(ids), wanted=ids.shape[1])

    def classify(self, ids: Ints, mask: Ints, types: Ints) -> Floats:
        """The logits of each row, for a model with a head. `types` is 1 in a pair's second text."""
        first_token = self._states(ids, mask, types, wanted=1)
        return self._linear("classifier", np.tanh(self._linear("pooler.dense", first_token)))[:, 0]

    def _states(self, ids: Ints, mask: Ints, types: Ints, wanted: int) -> Floats:
        """The last layer's vectors for the first `wanted` tokens of each row."""
        states = self._weights["embeddings.word_embeddings.weight"][ids]
        states += self._weights["embeddings.position_embeddings.weight"][: ids.shape[1]]
        states += self._weights["embeddings.token_type_embeddings.weight"][types]
        states = self._normalized("embeddings", states)
        padding = np.where(mask, 0, -np.inf).astype(np.float32)[:, None, None, :]
        for number in range(self._layers):
            layer = f"encoder.layer.{number}"
            updated = states[:, :wanted] if number == self._layers - 1 else states
            attended = self._attention(f"{layer}.attention.self", updated, states, padding)
            states = self._added(f"{layer}.attention.output", attended, updated)
            widened = _gelu(self._linear(f"{layer}.intermediate.dense", states))
            states = self._added(f"{layer}.output", widened, states)
        return states

    def _attention(self, name: str, updated: Floats, states: Floats, padding: Floats) -> Floats:
        query, key, value = (
            self._linear(f"{name}.{part}", each).reshape(*each.shape[:2], self._heads, -1)
            for part, each in (("query", updated), ("key", states), ("value", states))
        )
        shares = query.swapaxes(1, 2) @ key.transpose(0, 2, 3, 1)
        shares *= query.shape[-1] ** -0.5
        shares += padding
        shares -= shares.max(-1, keepdims=True)
        np.exp(shares, out=shares)
        shares /= shares.sum(-1, keepdims=True)
        return (shares @ value.swapaxes(1, 2)).swapaxes(1, 2).reshape(updated.shape)

    def _added(self, name: str, update: Floats, states: Floats) -> Floats:
        return self._normalized(name, self._linear(f"{name}.dense", update) + states)

    def _linear(self, name: str, states: Floats) -> Floats:
        flat = states.reshape(-1, states.shape[-1]) @ self._weights[f"{name}.weight"].T
        flat += self._weights[f"{name}.bias"]
        return flat.reshape(*states.shape[:2], -1)

    def _normalized(self, name: str, states: Floats) -> Floats:
        centred = states - states.mean(-1, keepdims=True)
        centred /= np.sqrt(np.square(centred).mean(-1, keepdims=True) + self._epsilon)
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return centred * scale + shift


def _gelu(x: Floats) -> Floats:
    """The tanh form of Hendrycks & Gimpel (2016), as NumPy has no erf."""
    # 0.5 x (1 + tanh(0.7978846 x + 0.0356774 x³)), in place, as the arrays are large.
    result = np.square(x)
    result *= 0.0356774
    result += 0.7978846
    result *= x
    np.tanh(result, out=result)
    result += 1
    result *= x
    result *= 0.5
    return result
