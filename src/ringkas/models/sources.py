"""Opens anyone's PEGASUS or T5: a hub id or a folder, in any of the three weight formats."""

from pathlib import Path
from typing import Any

from ringkas.config.schema import NormalizationChoice
from ringkas.errors import RingkasError
from ringkas.jobs.files import read_json
from ringkas.jobs.fingerprint import file_digest
from ringkas.models.checkpoint import CONFIG_FILE, TOKENIZER_FILE, WEIGHTS_FILE, Checkpoint, Weights
from ringkas.models.export import write_model
from ringkas.models.h5 import H5_FILE, read_h5
from ringkas.models.recipe import RECIPE_FILE, TRAINED_ON_FILE, Recipe, read_trained_on
from ringkas.models.standard import FAMILIES, standard_checkpoint
from ringkas.models.vocabulary import read_tokenizer
from ringkas.text.normalize import Normalization, chosen_form
from ringkas.text.schemes import MARKERS, Scheme

# In order of preference; each pattern also matches the shards of a large model.
_WEIGHT_PATTERNS = ("model*.safetensors", "pytorch_model*.bin", H5_FILE)


def import_checkpoint(
    name: str,
    destination: Path,
    *,
    revision: str | None = None,
    scheme: Scheme | None = None,
    normalization: NormalizationChoice = "auto",
    max_source_tokens: int = 512,
) -> None:
    """Writes the model as a Ringkas folder. With a `scheme`, it is to be used as it is and must be fit for it."""
    folder, revision = _locate(name, revision)
    checkpoint = read_checkpoint(folder)
    tokenizer = read_tokenizer(folder) if (folder / TOKENIZER_FILE).exists() else _convert_tokenizer(folder)
    if tokenizer.get_vocab_size() > checkpoint.config["vocab_size"]:
        raise RingkasError(
            f"{name}: the tokenizer has {tokenizer.get_vocab_size()} tokens and the weights only "
            f"{checkpoint.config['vocab_size']}. They do not belong together."
        )
    own = Recipe.read(folder) if (folder / RECIPE_FILE).exists() else None
    if scheme and own and own.scheme != scheme:
        raise RingkasError(f"{name} was trained on the {own.scheme} input scheme, not the {scheme} one.")
    if scheme == "informative" and None in map(tokenizer.token_to_id, MARKERS):
        raise RingkasError(f"{name} is no informative model: its tokenizer lacks {', '.join(MARKERS)}.")
    usual_form = own.normalization if own else _normalization_of(tokenizer.get_vocab(False))
    recipe = Recipe(
        scheme=scheme or "regular",
        normalization=chosen_form(normalization, usual_form),
        max_source_tokens=own.max_source_tokens if own and scheme else max_source_tokens,
        checkpoint=name,
        revision=revision,
        training=own.training if own else {},
    )
    write_model(destination, checkpoint, tokenizer, recipe, read_trained_on(folder))


def read_checkpoint(folder: Path) -> Checkpoint:
    import transformers

    if not (folder / CONFIG_FILE).is_file():
        raise RingkasError(f"{folder} has no {CONFIG_FILE}, so it is not a model folder.")
    family = read_json(folder / CONFIG_FILE).get("model_type")
    if family not in FAMILIES:
        raise RingkasError(f"{folder} holds a '{family}' model. Ringkas reads PEGASUS, T5, flan-T5 and mT5.")
    # transformers supplies the defaults that a config file leaves out.
    config = transformers.AutoConfig.from_pretrained(folder).to_dict()
    return standard_checkpoint(config, _read_weights(folder, family))


def _locate(name: str, revision: str | None) -> tuple[Path, str]:
    """The model's folder, and its commit on the hub or else the digest of its files."""
    if Path(name).is_dir():
        return Path(name), file_digest(Path(name))
    import huggingface_hub

    small_files = ["*.json", "spiece.model", TRAINED_ON_FILE]
    try:
        for pattern in _WEIGHT_PATTERNS:
            wanted = [*small_files, pattern]
            folder = Path(huggingface_hub.snapshot_download(name, revision=revision, allow_patterns=wanted))
            if any(folder.glob(pattern)):
                break
    except (OSError, ValueError) as error:
        raise RingkasError(
            f"'{name}' is neither a folder nor a model that the Hugging Face hub would give "
            f"({type(error).__name__}). Check the name and the connection, or name a folder that holds the model."
        ) from None
    return folder, folder.name


def _read_weights(folder: Path, family: str) -> Weights:
    safetensors, pickles, h5 = (sorted(folder.glob(pattern)) for pattern in _WEIGHT_PATTERNS)
    if not (safetensors or pickles or (h5 and family == "pegasus")):
        raise RingkasError(f"{folder} has no {WEIGHTS_FILE}, pytorch_model.bin or, for PEGASUS, {H5_FILE}.")
    import torch  # NumPy alone has no bfloat16
    from safetensors.torch import load_file

    tensors: dict[str, Any] = {}
    try:
        if not (safetensors or pickles):
            return read_h5(h5[0])
        for path in safetensors or pickles:
            tensors |= load_file(path) if safetensors else torch.load(path, "cpu", weights_only=True)
    except Exception as error:  # each of the three readers has errors of its own
        raise RingkasError(
            f"The weights in {folder} cannot be read; is the download whole? ({str(error).splitlines()[0]})"
        ) from None
    return {name: tensor.float().numpy() for name, tensor in tensors.items()}


def _convert_tokenizer(folder: Path) -> Any:
    """For a checkpoint that ships only `spiece.model`, as mT5 does."""
    import transformers

    if not (folder / "spiece.model").exists():
        raise RingkasError(f"{folder} has neither {TOKENIZER_FILE} nor spiece.model.")
    return transformers.AutoTokenizer.from_pretrained(folder).backend_tokenizer


def _normalization_of(vocabulary: dict[str, int]) -> Normalization:
    """An uncased model's vocabulary has next to no capitals."""
    capitalized = sum(piece != piece.lower() for piece in vocabulary if not piece.startswith("<"))
    return "cased" if capitalized > len(vocabulary) / 100 else "uncased-ascii"
