from ringkas.config.schema import Pretrain
from ringkas.jobs.files import copy
from ringkas.jobs.rule import start
from ringkas.text.normalize import chosen_form

with start(snakemake) as job:
    train = job.input("train")
    with job.work(
        "gap_sentences",
        code=["ringkas.training.gap_sentences"],
        settings=job.settings,
        inputs={"train": train},
    ) as work:
        if not work.done:
            from ringkas.training.gap_sentences import write_pretraining_data

            write_pretraining_data(
                train,
                work.folder,
                job.section("pretrain", Pretrain),
                normalization=chosen_form(job.settings["normalization"], "uncased-ascii"),
                max_source_tokens=job.settings["max_source_tokens"],
                max_target_tokens=job.settings["max_target_tokens"],
            )
            work.finish()
        for output in (job.output("records"), job.output("tokenizer")):
            copy(work.folder / output.name, output)
