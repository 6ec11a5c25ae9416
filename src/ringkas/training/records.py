"""TFRecord files of `source` and `target` token ids."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

import numpy as np
import tensorflow as tf

from ringkas.jobs.files import atomic
from ringkas.training.batches import Example

_FEATURES = {name: tf.io.RaggedFeature(tf.int64) for name in ("source", "target")}


class AddRecord(Protocol):
    def __call__(self, source: Sequence[int], target: Sequence[int]) -> None: ...


@contextmanager
def write_records(path: Path) -> Iterator[AddRecord]:
    def add(source: Sequence[int], target: Sequence[int]) -> None:
        record = tf.train.Example()
        record.features.feature["source"].int64_list.value.extend(source)
        record.features.feature["target"].int64_list.value.extend(target)
        writer.write(record.SerializeToString(deterministic=True))

    with atomic(path) as partial, tf.io.TFRecordWriter(str(partial)) as writer:
        yield add


def read_records(path: Path) -> list[Example]:
    """All of them, at 4 bytes a token, so that any step of any epoch can be rebuilt from its number."""
    examples: list[Example] = []
    for serialized in tf.data.TFRecordDataset(str(path)).batch(4096):
        parsed = tf.io.parse_example(serialized, _FEATURES)
        sources, targets = (
            np.split(ragged.values.numpy().astype(np.int32), ragged.row_splits.numpy()[1:-1])
            for ragged in (parsed["source"], parsed["target"])
        )
        examples += map(Example, sources, targets)
    return examples
