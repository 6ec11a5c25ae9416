"""`ringkas.json`: how text must be prepared for a model, and where the model came from."""

from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from ringkas.errors import RingkasError
from ringkas.jobs.files import read_json
from ringkas.text.normalize import Normalization
from ringkas.text.schemes import Scheme

RECIPE_FILE = "ringkas.json"
TRAINED_ON_FILE = "trained_on.npy"


class Recipe(BaseModel):
    format: Literal[1] = 1
    scheme: Scheme
    normalization: Normalization
    max_source_tokens: int
    checkpoint: str
    revision: str
    training: dict[str, Any] = {}

    @classmethod
    def read(cls, folder: Path) -> "Recipe":
        values = read_json(folder / RECIPE_FILE)
        if values.get("format") != 1:
            raise RingkasError(f"{folder} was written by a newer Ringkas; upgrade to open it.")
        return cls.model_validate(values)


def read_trained_on(folder: Path) -> NDArray[np.uint64]:
    """`body_hash` of each article that the model is known to have trained on."""
    path = folder / TRAINED_ON_FILE
    return np.load(path) if path.exists() else np.zeros(0, np.uint64)
