from ringkas.config.schema import Cleaning
from ringkas.corpus.article import read_articles
from ringkas.corpus.clean import clean_corpus
from ringkas.jobs.rule import start
from ringkas.report.spreadsheet import write_csv

with start(snakemake) as job:
    counts = clean_corpus(
        (article for path in job.inputs("articles") for article in read_articles(path)),
        job.output("kept"),
        job.output("rejected"),
        job.section("cleaning", Cleaning),
        limit=job.settings["limit"],
    )
    rows = [("read", counts.total()), *counts.most_common()]
    write_csv(
        job.output("counts"),
        [{"outcome": outcome, "articles": count, "corpus": job.settings["corpus"]} for outcome, count in rows],
    )
