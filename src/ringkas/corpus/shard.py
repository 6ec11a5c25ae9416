"""A day's raw pages: one Parquet file, a row per page, compressed across pages."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from ringkas.corpus.article import chunks
from ringkas.corpus.fetch import Page
from ringkas.jobs.files import atomic

_SCHEMA = pa.schema(
    {
        "article_url": pa.string(),
        "url": pa.string(),
        "content_type": pa.string(),
        "content": pa.binary(),
        "failure": pa.string(),
    },
    metadata={"ringkas.format": "1"},
)
_ARTICLES_PER_GROUP = 64


@dataclass(frozen=True)
class RawArticle:
    """All of an article's pages, or none and the reason."""

    url: str
    pages: list[Page] = field(default_factory=list)
    failure: str | None = None


def write_shard(path: Path, articles: Iterable[RawArticle]) -> None:
    options = {
        "compression": "zstd",
        "compression_level": 9,
        "use_dictionary": False,
        "write_statistics": False,
    }
    with atomic(path) as partial, pq.ParquetWriter(partial, _SCHEMA, **options) as writer:
        for group in chunks(articles, _ARTICLES_PER_GROUP):
            rows = [
                {"article_url": article.url, "failure": article.failure, **page}
                for article in group
                for page in [*map(vars, article.pages)] or [{}]
            ]
            writer.write_table(pa.Table.from_pylist(rows, _SCHEMA))


def read_shard(path: Path) -> Iterator[RawArticle]:
    with pq.ParquetFile(path) as file:
        rows = (row for batch in file.iter_batches(_ARTICLES_PER_GROUP) for row in batch.to_pylist())
        for (url, failure), group in groupby(rows, lambda row: (row["article_url"], row["failure"])):
            pages = [Page(row["url"], row["content_type"], row["content"]) for row in group if not failure]
            yield RawArticle(url, pages, failure)
