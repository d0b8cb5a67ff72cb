"""Runs a transformer of any architecture, exported to ONNX."""

import os
from pathlib import Path

from nutgraf.arrays import Floats, Ints


class Onnx:
    """A graph, from its file or its bytes. With no number of `threads`, it uses every core."""

    def __init__(self, graph: Path | bytes, threads: int = 0) -> None:
        # Unless this is set as it starts, ONNX Runtime reports its use over the network.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4  # errors come as exceptions, and nothing is printed
        options.intra_op_num_threads = threads
        # Idle threads would otherwise spin, and slow the other jobs of a batch.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def __call__(self, ids: Ints, mask: Ints, types: Ints) -> list[Floats]:
        """The graph's outputs. `types` is 1 in the second text of a pair, and 0 elsewhere."""
        offered = {"input_ids": ids, "attention_mask": mask, "token_type_ids": types}
        inputs = {each.name: offered[each.name] for each in self._session.get_inputs()}
        return list(self._session.run(None, inputs))
