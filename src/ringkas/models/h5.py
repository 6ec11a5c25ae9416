"""PEGASUS weights in `tf_model.h5`, as transformers 4's TensorFlow classes laid them out."""

import re
from pathlib import Path

import h5py
import numpy as np

from ringkas.jobs.files import atomic
from ringkas.models.checkpoint import Weights

H5_FILE = "tf_model.h5"

_SCOPE = "tf_pegasus_for_conditional_generation"
_SHARED = "model.shared/model.shared/embeddings:0"
_BIAS = "final_logits_bias"
_STACK_VARIABLE = re.compile(r"\b((?:en|de)coder/.+)/(kernel|embeddings|gamma|bias|beta):0$")


def read_h5(path: Path) -> Weights:
    weights: Weights = {}

    def read(name: str, node: h5py.HLObject) -> None:
        if not isinstance(node, h5py.Dataset):
            return
        # The scopes in front of a name vary with how the model was built.
        if "shared" in name:
            weights["model.shared.weight"] = node[()]
        elif _BIAS in name:
            weights[_BIAS] = node[()]
        elif match := _STACK_VARIABLE.search(name):
            layer, kind = match.groups()
            suffix = "bias" if kind in ("bias", "beta") else "weight"
            weights[f"model.{layer.replace('/', '.')}.{suffix}"] = node[()].T if kind == "kernel" else node[()]

    with h5py.File(path) as file:
        file.visititems(read)
    return weights


def write_h5(path: Path, weights: Weights) -> None:
    layers: dict[str, Weights] = {
        "model": dict(_as_tensorflow(name, array) for name, array in weights.items() if name != _BIAS),
        _BIAS: {f"{_BIAS}:0": weights[_BIAS]},
    }
    with atomic(path) as partial, h5py.File(partial, "w") as file:
        file.attrs.update(backend="tensorflow", layer_names=list(layers))
        for layer, arrays in layers.items():
            group = file.create_group(layer)
            group.attrs["weight_names"] = list(arrays)
            group.update(arrays)


def _as_tensorflow(name: str, array: np.ndarray) -> tuple[str, np.ndarray]:
    if name == "model.shared.weight":
        return _SHARED, array
    layer, _, kind = name.rpartition(".")
    if layer.endswith("layer_norm"):
        kind = "gamma" if kind == "weight" else "beta"
    elif layer.endswith("embed_positions"):
        kind = "embeddings"
    elif kind == "weight":
        kind, array = "kernel", array.T
    return f"{_SCOPE}/{re.sub(r'[.](?![0-9])', '/', layer)}/{kind}:0", array
