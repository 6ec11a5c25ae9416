from ringkas.corpus.split import require_articles
from ringkas.jobs.rule import start
from ringkas.metrics.bertscore import best_layer

with start(snakemake) as job:
    for split in job.inputs("splits"):
        require_articles(split)
    if encoder := job.settings["encoder_without_layer"]:
        best_layer(encoder)
    job.output("passed").touch()
