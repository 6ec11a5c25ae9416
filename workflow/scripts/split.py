from ringkas.config.schema import Split
from ringkas.corpus.split import split_corpus
from ringkas.jobs.files import write_json
from ringkas.jobs.rule import start

with start(snakemake) as job:
    destinations = {path.stem: path for path in job.outputs("splits")}
    write_json(job.output("statistics"), split_corpus(job.input("clean"), destinations, job.section("split", Split)))
