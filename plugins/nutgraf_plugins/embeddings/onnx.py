"""A transformer of any architecture, exported to ONNX."""

import os
from pathlib import Path

import numpy as np

from nutgraf.arrays import Floats, Ints


class Onnx:
    """Gives a vector for each token of each row."""

    def __init__(self, weights: Path) -> None:
        # Unless this is set as it starts, ONNX Runtime reports its use over the network.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4  # errors come as exceptions, and nothing is printed
        # Idle threads would otherwise spin, and slow the other jobs of a batch.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])

    def __call__(self, ids: Ints, mask: Ints) -> Floats:
        offered = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        inputs = {each.name: offered[each.name] for each in self._session.get_inputs()}
        return self._session.run(None, inputs)[0]
