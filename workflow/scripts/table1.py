from ringkas.jobs.files import read_json
from ringkas.jobs.rule import start
from ringkas.report.spreadsheet import write_csv
from ringkas.report.tables import table1

with start(snakemake) as job:
    write_csv(job.output("table"), table1(read_json(job.input("statistics")), job.settings["corpus"]))
