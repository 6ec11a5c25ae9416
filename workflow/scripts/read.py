from pathlib import Path

from ringkas.config.schema import Selectors
from ringkas.corpus.article import write_articles
from ringkas.corpus.columns import Columns
from ringkas.corpus.sources import in_split, read_hub, read_path
from ringkas.jobs.rule import start

with start(snakemake) as job, write_articles(job.output("articles"), "split", "failure") as writer:
    columns, selectors = Columns(job.settings["columns"]), job.section("selectors", Selectors)
    for split, names in (job.settings["splits"] or {None: job.settings["paths"]}).items():
        for name in names:
            is_hub = job.settings["source"] == "hub"
            articles = read_hub(name, columns) if is_hub else read_path(Path(name), columns, selectors)
            for article in in_split(articles, split) if split else articles:
                writer.add(article)
