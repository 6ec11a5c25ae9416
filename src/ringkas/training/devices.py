"""Fits a trainer to the machine: its devices, threads and micro-batch."""

import math
from collections.abc import Sequence

import tensorflow as tf

from ringkas.errors import RingkasError
from ringkas.models.checkpoint import Checkpoint
from ringkas.training.batches import Example, Shapes
from ringkas.training.trainer import Trainer

# Rows × source tokens × stored values per token. The real PEGASUS gets 4 rows of 512 tokens on a CPU.
_CPU_ACTIVATIONS = 2**25
_GPU_FACTOR = 2
# Past this, more rows only add padding on a CPU.
_CPU_ROWS = 16


def use_threads(threads: int) -> None:
    """Call before any TensorFlow operation."""
    tf.config.threading.set_intra_op_parallelism_threads(threads)
    tf.config.threading.set_inter_op_parallelism_threads(min(threads, 2))


def make_trainer(
    checkpoint: Checkpoint,
    examples: Sequence[Example],
    batch_size: int,
    micro_batch: int | None,
    precision: str,
) -> Trainer:
    longest = max(len(ids) for example in examples for ids in example)
    positions = checkpoint.config.get("max_position_embeddings", longest)
    if longest > positions:
        raise RingkasError(f"The model has {positions} positions. Lower abstractive.max_source_tokens to that.")
    gpus = len(tf.config.list_logical_devices("GPU"))
    strategy = tf.distribute.MirroredStrategy() if gpus > 1 else tf.distribute.get_strategy()
    replicas = strategy.num_replicas_in_sync
    rows = min(micro_batch or _rows_that_fit(checkpoint, longest, on_gpu=gpus > 0), math.ceil(batch_size / replicas))
    # On a CPU, oneDNN's kernels on exact lengths beat XLA's on buckets, and nothing is compiled.
    shapes = Shapes.fitting(examples, rows * replicas, few=gpus > 0)
    return Trainer(checkpoint, shapes, strategy, precision=precision, xla=gpus > 0)


def _rows_that_fit(checkpoint: Checkpoint, tokens: int, *, on_gpu: bool) -> int:
    config = checkpoint.config
    layers = 2 * config["encoder_layers" if checkpoint.is_pegasus else "num_layers"]
    rows = 1 << int(math.log2(max(1, _CPU_ACTIVATIONS / (tokens * config["d_model"] * layers))))
    return rows * _GPU_FACTOR if on_gpu else min(rows, _CPU_ROWS)
