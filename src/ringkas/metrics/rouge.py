"""ROUGE F1 per pair: rouge-score's, but with letters of any script and with our sentence splitting."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from rouge_score_rs.rouge_scorer import RougeScorer

from ringkas.text.sentences import split_sentences

ROUGE_TYPES = ("rouge1", "rouge2", "rougeL", "rougeLsum")
SIGNATURE = "rouge:f1|words:unicode|stem:no"

_NON_ASCII = re.compile(r"[^\x00-\x7f]")


def rouge(predictions: Sequence[str], references: Sequence[str]) -> NDArray[np.float64]:
    """A row per pair and a column per `ROUGE_TYPES`, from 0 to 1."""
    return rouge_of_lines([as_lines(text) for text in predictions], [as_lines(text) for text in references])


def rouge_of_lines(predictions: Sequence[str], references: Sequence[str]) -> NDArray[np.float64]:
    """`rouge`, for texts that went through `as_lines`."""
    scores = RougeScorer(list(ROUGE_TYPES)).score_batch(references, predictions)
    return np.array([score[name].fmeasure for score in scores for name in ROUGE_TYPES]).reshape(-1, len(ROUGE_TYPES))


def as_lines(text: str) -> str:
    """A sentence a line, in the kernel's alphabet. A text with line breaks has been split by its writer."""
    text = text.replace("<n>", "\n").strip()
    return in_ascii(text if "\n" in text else "\n".join(split_sentences(text)))


def in_ascii(text: str) -> str:
    """Spells each letter that the kernel would drop as its code point, so that words match as they should."""
    if text.isascii():
        return text
    return _NON_ASCII.sub(lambda match: f"0x{ord(match[0]):06x}" if match[0].isalnum() else " ", text.lower())
