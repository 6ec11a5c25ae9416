from pathlib import Path

from ringkas.corpus.article import read_articles
from ringkas.corpus.split import require_articles
from ringkas.inference.external import join_predictions
from ringkas.jobs.rule import start
from ringkas.metrics.predictions import write_predictions

with start(snakemake) as job:
    path = Path(job.settings["path"])
    require_articles(job.input("test"))
    predictions = join_predictions(path, list(read_articles(job.input("test"))))
    write_predictions(
        job.output("predictions"), predictions, {"checkpoint": path.name, "revision": job.settings["content"]}
    )
