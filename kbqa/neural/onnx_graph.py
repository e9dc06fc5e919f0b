"""Writes a checkpoint's layers as a graph of ONNX Runtime's fused operators, with int8 weights."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnxruntime
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from kbqa.neural import settings

FUSED = "com.microsoft"
_BLOCK = 64


class Graph:
    """Each method adds nodes and returns the name of their result. A `name` is a layer's, in the checkpoint."""

    def __init__(self, weights: Mapping[str, np.ndarray], epsilon: float) -> None:
        self.weights, self.epsilon = weights, epsilon
        self._inputs: list[ValueInfoProto] = []
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._matrices: dict[str, onnxruntime.OrtValue] = {}

    def input(self, name: str, kind: type) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), None))
        return name

    def add(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(operator, names, [f"node{len(self._nodes)}"], **attributes))
        return self._nodes[-1].output[0]

    def exact(self, values: str, name: str) -> str:
        weight, bias = self.pair(name)
        return self.add("Add", self.add("MatMul", values, weight.T), bias)

    def quantised(self, values: str, name: str) -> str:
        """Each row of weights has a scale of its own; the values of a whole text share one."""
        weight, bias = self.pair(name)
        levels, scales = _levels(weight)
        return self.add("DynamicQuantizeMatMul", values, levels.T, scales, "", bias, domain=FUSED)

    def quantised_in_blocks(self, values: str, name: str) -> str:
        """Slower, but a few huge values do not flatten the rest."""
        weight, bias = self.pair(name)
        rows, columns = weight.shape
        levels, scales = _levels(weight.reshape(rows, -1, _BLOCK))
        shape = {"N": rows, "K": columns, "bits": 8, "block_size": _BLOCK}
        unsigned = levels.view(np.uint8) ^ 128
        return self.add("MatMulNBits", values, unsigned, scales, "", "", bias, domain=FUSED, accuracy_level=4, **shape)

    def normalised(self, values: str | np.ndarray, name: str) -> str:
        return self.add("LayerNormalization", values, *self.pair(name), epsilon=self.epsilon)

    def residual(self, change: str, states: str, name: str) -> str:
        return self.add("SkipLayerNormalization", change, states, *self.pair(name), domain=FUSED, epsilon=self.epsilon)

    def pair(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.weights[f"{name}.weight"].astype(np.float32), self.weights[f"{name}.bias"].astype(np.float32)

    def session(self, result: str) -> onnxruntime.InferenceSession:
        outputs = [helper.make_tensor_value_info(result, TensorProto.FLOAT, None)]
        model = helper.make_model(
            helper.make_graph(self._nodes, "encoder", self._inputs, outputs, self._constants),
            ir_version=9,
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)],
        )
        options = onnxruntime.SessionOptions()
        options.add_external_initializers(list(self._matrices), list(self._matrices.values()))  # It copies them.
        options.enable_cpu_mem_arena = False  # An arena never gives back what loading and the longest texts took.
        options.intra_op_num_threads = settings.THREADS
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # Other workers need the cores.
        options.add_session_config_entry("session.x64quantprecision", "1")  # Or sums overflow on CPUs without VNNI.
        return onnxruntime.InferenceSession(
            model.SerializeToString(), options, ["CPUExecutionProvider"], enable_fallback=0
        )

    def _constant(self, value: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        if value.ndim < 2:
            self._constants.append(numpy_helper.from_array(value, name))
            return name
        # A matrix inside the model would be copied thrice on its way in, and the session keeps the model's bytes.
        self._matrices[name] = onnxruntime.OrtValue.ortvalue_from_numpy(np.ascontiguousarray(value))
        tensor = TensorProto(name=name, dims=value.shape, data_type=helper.np_dtype_to_tensor_dtype(value.dtype))
        tensor.data_location = TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value=name)
        self._constants.append(tensor)
        return name


def _levels(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scales = np.maximum(np.abs(weight).max(-1), 1e-8) / 127
    return np.round(weight / scales[..., None]).astype(np.int8), scales
