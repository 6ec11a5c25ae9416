"""The article record, and its Parquet files."""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.parquet as pq

from ringkas.jobs.files import atomic

Item = TypeVar("Item")

CHUNK = 2048

ARTICLE_SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "title": pa.string(),
        "keyphrases": pa.list_(pa.string()),
        "body": pa.string(),
        "summary": pa.string(),
        "url": pa.string(),
        "date": pa.date32(),
    },
    metadata={"ringkas.format": "1"},
)


@dataclass(slots=True)
class Article:
    id: str = ""
    title: str = ""
    keyphrases: list[str] = field(default_factory=list)
    body: str = ""
    summary: str = ""
    url: str = ""
    date: datetime.date | None = None
    split: str | None = None  # only in a corpus that came with its splits
    failure: str | None = None  # only before cleaning: why its pages could not be had


class ArticleWriter:
    """Buffers rows, so that memory stays flat and the file's bytes depend on its rows alone."""

    def __init__(self, writer: pq.ParquetWriter) -> None:
        self._writer = writer
        self._rows: list[Mapping[str, Any]] = []
        self.count = 0

    def add(self, article: Article, **extra: str) -> None:
        self._rows.append({name: getattr(article, name) for name in Article.__slots__} | extra)
        self.count += 1
        if len(self._rows) == CHUNK:
            self.flush()

    def flush(self) -> None:
        if self._rows:
            self._writer.write_table(pa.Table.from_pylist(self._rows, self._writer.schema))
            self._rows = []


@contextmanager
def write_articles(path: Path, *extra_columns: str) -> Iterator[ArticleWriter]:
    schema = pa.schema([*ARTICLE_SCHEMA, *((name, pa.string()) for name in extra_columns)], ARTICLE_SCHEMA.metadata)
    with atomic(path) as partial, pq.ParquetWriter(partial, schema, compression="zstd") as file:
        writer = ArticleWriter(file)
        yield writer
        writer.flush()


def read_articles(path: Path) -> Iterator[Article]:
    with pq.ParquetFile(path) as file:
        for batch in file.iter_batches(CHUNK):
            yield from (Article(**row) for row in batch.to_pylist())


def count_articles(path: Path) -> int:
    return int(pq.read_metadata(path).num_rows)


def chunks(items: Iterable[Item], size: int = CHUNK) -> Iterator[list[Item]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk
