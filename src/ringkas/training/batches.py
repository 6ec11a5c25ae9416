"""Cuts a batch into micro-batches of like length, which together give the plain batch's gradient."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int32]
MicroBatch = dict[str, NDArray[Any]]

_SOURCE_BUCKETS = (0.25, 0.5, 1.0)
_TARGET_BUCKETS = (0.98, 1.0)
_MULTIPLE = 8


class Example(NamedTuple):
    source: Ids
    target: Ids


@dataclass(frozen=True)
class Shapes:
    """The shapes that a micro-batch may take."""

    rows: int
    source_lengths: Sequence[int]
    target_lengths: Sequence[int]

    @classmethod
    def fitting(cls, examples: Sequence[Example], rows: int, *, few: bool) -> "Shapes":
        """`few` suits XLA, which compiles each shape; otherwise there is next to no padding."""
        sources, targets = np.array([(len(source), len(target)) for source, target in examples]).T
        if few:
            return cls(
                rows,
                _rounded(np.quantile(sources, _SOURCE_BUCKETS)),
                _rounded(np.quantile(targets, _TARGET_BUCKETS)),
            )
        return cls(rows, _rounded(sources), _rounded(targets))

    def cut(
        self, examples: Sequence[Example], token_weight: float, seeds: np.random.Generator
    ) -> Iterator[tuple[list[int], MicroBatch]]:
        """Each micro-batch, with the positions in `examples` of its rows. Spare rows weigh nothing."""
        order = sorted(range(len(examples)), key=lambda position: -len(examples[position].source))
        for start in range(0, len(order), self.rows):
            positions = order[start : start + self.rows]
            sources, targets = zip(*(examples[position] for position in positions), strict=True)
            source, source_length = self._pad(sources, self.source_lengths)
            target, target_length = self._pad(targets, self.target_lengths)
            counted = np.arange(target.shape[1]) < target_length[:, None]
            yield (
                positions,
                {
                    "source": source,
                    "source_length": source_length,
                    "target": target,
                    "token_weights": counted * np.float32(token_weight),
                    "seed": seeds.integers(2**31, size=self.rows, dtype=np.int32),
                },
            )

    def _pad(self, sequences: Sequence[Ids], buckets: Sequence[int]) -> tuple[Ids, Ids]:
        longest = max(map(len, sequences))
        padded = np.zeros((self.rows, min(length for length in buckets if length >= longest)), np.int32)
        lengths = np.zeros(self.rows, np.int32)
        for row, sequence in enumerate(sequences):
            padded[row, : len(sequence)] = sequence
            lengths[row] = len(sequence)
        return padded, lengths


def _rounded(lengths: NDArray[Any]) -> list[int]:
    # Never past the longest, which is known to fit the model's positions.
    rounded = np.minimum(np.ceil(lengths / _MULTIPLE) * _MULTIPLE, lengths.max())
    return sorted(set(rounded.astype(int).tolist()))
