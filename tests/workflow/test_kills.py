"""However a run ends, the same command carries on to the uninterrupted run's result."""

import os
import resource
import signal

import psutil
import pytest

pytestmark = pytest.mark.e2e


def kill_everything(process):
    os.killpg(process.pid, signal.SIGKILL)


def kill_jobs(process):
    for child in psutil.Process(process.pid).children(recursive=True):
        child.kill()


def kill_snakemake(process):
    process.kill()


def control_c(process):
    os.killpg(process.pid, signal.SIGINT)


def interrupt(project, how, pattern, count=1, *arguments):
    process = project.start(*arguments)
    project.wait_for(process, pattern, count)
    how(process)
    assert process.wait(300) != 0


def with_file_size_limit(limit):
    """Writes fail part-way, as they do on a full disk."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))


def assert_same_results(project, expected):
    names = [
        "results/table3.csv",
        *(path.relative_to(expected.root) for path in expected.root.glob("results/models/*/*")),
    ]
    for name in names:
        assert (project.root / name).read_bytes() == (expected.root / name).read_bytes(), name


def test_kills_during_training_a_trial_and_generation(fresh, finished_files, encoder):
    fresh.use_files(encoder)
    fresh.configure(runtime={"save_minutes": 0})
    interrupt(fresh, kill_everything, "work/train/*/state.safetensors")
    assert not list(fresh.root.glob("work/train/*/history.json"))
    interrupt(fresh, control_c, "work/tune/*/trial-2/state.safetensors")
    interrupt(fresh, kill_snakemake, "work/tune/*/trial-3/state.safetensors")
    generated = len(list(fresh.root.glob("work/generate/*/key.json")))
    interrupt(fresh, kill_jobs, "work/generate/*/key.json", generated + 1)
    fresh.run()
    terminal = "".join(path.read_text() for path in fresh.root.glob("terminal-*.log"))
    assert (
        "[train informative] resuming after step" in terminal and "[tune informative] resuming after step" in terminal
    )
    assert terminal.count("trial 1/4 epoch 2") == terminal.count("trial 4/4 epoch 1") == 1
    assert_same_results(fresh, finished_files)


def test_a_full_disk(fresh, finished_files, encoder):
    fresh.use_files(encoder)
    fresh.run(target="results/checkpoint/ringkas.json")
    log = fresh.run(succeeds=False, preexec_fn=with_file_size_limit(400_000)).log
    assert "File too large" in log and "unexpected" not in log
    fresh.run()
    assert_same_results(fresh, finished_files)


def test_a_kill_during_the_crawl_and_pretraining(fresh, finished_sample, encoder):
    """Also the check that two fresh runs agree, from the first page to the last table."""
    fresh.use_sample(encoder)
    fresh.configure(runtime={"save_minutes": 0})
    interrupt(fresh, kill_everything, "work/crawl/*/pages/*.gz", 5)
    interrupt(fresh, kill_everything, "work/pretrain/*/state.safetensors")
    fresh.configure(runtime={"save_minutes": 5})
    assert "[pretrain] resuming after step" in fresh.run().log
    assert_same_results(fresh, finished_sample)


def test_a_second_run_in_the_same_folder_is_refused(files):
    files.configure(generation={"beams": 2})
    first = files.start()
    files.wait_for(first, "work/generate/*/key.json", 3)
    log = files.run(succeeds=False).log
    assert f"Another run (process {first.pid}) is working in this folder" in log and "Traceback" not in log
    assert first.wait(300) == 0
