"""Writes a model folder that plain transformers loads."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save_file
from tokenizers import Tokenizer

from ringkas.jobs.files import atomic, write_json
from ringkas.models.checkpoint import CONFIG_FILE, TOKENIZER_FILE, WEIGHTS_FILE, Checkpoint
from ringkas.models.h5 import H5_FILE, write_h5
from ringkas.models.recipe import RECIPE_FILE, TRAINED_ON_FILE, Recipe
from ringkas.models.vocabulary import END, PAD, UNKNOWN, unwritable_ids


def write_model(
    folder: Path,
    checkpoint: Checkpoint,
    tokenizer: Tokenizer,
    recipe: Recipe,
    trained_on: NDArray[np.uint64],
    *,
    h5: bool = False,
) -> None:
    config = checkpoint.config
    write_json(folder / CONFIG_FILE, dict(sorted(config.items())))
    with atomic(folder / WEIGHTS_FILE) as partial:
        arrays = {name: np.ascontiguousarray(array) for name, array in checkpoint.weights.items()}
        save_file(arrays, partial, metadata={"format": "pt"})
    if h5:
        write_h5(folder / H5_FILE, checkpoint.weights)
    else:
        (folder / H5_FILE).unlink(missing_ok=True)  # it would hold an earlier model's weights
    with atomic(folder / TOKENIZER_FILE) as partial:
        tokenizer.save(str(partial), pretty=False)
    write_json(
        folder / "tokenizer_config.json",
        {
            # The generic class reads tokenizer.json as saved; PEGASUS's own rebuilds it and shifts the markers.
            "tokenizer_class": "PreTrainedTokenizerFast",
            "model_input_names": ["input_ids", "attention_mask"],
            "model_max_length": recipe.max_source_tokens,
            "eos_token": END,
            "pad_token": PAD,
            "unk_token": UNKNOWN,
        },
    )
    token_ids = {key: config[key] for key in ("decoder_start_token_id", "eos_token_id", "pad_token_id")}
    write_json(
        folder / "generation_config.json",
        token_ids | {"max_new_tokens": 128, "suppress_tokens": unwritable_ids(tokenizer, config["vocab_size"])},
    )
    with atomic(folder / TRAINED_ON_FILE) as partial, partial.open("wb") as file:
        np.save(file, np.unique(trained_on))
    write_json(folder / RECIPE_FILE, recipe.model_dump())
