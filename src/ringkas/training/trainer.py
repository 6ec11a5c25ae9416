"""The compiled steps. One trainer serves every run of a process: a run only resets its variables."""

from collections.abc import Callable, Sequence
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from ringkas.errors import RingkasError
from ringkas.models.checkpoint import Checkpoint, Weights
from ringkas.models.layers import Tensor
from ringkas.models.pegasus import Pegasus
from ringkas.models.seq2seq import Seq2Seq
from ringkas.models.t5 import T5
from ringkas.training.batches import Example, MicroBatch, Shapes


def build_model(checkpoint: Checkpoint, precision: str = "float32") -> Seq2Seq:
    keras.config.set_dtype_policy({"float32": "float32", "bfloat16": "mixed_bfloat16"}[precision])
    return Pegasus(checkpoint) if checkpoint.is_pegasus else T5(checkpoint)


class Trainer:
    def __init__(
        self,
        checkpoint: Checkpoint,
        shapes: Shapes,
        strategy: tf.distribute.Strategy,
        *,
        precision: str = "float32",
        xla: bool = False,
    ) -> None:
        self._checkpoint, self._shapes, self._strategy, self._xla = checkpoint, shapes, strategy, xla
        with strategy.scope():
            self.model = build_model(checkpoint, precision)
            self._trained = self.model.trainable_variables
            self._optimizer = keras.optimizers.AdamW()
            # Keras would bake a plain float into the compiled step.
            self._optimizer.weight_decay = tf.Variable(0.0, trainable=False)
            self._optimizer.exclude_from_weight_decay(var_names=["bias", "norm"])
            self._optimizer.build(self._trained)
            self._sums = [
                tf.Variable(
                    tf.zeros(variable.shape),
                    trainable=False,
                    synchronization=tf.VariableSynchronization.ON_READ,
                    aggregation=tf.VariableAggregation.SUM,
                )
                for variable in self._trained
            ]
        self._accumulate = self._on_replicas(self._add_gradients)
        self._measure = self._on_replicas(self._row_losses)
        # XLA cannot compile the all-reduce between mirrored devices.
        self._update = tf.function(
            lambda: strategy.run(self._apply_sums),
            jit_compile=xla and strategy.num_replicas_in_sync == 1,
            autograph=False,
        )

    def reset(self, weight_decay: float, dropout: float) -> None:
        """Back to the checkpoint's weights and a new optimizer."""
        for variable in self._trained:
            variable.assign(self._checkpoint.weights[variable.name])
        for variable in self._optimizer.variables:
            variable.assign(tf.zeros(variable.shape, variable.dtype))
        self._optimizer.weight_decay.assign(weight_decay)
        self.model.dropout_rate.assign(dropout)

    def step(self, batch: Sequence[Example], learning_rate: float, seeds: np.random.Generator) -> float:
        """One update. Returns the batch's mean loss per target token."""
        self._check_ids(batch)
        token_weight = 1 / sum(len(example.target) for example in batch)
        losses = [self._accumulate(micro) for _, micro in self._shapes.cut(batch, token_weight, seeds)]
        self._optimizer.learning_rate.assign(learning_rate)
        self._update()
        return float(np.sum(losses))

    def losses(self, examples: Sequence[Example]) -> NDArray[np.float64]:
        """Each example's loss, summed over its target tokens."""
        self._check_ids(examples)
        losses = np.zeros(len(examples))
        for positions, micro in self._shapes.cut(examples, 1.0, np.random.default_rng(0)):
            losses[positions] = self._measure(micro).numpy()[: len(positions)]
        return losses

    def weights(self) -> Weights:
        return self._checkpoint.weights | {variable.name: variable.numpy() for variable in self._trained}

    def state(self) -> Weights:
        """All that an update depends on, besides its batch and the run's settings."""
        return {name: np.asarray(variable.numpy()) for name, variable in self._stateful().items()}

    def restore(self, read: Callable[[str], NDArray[Any]]) -> None:
        for name, variable in self._stateful().items():
            variable.assign(read(name))

    def _stateful(self) -> dict[str, keras.Variable]:
        slots = {f"optimizer.{index}": variable for index, variable in enumerate(self._optimizer.variables)}
        return slots | {variable.name: variable for variable in self._trained}

    def _check_ids(self, examples: Sequence[Example]) -> None:
        """A GPU, a TPU and XLA read an id past the embedding table without complaint."""
        size = self._checkpoint.config["vocab_size"]
        highest = np.concatenate([ids for example in examples for ids in example]).max()
        if highest >= size:
            raise RingkasError(
                f"Token id {highest} is outside the model's {size} tokens: the tokenizer is another model's."
            )

    def _add_gradients(self, micro: MicroBatch) -> Tensor:
        with tf.GradientTape() as tape:
            losses = self._row_losses(micro, training=True)
        for total, gradient in zip(self._sums, tape.gradient(losses, self._trained), strict=True):
            total.assign_add(tf.convert_to_tensor(gradient))
        return losses

    def _row_losses(self, micro: MicroBatch, training: bool = False) -> Tensor:
        logits = self.model(micro, training=training)
        return self.model.row_losses(micro["target"], logits, micro["token_weights"])

    def _apply_sums(self) -> None:
        self._optimizer.apply([total.read_value() for total in self._sums], self._trained)
        for total in self._sums:
            total.assign(tf.zeros(total.shape))

    def _on_replicas(self, function: Callable[[MicroBatch], Tensor]) -> Callable[[MicroBatch], Tensor]:
        """Compiles `function`, gives each replica its share of the rows, and joins the results in order."""
        strategy, rows = self._strategy, self._shapes.rows
        share = rows // strategy.num_replicas_in_sync
        compiled = tf.function(function, jit_compile=True, autograph=False) if self._xla else function

        def run(micro: MicroBatch) -> Tensor:
            def rows_of(context: tf.distribute.experimental.ValueContext) -> MicroBatch:
                first = context.replica_id_in_sync_group * share
                return {name: array[first : first + share] for name, array in micro.items()}

            shares = strategy.experimental_distribute_values_from_function(rows_of)
            # Given a tf.function itself, a strategy would compile the code that spans the replicas.
            results = strategy.run(lambda own: compiled(own), (shares,))
            return tf.concat(strategy.experimental_local_results(results), axis=0)

        # Traced once, with open lengths. XLA, where it is on, compiles each bucket as it first comes.
        signature = {
            "source": tf.TensorSpec((rows, None), tf.int32),
            "source_length": tf.TensorSpec((rows,), tf.int32),
            "target": tf.TensorSpec((rows, None), tf.int32),
            "token_weights": tf.TensorSpec((rows, None), tf.float32),
            "seed": tf.TensorSpec((rows,), tf.int32),
        }
        traced: Callable[[MicroBatch], Tensor] = tf.function(run, input_signature=[signature], autograph=False)
        return traced
