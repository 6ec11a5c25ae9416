from ringkas.corpus.article import read_articles
from ringkas.jobs.rule import start
from ringkas.report.spreadsheet import write_csv
from ringkas.report.tables import table2

with start(snakemake) as job:
    write_csv(job.output("table"), table2(next(read_articles(job.input("clean"))), job.settings["corpus"]))
