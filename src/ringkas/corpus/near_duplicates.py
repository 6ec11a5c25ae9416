"""MinHash clusters of one story's copies."""

from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

_SHINGLE = 4
_BANDS, _ROWS = 16, 4
_SIMILAR = 0.6

# From the legacy generator, whose stream NumPy promises to keep: these decide who is in which split.
_ODD = np.random.RandomState(0).randint(0, 2**31, _BANDS * _ROWS + _SHINGLE, np.uint32) * 2 + 1
_PERMUTATIONS, _POSITIONS = _ODD[:-_SHINGLE, None], _ODD[-_SHINGLE:]


def signature(body_line: str) -> NDArray[np.uint32]:
    codes = np.fromiter(map(crc32, body_line.encode().split()), np.uint32)
    shingles = np.convolve(codes, _POSITIONS, "valid")
    shingles ^= shingles >> 15
    return np.asarray((_PERMUTATIONS * shingles).min(axis=1))


def first_copies(signatures: NDArray[np.uint32], headings: NDArray[np.uint64]) -> NDArray[Any]:
    """For each row, the first row of its cluster. Rows only look back, so later ones never regroup earlier.

    Rows with one heading are copies whatever their bodies: one may hold only the story's first page.
    """
    _, first, bucket = np.unique(headings, return_index=True, return_inverse=True)
    parent = first[bucket]
    for band in np.split(signatures, _BANDS, axis=1):
        keys = np.ascontiguousarray(band).view(f"V{band.itemsize * _ROWS}").ravel()
        _, first, bucket = np.unique(keys, return_index=True, return_inverse=True)
        candidate = first[bucket]
        rows = np.flatnonzero(candidate < parent)
        rows = rows[(signatures[rows] == signatures[candidate[rows]]).mean(axis=1) >= _SIMILAR]
        parent[rows] = candidate[rows]
    while (parent != parent[parent]).any():
        parent = parent[parent]
    return parent
