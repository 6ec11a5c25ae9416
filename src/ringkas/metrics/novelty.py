"""How much of a summary is not copied from its article."""

import math
from collections.abc import Sequence

ORDERS = (1, 2, 3, 4)


def novelty(summary_words: Sequence[str], body_line: str, order: int) -> float:
    """The share of the summary's distinct n-grams that the body's `word_line` lacks; NaN if it has none."""
    grams = {" ".join(summary_words[start : start + order]) for start in range(len(summary_words) - order + 1)}
    return sum(f" {gram} " not in body_line for gram in grams) / len(grams) if grams else math.nan
