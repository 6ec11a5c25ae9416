"""A model's tokens: its tokenizer file, the markers and the control tokens."""

from pathlib import Path

from tokenizers import AddedToken, Tokenizer

from ringkas.errors import RingkasError
from ringkas.models.checkpoint import TOKENIZER_FILE
from ringkas.text.schemes import MARKERS, Scheme

END, UNKNOWN, PAD = "</s>", "<unk>", "<pad>"


def read_tokenizer(folder: Path, scheme: Scheme = "regular") -> Tokenizer:
    """The tokenizer exactly as saved, with the four markers if `scheme` needs them."""
    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    if scheme == "informative":
        missing = [marker for marker in MARKERS if tokenizer.token_to_id(marker) is None]
        tokenizer.add_special_tokens([AddedToken(marker, special=True, normalized=False) for marker in missing])
    return tokenizer


def token_id(tokenizer: Tokenizer, token: str) -> int:
    found = tokenizer.token_to_id(token)
    if found is None:
        raise RingkasError(f"The model's tokenizer has no {token} token.")
    return found


def unwritable_ids(tokenizer: Tokenizer, vocabulary_size: int) -> list[int]:
    """What no summary may hold: control tokens but the end, and the model's rows that have no token."""
    controls = control_tokens(tokenizer).keys() - {token_id(tokenizer, END)}
    return [*sorted(controls), *range(tokenizer.get_vocab_size(), vocabulary_size)]


def control_tokens(tokenizer: Tokenizer) -> dict[int, str]:
    added = tokenizer.get_added_tokens_decoder()
    return {id_: token.content for id_, token in added.items() if token.special or token.content in MARKERS}
