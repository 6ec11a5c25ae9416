from ringkas.config.schema import Tuning
from ringkas.jobs.files import write_json
from ringkas.jobs.rule import start
from ringkas.training.publish import TrainingJob
from ringkas.training.tuning import Study, winner

with start(snakemake) as job:
    training, tuning = TrainingJob(job), job.section("tuning", Tuning)
    # A trial does not depend on how many follow it, so a longer study goes on in the same folder.
    settings = {
        "training": job.settings["training"],
        "tuning": tuning.model_dump(exclude={"trials", "share"}),
    }
    code = ["ringkas.training.finetune", "ringkas.training.tuning"]
    with job.work("tune", code=code, settings=settings, inputs=training.inputs) as work:
        study = Study(work.folder, tuning, training.runs.training.seed, training.variants, training.runs.run)
        trials = study.complete()
        winners = {variant: winner(trials, variant) for variant in training.variants}
        for variant, number in winners.items():
            details = {"trial": number + 1, "tuning": tuning.model_dump(), "versions": work.versions}
            training.publish(variant, study.trial_folder(number), trials[number], details)
        write_json(
            job.output("history"),
            {
                "winning_trials": {variant: number + 1 for variant, number in winners.items()},
                "trials": [trial.model_dump() for trial in trials],
            },
        )
