from ringkas.corpus.split import require_articles
from ringkas.jobs.rule import start

with start(snakemake) as job:
    for split in job.inputs("splits"):
        require_articles(split)
    job.output("passed").touch()
