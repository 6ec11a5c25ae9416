"""Words, as novelty, cleaning and duplicate detection count them."""

import re

import xxhash

_WORD = re.compile(r"\w+")


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def word_line(text: str) -> str:
    """The words with a space around each, so that `a in b` finds whole words in a row."""
    return f" {' '.join(words(text))} "


def body_hash(body: str) -> int:
    """Identifies a body whatever its case, punctuation and spacing. Models store these, so it is fixed."""
    return xxhash.xxh3_64_intdigest(word_line(body).encode())
