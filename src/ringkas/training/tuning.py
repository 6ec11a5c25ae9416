"""An Optuna study kept as one folder per trial.

Each trial is drawn by a fresh in-memory study that is told the earlier ones, with a seed of its own.
It thus depends on those alone, however often the job was killed and whatever the number of trials.
"""

import logging
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
import optuna
from optuna.distributions import BaseDistribution, FloatDistribution

from ringkas.config.schema import Tuning
from ringkas.errors import RingkasError
from ringkas.training.run import History, Hyperparameters, remove_weights

log = logging.getLogger(__name__)

_TRIALS_BEFORE_STOPPING = 2


class RunTrial(Protocol):
    def __call__(
        self,
        folder: Path,
        hyperparameters: Hyperparameters,
        steering: Sequence[str],
        is_weak: Callable[[History], bool],
        label: str,
    ) -> History: ...


@dataclass(frozen=True)
class Study:
    """The first variant steers. Any other picks its own trial and epoch from the same runs."""

    folder: Path
    settings: Tuning
    seed: int
    variants: Sequence[str]
    run_trial: RunTrial

    def trial_folder(self, number: int) -> Path:
        return self.folder / f"trial-{number + 1}"

    def complete(self) -> list[History]:
        """Runs the trials that are missing, and leaves each variant's winner with its weights."""
        trials: list[History] = []
        for number in range(self.settings.trials):
            found = History.read(self.trial_folder(number))
            trials.append(found or self._run(trials))
            if not found:
                self._remove_losers(trials)
        for variant in self.variants:
            number = winner(trials, variant)
            if math.isinf(trials[number].best_loss(variant)):
                raise RingkasError("The loss stopped being a number in every trial. Lower tuning.learning_rate.")
            if not trials[number].best_weights(self.trial_folder(number), variant).exists():
                log.info("trial %d had lost to a later one; training it again", number + 1)
                trials[number] = self._run(trials[:number], trials[number].hyperparameters)
        return trials

    def _run(self, earlier: Sequence[History], drawn: Hyperparameters | None = None) -> History:
        number, steering = len(earlier), self.variants[0]
        study = self._replay(earlier)
        if drawn:
            study.enqueue_trial(drawn.model_dump())
        trial = study.ask(self._space())

        def is_weak(history: History) -> bool:
            for epoch, loss in enumerate(history.validation_losses[steering]):
                if epoch not in study.trials[-1].intermediate_values:
                    trial.report(loss, epoch)
            return self.settings.stop_weak and trial.should_prune()

        label = f"trial {number + 1}/{self.settings.trials} "
        log.info("%s%s", label, ", ".join(f"{name} {value:.3g}" for name, value in trial.params.items()))
        history = self.run_trial(self.trial_folder(number), Hyperparameters(**trial.params), [steering], is_weak, label)
        if history.ended in ("weak", "diverged"):
            log.info("%sstopped: %s", label, history.ended)
        return history

    def _replay(self, earlier: Sequence[History]) -> optuna.Study:
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        seed = int(np.random.default_rng([self.seed, len(earlier)]).integers(2**32))
        sampler = optuna.samplers.GPSampler if self.settings.sampler == "gp" else optuna.samplers.TPESampler
        study = optuna.create_study(
            sampler=sampler(seed=seed, n_startup_trials=self.settings.startup_trials),
            pruner=optuna.pruners.MedianPruner(n_startup_trials=_TRIALS_BEFORE_STOPPING),
        )
        steering = self.variants[0]
        losses = [history.best_loss(steering) for history in earlier]
        worst = max(filter(math.isfinite, losses), default=0.0)
        # All are told as complete, since GPSampler would ignore a pruned or failed one and draw it again.
        study.add_trials(
            optuna.trial.create_trial(
                params=history.hyperparameters.model_dump(),
                distributions=self._space(),
                value=min(loss, worst),
                intermediate_values=dict(enumerate(history.validation_losses[steering])),
            )
            for history, loss in zip(earlier, losses, strict=True)
        )
        return study

    def _space(self) -> dict[str, BaseDistribution]:
        assert self.settings.learning_rate, "Config fills it in"
        return {
            "learning_rate": FloatDistribution(*self.settings.learning_rate, log=True),
            "weight_decay": FloatDistribution(*self.settings.weight_decay, log=True),
            "dropout": FloatDistribution(*self.settings.dropout),
        }

    def _remove_losers(self, trials: Sequence[History]) -> None:
        winners = {variant: winner(trials, variant) for variant in self.variants}
        keep = [
            trials[number].best_weights(self.trial_folder(number), variant)
            for variant, number in winners.items()
            if trials[number].validation_losses[variant]
        ]
        for number in range(len(trials)):
            remove_weights(self.trial_folder(number), keep=keep)


def winner(trials: Sequence[History], variant: str) -> int:
    return min(range(len(trials)), key=lambda number: trials[number].best_loss(variant))
