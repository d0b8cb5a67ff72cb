"""BERT (Devlin et al. 2019) as a graph for ONNX Runtime, for a model that has no ONNX export."""

from pathlib import Path
from typing import Any

import numpy as np

from nutgraf.arrays import Floats

# With weights of 8 whole bits, processors that lack VNNI instructions overflow as they add up.
_LARGEST_WEIGHT = 63

_SIGNATURE = """
<ir_version: 10, opset_import: ["": 21, "com.microsoft": 1]>
bert (int64[rows, n] input_ids, int64[rows, n] attention_mask, int64[rows, n] token_type_ids)
"""


def encoder_graph(weights: Path, config: dict[str, Any]) -> bytes:
    """Its output is a vector for each token of each row."""
    graph = _Graph(weights, config, is_quantized=False)
    return graph.serialized(graph.token_vectors())


def classifier_graph(weights: Path, config: dict[str, Any]) -> bytes:
    """Its outputs are each row's logits, and its tokens' vectors.

    It multiplies in whole numbers, which is several times as fast, and moves a logit a little.
    """
    graph = _Graph(weights, config, is_quantized=True)
    vectors = graph.token_vectors()
    first = graph.step("Gather<axis=1>", vectors, graph.constant(np.array(0)))
    pooled = graph.step("Tanh", graph.exact_linear("pooler.dense", first))
    return graph.serialized(graph.exact_linear("classifier", pooled), vectors)


class _Graph:
    """Each method adds steps, and takes and returns the names of values in the graph."""

    def __init__(self, weights: Path, config: dict[str, Any], is_quantized: bool) -> None:
        from safetensors.numpy import load_file

        positions = config.get("position_embedding_type", "absolute")
        kind = config.get("model_type"), config.get("hidden_act"), positions
        if kind != ("bert", "gelu", "absolute"):
            raise ValueError("only plain BERT runs from safetensors; export this one to ONNX")
        self._weights = {
            name.removeprefix("bert."): array.astype(np.float32, copy=False)
            for name, array in load_file(weights).items()
        }
        self._config = config
        self._linear = self._quantized_linear if is_quantized else self.exact_linear
        self._steps: list[str] = []
        self._constants: dict[str, Floats] = {}

    def token_vectors(self) -> str:
        mask = self.step("Cast<to=6>", "attention_mask")  # 6 is int32
        states = self._embeddings()
        for number in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            attended = self._attention(f"{layer}.attention.self", states, mask)
            states = self._added(f"{layer}.attention.output", attended, states)
            widened = self.step("Gelu", self._linear(f"{layer}.intermediate.dense", states))
            states = self._added(f"{layer}.output", widened, states)
        return states

    def step(self, operator: str, *inputs: str) -> str:
        output = f"value{len(self._steps)}"
        self._steps.append(f"{output} = {operator}({', '.join(inputs)})")
        return output

    def constant(self, array: Floats) -> str:
        name = f"constant{len(self._constants)}"
        self._constants[name] = array
        return name

    def exact_linear(self, name: str, states: str) -> str:
        product = self.step("MatMul", states, self.constant(self._weights[f"{name}.weight"].T))
        return self.step("Add", product, self._stored(f"{name}.bias"))

    def serialized(self, *outputs: str) -> bytes:
        from onnx import numpy_helper, parser

        steps = "\n".join(self._steps)
        model = parser.parse_model(f"{_SIGNATURE} => ({', '.join(outputs)}) {{ {steps} }}")
        for name, array in self._constants.items():
            model.graph.initializer.append(numpy_helper.from_array(array, name))
        return bytes(model.SerializeToString())

    def _embeddings(self) -> str:
        # Padding comes last, so a token's position is the number of real tokens before it.
        positions = self.step("CumSum<exclusive=1>", "attention_mask", self.constant(np.array(1)))
        indices = {"word": "input_ids", "position": positions, "token_type": "token_type_ids"}
        vectors = [
            self.step("Gather", self._stored(f"embeddings.{table}_embeddings.weight"), index)
            for table, index in indices.items()
        ]
        return self._normalized("embeddings", self.step("Sum", *vectors))

    def _attention(self, name: str, states: str, mask: str) -> str:
        parts = [self._linear(f"{name}.{part}", states) for part in ("query", "key", "value")]
        heads, no_bias = self._config["num_attention_heads"], '""'
        operator = f"com.microsoft.MultiHeadAttention<num_heads={heads}>"
        return self.step(operator, *parts, no_bias, mask)

    def _added(self, name: str, update: str, states: str) -> str:
        # The runtime would fuse an "Add" with what follows, into a step that is far slower.
        total = self.step("Sum", self._linear(f"{name}.dense", update), states)
        return self._normalized(name, total)

    def _normalized(self, name: str, states: str) -> str:
        operator = f"LayerNormalization<epsilon={self._config['layer_norm_eps']:e}>"
        scale, shift = (self._stored(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.step(operator, states, scale, shift)

    def _quantized_linear(self, name: str, states: str) -> str:
        weights = self._weights[f"{name}.weight"].T
        scales = np.maximum(np.abs(weights).max(axis=0), 1e-12) / _LARGEST_WEIGHT
        whole_numbers, no_zero_point = np.rint(weights / scales).astype(np.int8), '""'
        return self.step(
            "com.microsoft.DynamicQuantizeMatMul",
            *(states, self.constant(whole_numbers), self.constant(scales)),
            *(no_zero_point, self._stored(f"{name}.bias")),
        )

    def _stored(self, name: str) -> str:
        return self.constant(self._weights[name])
