from datetime import date

from ringkas.config.schema import Sample, Site
from ringkas.corpus.crawl import SHARD_FILE, Crawler
from ringkas.corpus.fetch import Fetcher
from ringkas.corpus.sample import site as sample_site
from ringkas.jobs.files import copy
from ringkas.jobs.rule import start

with start(snakemake) as job:
    day, sample = date.fromisoformat(job.wildcards["day"]), job.settings["sample"]
    if sample:
        site, code = sample_site.SITE, [sample_site.__name__]
        transport = sample_site.transport(Sample(seed=sample["seed"], articles_per_day=sample["articles_per_day"]))
        fetcher = Fetcher(site.index_url, site.domain, float("inf"), transport)
    else:
        # No code in the key: a real site's pages are data, and no change of ours is worth fetching them again.
        site, code = job.section("site", Site), []
        fetcher = Fetcher(site.index_url, site.domain, job.runtime.requests_per_second)
    with job.work("crawl", code=code, settings={"day": day, "site": site, "sample": sample}, inputs={}) as work:
        if not work.done:
            Crawler(fetcher, site, work, job.settings["accept_missing"], job.settings["article_selector"]).crawl_day(
                day
            )
        copy(work.folder / SHARD_FILE, job.output("pages"))
