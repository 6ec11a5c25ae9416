from ringkas.jobs.files import write_json
from ringkas.jobs.rule import start
from ringkas.training.publish import TrainingJob

with start(snakemake) as job:
    training = TrainingJob(job)
    with job.work(
        "train",
        code=["ringkas.training.finetune"],
        settings={"training": job.settings["training"]},
        inputs=training.inputs,
    ) as work:
        history = training.runs.untuned(work.folder)
        for variant in training.variants:
            training.publish(variant, work.folder, history, {"versions": work.versions})
        write_json(job.output("history"), history.model_dump())
