import math
from concurrent.futures import ThreadPoolExecutor

import pytest

from ringkas.config.schema import Tuning
from ringkas.errors import RingkasError
from ringkas.jobs.files import write_json
from ringkas.jobs.work import open_work
from ringkas.training.run import HISTORY_FILE, History, epoch_weights
from ringkas.training.tuning import Study, winner


class Bowl:
    """Stands in for training: Canon likes a rate of 2e-5 and little dropout; Xtreme likes much dropout."""

    def __init__(self, die_at=None, diverge_above=1.0):
        self.runs, self.die_at, self.diverge_above = 0, die_at, diverge_above

    def __call__(self, folder, chosen, steering, is_weak, label):
        folder.mkdir(parents=True, exist_ok=True)
        if self.runs == self.die_at:
            (folder / f".{HISTORY_FILE}.partial").write_text('{"hyperpar')
            raise KeyboardInterrupt
        self.runs += 1
        history = History(hyperparameters=chosen, validation_losses={"canon": [], "xtreme": []}, ended="epochs")
        for epoch in range(1, 4):
            if chosen.learning_rate > self.diverge_above:
                history.ended = "diverged"
                break
            history.validation_losses["canon"].append(
                math.log(chosen.learning_rate / 2e-5) ** 2 + chosen.dropout + 1 / epoch
            )
            history.validation_losses["xtreme"].append(2 - chosen.dropout)
            epoch_weights(folder, epoch).touch()
            if is_weak(history):
                history.ended = "weak"
                break
        write_json(folder / HISTORY_FILE, history.model_dump())
        return history


def study(folder, bowl=None, variants=("canon", "xtreme"), **settings):
    settings = Tuning(**{"trials": 12, "learning_rate": (5e-6, 5e-5)} | settings)
    return Study(folder, settings, 42, variants, bowl or Bowl()).complete()


def drawn(trials):
    return [trial.hyperparameters for trial in trials]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    return folder, study(folder)


@pytest.mark.parametrize("sampler", ["gp", "tpe"])
def test_eight_of_twelve_trials_are_model_based(tmp_path, sampler):
    guided, blind = (drawn(study(tmp_path / str(n), sampler=sampler, startup_trials=n)) for n in (4, 12))
    assert [a == b for a, b in zip(guided, blind, strict=True)] == [True] * 4 + [False] * 8


def test_the_study_finds_the_bowl_within_the_ranges(whole):
    _, trials = whole
    assert trials[winner(trials, "canon")].best_loss("canon") < 1 / 3 + 0.1 + 0.03
    assert all(
        5e-6 <= h.learning_rate <= 5e-5 and 0.01 <= h.weight_decay <= 0.1 and 0.1 <= h.dropout <= 0.5
        for h in drawn(trials)
    )


def test_a_stopped_trial_is_told_as_complete_with_its_best_loss(whole):
    folder, trials = whole
    assert any(trial.ended == "weak" for trial in trials)
    told = Study(folder, Tuning(learning_rate=(5e-6, 5e-5)), 42, ["canon"], Bowl())._replay(trials).trials
    assert [(t.state.name, t.value) for t in told] == [("COMPLETE", t.best_loss("canon")) for t in trials]


def test_no_trial_is_stopped_when_that_is_off(tmp_path):
    assert {trial.ended for trial in study(tmp_path, stop_weak=False, sampler="tpe")} == {"epochs"}


def test_xtreme_picks_its_own_winner_and_never_steers(whole, tmp_path):
    folder, trials = whole
    assert winner(trials, "xtreme") != winner(trials, "canon")
    assert study(tmp_path, variants=["canon"], trials=6) == trials[:6]
    assert set(folder.glob("*/*.safetensors")) == {
        trials[winner(trials, v)].best_weights(folder / f"trial-{winner(trials, v) + 1}", v)
        for v in ("canon", "xtreme")
    }


@pytest.mark.parametrize("die_at", [2, 5])
def test_a_killed_study_runs_exactly_the_missing_trials(whole, tmp_path, die_at):
    with pytest.raises(KeyboardInterrupt):
        study(tmp_path, Bowl(die_at), trials=7)
    assert study(tmp_path, bowl := Bowl(), trials=7) == whole[1][:7]
    assert bowl.runs == 7 - die_at


def test_two_workers_run_twelve_trials(whole, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bowl = Bowl()

    def worker(_):
        with open_work("tune", {}) as work:
            return study(work.folder, bowl)

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(worker, range(2))) == [whole[1]] * 2
    assert bowl.runs == 12


def test_fewer_trials_retrain_their_winner_and_keep_the_later_one(tmp_path):
    longer = study(tmp_path, variants=["canon"], trials=8)
    assert winner(longer, "canon") >= 2
    assert study(tmp_path, bowl := Bowl(), ["canon"], trials=2) == longer[:2]
    assert study(tmp_path, bowl, ["canon"], trials=8) == longer
    assert bowl.runs == 1


def test_a_diverged_trial_loses_and_the_study_goes_on(tmp_path):
    trials = study(tmp_path / "some", Bowl(diverge_above=2e-5), trials=6)
    assert any(trial.ended == "diverged" for trial in trials)
    assert trials[winner(trials, "canon")].ended != "diverged"
    with pytest.raises(RingkasError, match="every trial"):
        study(tmp_path / "all", Bowl(diverge_above=0), trials=2)
