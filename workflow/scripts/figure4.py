from ringkas.corpus.article import read_articles
from ringkas.jobs.rule import start
from ringkas.report.spreadsheet import write_csv
from ringkas.report.tables import figure4

with start(snakemake) as job:
    write_csv(job.output("table"), figure4(read_articles(job.input("train")), job.settings["corpus"]))
