from ringkas.config.schema import Selectors
from ringkas.corpus.parse import parse_shard
from ringkas.jobs.rule import start

with start(snakemake) as job:
    parse_shard(job.input("pages"), job.output("articles"), job.section("selectors", Selectors))
