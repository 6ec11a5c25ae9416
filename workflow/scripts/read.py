from collections.abc import Iterator
from pathlib import Path

from ringkas.config.schema import Selectors, Site
from ringkas.corpus.article import Article, write_articles
from ringkas.corpus.columns import Columns
from ringkas.corpus.crawl import Crawler
from ringkas.corpus.fetch import Fetcher
from ringkas.corpus.parse import parse_any
from ringkas.corpus.sources import in_split, read_hub, read_path, read_url_list
from ringkas.jobs.rule import Job, start


def articles_of(name: str, job: Job) -> Iterator[Article]:
    columns, selectors = Columns(job.settings["columns"]), job.section("selectors", Selectors)
    if job.settings["source"] == "hub":
        yield from read_hub(name, columns)
    elif name.lower().endswith(".txt"):
        for domain, urls in read_url_list(Path(name)).items():
            # A folder per site, so that a longer list fetches only its new pages.
            with job.work("pages", code=[], settings={"domain": domain}, inputs={}) as work:
                fetcher = Fetcher(urls[0], domain, job.runtime.requests_per_second)
                crawler = Crawler(fetcher, job.section("site", Site), work, job.settings["accept_missing"])
                yield from (parse_any(raw, selectors) for raw in crawler.articles(urls))
    else:
        yield from read_path(Path(name), columns, selectors)


with start(snakemake) as job, write_articles(job.output("articles"), "split", "failure") as writer:
    for split, names in (job.settings["splits"] or {None: job.settings["paths"]}).items():
        for name in names:
            for article in in_split(articles_of(name, job), split) if split else articles_of(name, job):
                writer.add(article)
